"""A compiled rule table, and native text as the ids that it spells."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

DEFAULT_STYLE = "default"
LOWER, TITLE, UPPER = range(3)
# An id is a code point that no rule covers, this space, or FIRST_RULE + 3 * row + case.
JOINABLE_SPACE = 0x110000
FIRST_RULE = JOINABLE_SPACE + 1
ALTERNATIVE_STYLE_SHARE = 0.3


def to_codes(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)


def from_codes(codes: np.ndarray) -> str:
    return codes.astype(np.int32, copy=False).tobytes().decode("utf-32-le", "surrogatepass")


def code_table(strings: list[str]) -> np.ndarray:
    """One row of code points for each string, padded with zeros."""
    array = np.array(strings, dtype=str)
    return array.view(np.int32).reshape(len(strings), array.itemsize // 4)


class CharacterMap:
    """Looks up a number for each code point; 0 for those that it does not know."""

    def __init__(self, numbers: Mapping[str, int]) -> None:
        self.table = np.zeros(max(map(ord, numbers), default=0) + 2, np.int32)
        self.table[[ord(character) for character in numbers]] = list(numbers.values())

    def __call__(self, codes: np.ndarray) -> np.ndarray:
        return self.table.take(codes, mode="clip")


def split_key(key: str) -> tuple[str, bool, bool]:
    """A rule's letters, and whether it holds only at a word's start, and only at its end."""
    return key.removeprefix("^").removesuffix("$"), key.startswith("^"), key.endswith("$")


class Rules:
    """A language as plain data. A row is one rule; `table` is what gets stored as JSON."""

    def __init__(self, table: dict[str, Any]) -> None:
        self.table = table
        self.keys: list[str] = table["keys"]
        self.units = [split_key(key)[0] for key in self.keys]
        self.letters = "".join(sorted(set("".join(self.units))))
        self.has_case = table["case"] == "follows"
        self.marks: str = table["marks"]
        # A letter that is never typed is left as it is where it has no neighbour to lean on.
        self.spellings: list[list[str]] = [
            options if any(options) else [*options, unit]
            for options, unit in zip(table["spellings"], self.units, strict=True)
        ]
        self.styles = {name: self._matrix(rows) for name, rows in table["styles"].items()}
        self.rare = self._matrix(table["rare"])
        self.trained_styles = [name for name in self.styles if name not in table["unseen"]]

    def _matrix(self, rows: list[list[float]]) -> np.ndarray:
        width = max(map(len, self.spellings))
        return np.array([row + [0] * (width - len(row)) for row in rows], float)

    @property
    def style_shares(self) -> np.ndarray:
        others = len(self.trained_styles) - 1
        return np.array([1 - ALTERNATIVE_STYLE_SHARE, *[ALTERNATIVE_STYLE_SHARE / others] * others] if others else [1])

    def weights(self, habits: bool) -> np.ndarray:
        """Each spelling's probability over all training text, [rows, spellings]."""
        if not habits:
            return self.styles[DEFAULT_STYLE]
        mixed = np.tensordot(self.style_shares, [self.styles[name] for name in self.trained_styles], 1) + self.rare
        return mixed / mixed.sum(axis=1, keepdims=True)

    def typed_characters(self, habits: bool) -> str:
        rows, columns = np.nonzero(self.weights(habits))
        return "".join(
            sorted({c for row, column in zip(rows, columns, strict=True) for c in self.spellings[row][column]})
        )

    def cased(self, letters: str) -> tuple[str, str, str]:
        """Native letters as they stand in lower case, at the start of a name, and in a word of capitals."""
        if not self.has_case or not letters:
            return letters, letters, letters
        title = self.table["capitals"].get(letters[0], letters[0].title()) + letters[1:]
        return letters, title, "".join(self.table["all_caps"].get(letter, letter.upper()) for letter in letters)

    @cached_property
    def natives(self) -> list[str]:
        """The text that each rule id stands for."""
        forms = [(unit, unit.capitalize(), unit.upper()) if self.has_case else (unit,) * 3 for unit in self.units]
        return [form if len(form) == len(cases[0]) else cases[0] for cases in forms for form in cases]

    def encode(self, text: str) -> np.ndarray:
        """Longer rules go first, and those for a place in the word before the general one."""
        codes = to_codes(text)
        in_word = np.zeros(len(codes) + 2, bool)
        in_word[1:-1] = CharacterMap(dict.fromkeys("".join(self.natives) + self.marks, 1))(codes)
        ids, is_free, is_kept = codes.copy(), np.ones(len(codes), bool), np.ones(len(codes), bool)
        single: dict[str, int] = {}
        order = sorted(range(len(self.natives)), key=lambda i: (-len(self.natives[i]), -len(self.keys[i // 3])))
        for index in order:
            native, (_, at_start, at_end) = self.natives[index], split_key(self.keys[index // 3])
            if len(native) == 1 and not at_start and not at_end:
                single.setdefault(native, FIRST_RULE + index)
                continue
            places = np.flatnonzero(codes[: max(0, len(codes) - len(native) + 1)] == ord(native[0]))
            for offset, letter in enumerate(native):
                places = places[(codes[places + offset] == ord(letter)) & is_free[places + offset]]
            places = places[~(at_start & in_word[places]) & ~(at_end & in_word[places + len(native) + 1])]
            places = places[np.diff(places, prepend=-len(native)) >= len(native)]
            covered = places[:, None] + np.arange(len(native))
            ids[places], is_free[covered], is_kept[covered[:, 1:]] = FIRST_RULE + index, False, False
        found = CharacterMap(single)(codes)
        return np.where(is_free & (found > 0), found, ids)[is_kept]

    @staticmethod
    def rows_of(ids: np.ndarray) -> np.ndarray:
        return (ids[ids >= FIRST_RULE] - FIRST_RULE) // 3
