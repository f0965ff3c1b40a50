"""Training windows: stretches of the corpus, freshly romanized at each step."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from lexloom.errors import LexloomError
from lexloom.files import read_json
from lexloom.translit.alphabet import PAD, Alphabet
from lexloom.translit.rules import FIRST_RULE, JOINABLE_SPACE, Rules
from lexloom.translit.sampler import COPY, Sampler

FOREIGN_SHARE = 0.14
WORD_LIST_SHARE = 0.4  # At most; a short list gets less.
SHOUTING, LOWER_CASE, STRAY_CAPITALS = 0.05, 0.2, 0.02
_LONGEST_WORD = 24
_SPACE, _NEWLINE = ord(" "), ord("\n")


def read_ids(path: Path) -> np.ndarray:
    return np.memmap(path, np.int32, "r") if path.stat().st_size else np.zeros(0, np.int32)


def _is_gap(ids: np.ndarray) -> np.ndarray:
    return (ids == _SPACE) | (ids == _NEWLINE) | (ids == JOINABLE_SPACE)


def _from_word_starts(ids: np.ndarray, count: int, length: int, random: np.random.Generator) -> np.ndarray:
    starts = random.integers(len(ids), size=(count, 1))
    starts += _is_gap(ids.take(starts + np.arange(_LONGEST_WORD), mode="wrap")).argmax(axis=1, keepdims=True) + 1
    return np.asarray(ids.take(starts + np.arange(length), mode="wrap"))


class ForeignWords:
    """Words to set into native text unchanged: mostly one, sometimes a phrase, sometimes with a native ending."""

    def __init__(self, ids: np.ndarray, rules: Rules) -> None:
        self.ids = ids
        self.endings = [rules.encode(f"-{rules.letters[0]}{ending}")[2:] for ending in rules.table["endings"]]

    def insert(self, ids: np.ndarray, random: np.random.Generator) -> np.ndarray:
        """Put some before a random word of `ids`."""
        text = _from_word_starts(self.ids, 1, 160, random)[0]
        ends = np.flatnonzero(_is_gap(text))
        if not len(ends):
            return ids
        count = random.choice([1, 2, 4, 12], p=[0.72, 0.1, 0.08, 0.1])
        words = text[: ends[min(count, len(ends)) - 1]]
        if count == 1 and self.endings and len(words) > 3 and chr(words[-1]).isalpha() and random.random() < 0.2:
            hyphen = [ord("-")] * int(random.random() < 0.4)
            words = np.concatenate(
                [words, np.array(hyphen, np.int32), self.endings[random.integers(len(self.endings))]]
            )
        place = random.choice([0, *(np.flatnonzero(_is_gap(ids)) + 1)]) if count < 12 else 0
        return np.concatenate([ids[:place], words, np.array([_SPACE], np.int32), ids[place:]])


class Windows:
    def __init__(self, aligned: Path, settings: Mapping[str, Any]) -> None:
        self.rules = Rules(read_json(aligned / "rules.json"))
        self.settings = settings
        self.text, self.words = read_ids(aligned / "text.ids"), read_ids(aligned / "words.ids")
        self.foreign = ForeignWords(read_ids(aligned / "foreign.ids"), self.rules)
        self.sampler = Sampler.for_tagger(self.rules, settings["habits"])
        self.alphabet = Alphabet.for_training(self.rules, read_json(aligned / "counts.json")["others"], settings)

    def draw(self, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """Input ids and labels, both [batch, window]. Each window ends with a whole word, and then padding."""
        count, length, habits = self.settings["batch"], self.settings["window"], self.settings["habits"]
        grid = np.zeros((count, length + 1), np.int32)  # The last column keeps windows from leaning on each other.
        grid[:, :length] = self._native(count, length, random)
        writer_of = np.repeat(np.arange(count), length + 1)
        if habits:
            self._mix(grid[:, :length], random)
            weights, joins = self.sampler.writers(count, random), self.sampler.joins(writer_of, random)
            spelled = self.sampler.spell(grid.ravel(), weights, random, writer_of, joins)
        else:
            spelled = self.sampler.spell(grid.ravel(), self.rules.weights(False)[None], random)

        rows = writer_of[spelled.origins]
        columns = np.arange(len(rows)) - np.searchsorted(rows, np.arange(count))[rows]
        fits = columns < length
        codes, labels = np.zeros((2, count, length), np.int64)
        codes[rows[fits], columns[fits]], labels[rows[fits], columns[fits]] = spelled.codes[fits], spelled.labels[fits]
        gaps = _is_gap(codes)
        ends = np.where(gaps.any(axis=1), length - 1 - gaps[:, ::-1].argmax(axis=1), length)
        is_padding = np.arange(length) >= ends[:, None]
        inputs = np.where(is_padding, PAD, self.alphabet.ids(codes))
        return self._recased(inputs, random) if habits else inputs, np.where(is_padding, COPY, labels)

    def _native(self, count: int, length: int, random: np.random.Generator) -> np.ndarray:
        found = np.zeros((0, length), np.int32)
        for _ in range(200):
            drawn = _from_word_starts(self.text, count + 16, length, random)
            is_native = (drawn >= FIRST_RULE).mean(axis=1) >= self.settings["window_native_share"]
            found = np.concatenate([found, drawn[is_native]])
            if len(found) >= count:
                return found[:count]
        raise LexloomError("almost no training window reaches `window_native_share`; is the corpus in this language?")

    def _mix(self, grid: np.ndarray, random: np.random.Generator) -> None:
        count, length = grid.shape
        listed = random.binomial(count, min(WORD_LIST_SHARE, len(self.words) / (len(self.words) + len(self.text))))
        if listed:
            grid[:listed] = _from_word_starts(self.words, listed, length, random)
        for row in np.flatnonzero(random.random(count) < FOREIGN_SHARE) if len(self.foreign.ids) else ():
            grid[row] = self.foreign.insert(grid[row], random)[:length]

    def _recased(self, inputs: np.ndarray, random: np.random.Generator) -> np.ndarray:
        habit = random.random((len(inputs), 1))
        is_stray = (habit > 1 - STRAY_CAPITALS) & (random.random(inputs.shape) < 0.2)
        inputs = np.where(habit < SHOUTING + LOWER_CASE, self.alphabet.lower[inputs], inputs)
        return np.where((habit < SHOUTING) | is_stray, self.alphabet.upper[inputs], inputs)
