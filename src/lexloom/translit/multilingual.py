"""Choosing a language for each line."""

import math
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from lexloom.corpus.tokens import ADDRESS
from lexloom.errors import LexloomError
from lexloom.translit.automaton import Automaton, Words
from lexloom.translit.candidates import load_arrays
from lexloom.translit.combined import CombinedDecoder
from lexloom.translit.transliterator import Transliterator, Word, each_text

_WORD = re.compile(rf"{ADDRESS}|((?<![a-z0-9@&'])[0-9@&']{{0,8}}[a-z][a-z0-9@&']{{0,40}})")
_LINE = re.compile(r"[^\r\n]*[\r\n]|[^\r\n]+")
_BORROWED = math.log(0.002)
"""A word may be borrowed, so none counts against a language by more than this."""
_NEITHER = math.log(0.2)


class Multilingual:
    """Several models. Each line goes to the one whose language it looks like, or to none."""

    def __init__(self, models: Sequence[Transliterator]) -> None:
        for model in models:
            if not isinstance(model.decoder, CombinedDecoder):
                raise LexloomError(f"{model.folder} has no lexicon, so it cannot tell its language; use a `best` model")
            self._foreign = model.decoder.proposer
        self.models = list(models)
        self._looks = [Automaton(load_arrays(model.folder, "romanized")) for model in models]

    @classmethod
    def load(cls, models: Iterable[str | os.PathLike[str]], words: Iterable[str] = ()) -> "Multilingual":
        listed = list(words)
        return cls([Transliterator.load(model, listed) for model in models])

    def languages(self, text: Any) -> Any:
        """The language of a string, or of each of an iterable: empty for none, and joined by commas if lines differ."""

        def named(texts: list[str]) -> list[str]:
            lines = [_LINE.findall(text) for text in texts]
            choices = iter(self._choose([line for group in lines for line in group]))
            found = (dict.fromkeys(islice(choices, len(group))) for group in lines)
            return [",".join(self.models[i].language for i in chosen if i < len(self.models)) for chosen in found]

        return each_text(named, text)

    def transliterate(self, text: Any) -> Any:
        def convert(texts: list[str]) -> list[str]:
            found = self._by_line(texts, Transliterator.transliterate)
            return ["".join(line if output is None else output for line, output in lines) for lines in found]

        return each_text(convert, text)

    def alternatives(self, text: Any, count: int = 3) -> Any:
        def placed(lines: list[tuple[str, Any]]) -> list[Word]:
            words, offset = [], 0
            for line, found in lines:
                words += [replace(word, start=word.start + offset, end=word.end + offset) for word in found or ()]
                offset += len(unicodedata.normalize("NFC", line))
            return words

        return each_text(
            lambda texts: list(map(placed, self._by_line(texts, lambda m, x: m.alternatives(x, count)))), text
        )

    def _by_line(
        self, texts: list[str], work: Callable[[Transliterator, list[str]], Any]
    ) -> list[list[tuple[str, Any]]]:
        """Each text's lines, each with its own model's result, or None."""
        groups = [_LINE.findall(text) for text in texts]
        lines = [line for group in groups for line in group]
        choices = self._choose(lines)
        done = [
            iter(work(model, [x for x, c in zip(lines, choices, strict=True) if c == i]))
            for i, model in enumerate(self.models)
        ]
        paired = ((line, next(done[c]) if c < len(done) else None) for line, c in zip(lines, choices, strict=True))
        return [list(islice(paired, len(group))) for group in groups]

    def _choose(self, lines: Sequence[str]) -> list[int]:
        """Each line's model, or the number of models for a line in none of their languages."""
        numbers: dict[str, int] = {}
        found = [
            [numbers.setdefault(word, len(numbers)) for word in _WORD.findall(_plain(line)) if word] for line in lines
        ]
        line_of = np.repeat(np.arange(len(lines)), [len(words) for words in found])
        words = Words.of(list(numbers))
        native = np.array([look.score(words) for look in self._looks])
        foreign = np.logaddexp(
            self._foreign.foreign_words.score(words) + math.log(0.8),
            self._foreign.foreign_letters.score(words) + math.log(0.2),
        )
        scores = np.vstack([native, foreign])
        scores = np.logaddexp(scores, scores.max(axis=0) + _BORROWED)[:, [number for line in found for number in line]]
        totals = np.array([np.bincount(line_of, row, len(lines)) for row in scores], float)
        totals[-1] += _NEITHER
        return np.where([bool(line) for line in found], totals.argmax(axis=0), len(self.models)).tolist()


def _plain(line: str) -> str:
    """Lower case without accents or marks, so that they do not cut a word in two."""
    return (
        line.lower()
        if line.isascii()
        else unicodedata.normalize("NFD", line.lower()).encode("ascii", "ignore").decode()
    )
