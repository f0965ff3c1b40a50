"""From words to the units that the network reads and writes, the same in training and in use."""

from collections.abc import Mapping, Sequence
from typing import Any

from lexloom.translate.placeholders import PLACEHOLDER
from lexloom.translate.subwords import Subwords, position_tags
from lexloom.translate.words import Word

UNKNOWN, START, END = "<unk>", "<s>", "</s>"
SPECIALS = (UNKNOWN, START, END)
COLUMNS = ("piece", "tag", "pos", "morphology", "dependency", "lemma")
Unit = tuple[str, ...]
"""One value for each of `COLUMNS`."""


class Segmenter:
    def __init__(self, description: Mapping[str, Any]) -> None:
        self.by_lemma = description["unit"] == "lemma"
        self._source = Subwords(description["source_merges"])
        self._target = Subwords(description["target_merges"])

    def source(self, words: Sequence[Word]) -> list[Unit]:
        """Each word's factors are broadcast over its pieces."""
        units: list[Unit] = []
        for word in words:
            pieces = _cut(self._source, word.lemma if self.by_lemma else word.text)
            for piece, tag in zip(pieces, position_tags(pieces), strict=True):
                units.append((piece, tag, word.pos, word.morphology, word.dependency, word.lemma))
        return units

    def target(self, tokens: Sequence[str]) -> list[str]:
        return [piece for token in tokens for piece in _cut(self._target, token)]


def _cut(subwords: Subwords, word: str) -> list[str]:
    return [word] if word[0] == "⟦" and PLACEHOLDER.fullmatch(word) else subwords(word)
