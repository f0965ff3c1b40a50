"""The tagger's closed input vocabulary."""

import string
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from lexloom.translit.rules import CharacterMap, Rules

PLACEHOLDER, PAD = 0, 1
"""The ids of any character outside the vocabulary, and of both padding and a line's end."""


class Alphabet:
    def __init__(self, characters: str, rules: Rules) -> None:
        self.characters = characters
        numbers = {character: index + 2 for index, character in enumerate(characters)}
        self.size = len(characters) + 2
        spaces = dict.fromkeys("\t\xa0", numbers.get(" ", PLACEHOLDER))
        self.ids = CharacterMap(spaces | numbers | {"\n": PAD, "\r": PAD})
        distinct = distinct_capitals(rules)
        foldable = [c for c in characters if c.lower() != c and c.lower() in numbers and c not in distinct]
        self.lower, self.upper = np.arange(self.size), np.arange(self.size)
        for capital in foldable:
            self.lower[numbers[capital]], self.upper[numbers[capital.lower()]] = (
                numbers[capital.lower()],
                numbers[capital],
            )

    @classmethod
    def for_training(cls, rules: Rules, commonest: Iterable[str], settings: Mapping[str, Any]) -> "Alphabet":
        """The characters of the spellings in both cases, the digits, and the commonest punctuation."""
        typed = rules.typed_characters(settings["habits"]) + (string.ascii_lowercase if settings["habits"] else "")
        capitals = [character.upper() for character in typed if len(character.upper()) == 1]
        core = sorted({*typed, *capitals, *string.digits})
        punctuation = [c for c in commonest if not c.isalnum() and c not in core and c != "\n"]
        return cls("".join(core + punctuation[: settings["punctuation"]]), rules)

    def features(self, folded: bool) -> np.ndarray:
        """One-hot rows. If `folded`, a capital is its small letter plus one shared flag, so ALL CAPS is not new."""
        features = np.eye(self.size, dtype=np.float32)
        if not folded:
            return features
        is_capital = self.lower != np.arange(self.size)
        return np.column_stack([features[self.lower][:, ~is_capital], is_capital]).astype(np.float32)


def distinct_capitals(rules: Rules) -> set[str]:
    """The capitals that are spellings of their own, as `T` beside `t` in Georgian."""
    return {c for options in rules.spellings for spelling in options for c in spelling if c != c.lower()}
