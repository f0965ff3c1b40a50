"""The `best` system: the lexicon settles the words that it can, and weighs the rest together with the tagger."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from lexloom.translit.automaton import Words
from lexloom.translit.candidates import COLUMN, DEFAULT_WEIGHTS, Candidates, Proposer
from lexloom.translit.render import Renderer, is_shouted, letter_cases, typed_cases
from lexloom.translit.rules import Rules
from lexloom.translit.spans import Spans, WordFinder
from lexloom.translit.tagging import ExportedTagger

Readings = list[tuple[str, float]]
"""A word's readings with their probabilities, the likeliest first."""

_MAX_CACHED = 200_000
_NEGLIGIBLE = 12.0
# Without the tagger a reading's score is the plain chance that this word was meant and typed so.
_UNAIDED = {
    "spelling": 1,
    "known_prior": 1,
    "foreign_prior": 1,
    "foreign": -3.0,
    "foreign_inner_capital": 9,
    "listed": 5,
}
_SETTLING_SCORE, _SETTLING_SPELLING = -16.0, -5.0
_FOREIGN_LINE_SHARE, _FOREIGN_LINE_WORDS = 0.75, 4


@dataclass(frozen=True, slots=True)
class Lookup:
    """What the lexicons alone say of a typed word."""

    settled: str | None
    doubt: float
    looks_foreign: bool


class CombinedDecoder:
    def __init__(self, folder: Path, manifest: dict[str, Any], rules: Rules, words: Sequence[str] = ()) -> None:
        self.context, self.doubt = manifest["decoding"]["context"], manifest["decoding"]["doubt"]
        self.weights = np.array([manifest["weights"].get(name, 0) for name in DEFAULT_WEIGHTS])
        self.tagger = ExportedTagger(folder, manifest, rules)
        self.finder = WordFinder(rules)
        native = {
            folded for word in words if set(folded := word.lower() if rules.has_case else word) <= set(rules.letters)
        }
        self.proposer = Proposer(folder, manifest, rules, sorted(native - {""}))
        self._protected = {part.lower() for word in words for part in self.finder.find(word).words()}
        self._renderer = Renderer(manifest["labels"], rules)
        self._unaided = np.array([_UNAIDED.get(name, 0) for name in DEFAULT_WEIGHTS])
        self._cache: dict[str, Lookup] = {}

    def convert(self, text: str) -> str:
        spans, lookups, weighed = self._read(text)
        words: list[Any] = [lookup.settled for lookup in lookups]
        for index, readings in weighed.items():
            words[index] = readings[0][0]
        return spans.replaced(words)

    def alternatives(self, text: str) -> tuple[Spans, list[Readings]]:
        spans, lookups, weighed = self._read(text)
        return spans, [weighed.get(i) or [(str(found.settled), 1 - found.doubt)] for i, found in enumerate(lookups)]

    def _read(self, text: str) -> tuple[Spans, list[Lookup], dict[int, Readings]]:
        spans = self.finder.find(text)
        typed = spans.words()
        lookups = self.look_up(typed)
        chosen, candidates, texts = self.open_candidates(spans, typed, lookups)
        weighed = dict(zip(chosen.tolist(), _ranked(candidates, texts, self.weights, len(chosen)), strict=True))

        # A line that is nearly all foreign is left whole, so that a name in it does not change script.
        is_kept = np.array([lookup.settled == word for lookup, word in zip(lookups, typed, strict=True)], bool)
        is_kept[chosen] = [readings[0][0] == typed[index] for index, readings in weighed.items()]
        sizes = np.bincount(spans.lines)
        shares = np.bincount(spans.lines, is_kept) / np.maximum(sizes, 1)
        is_foreign = (shares >= _FOREIGN_LINE_SHARE) & (sizes >= _FOREIGN_LINE_WORDS)
        for index in np.flatnonzero(is_foreign[spans.lines] & ~is_kept).tolist():
            share = float(shares[spans.lines[index]])
            others = weighed.get(index) or [(str(lookups[index].settled), 1.0)]
            weighed[index] = [(typed[index], share), *((t, p * (1 - share)) for t, p in others if t != typed[index])]
        return spans, lookups, weighed

    def look_up(self, typed: Sequence[str]) -> list[Lookup]:
        if len(self._cache) > _MAX_CACHED:
            self._cache = {}
        cache = self._cache  # Another thread may start a new one meanwhile.
        if new := sorted(set(typed).difference(cache)):
            cache.update(zip(new, self._settle(new), strict=True))
        return [cache[word] for word in typed]

    def _settle(self, typed: Sequence[str]) -> list[Lookup]:
        words = Words.of(typed)
        found = self.proposer.known(typed, words)
        scores = found.evidence @ self._unaided
        order = np.lexsort((-scores, found.word))
        found, scores = found[order], scores[order]
        is_best = np.diff(found.word, prepend=-1) > 0
        best, top = found[is_best], scores[is_best]
        shares = np.exp(scores - top[np.cumsum(is_best) - 1])
        doubts = 1 - 1 / np.bincount(found.word, shares, len(words))[best.word]
        is_foreign = best.evidence[:, COLUMN["foreign"]] > 0
        capitals, small = letter_cases(words)
        # A rare or oddly spelled word may be an unknown one, and a word with no small letter may be part of a shout.
        is_settled = (doubts < self.doubt) & ~is_foreign & ((capitals > 1) | (small > 0))[best.word]
        is_settled &= (top > _SETTLING_SCORE) & (best.evidence[:, COLUMN["spelling"]] > _SETTLING_SPELLING)

        lookups = [Lookup(None, 1, False)] * len(typed)
        for index in best.word[is_foreign].tolist():
            lookups[index] = Lookup(None, 1, True)
        settled = best[is_settled]
        texts = self._renderer.words(words, settled.word, settled.labels, typed_cases(words, is_shouted(words)))
        for index, text, doubt in zip(settled.word.tolist(), texts, doubts[is_settled].tolist(), strict=True):
            lookups[index] = Lookup(text, doubt, False)
        for index, word in enumerate(typed if self._protected else ()):
            if word.lower() in self._protected:
                lookups[index] = Lookup(word, 0, True)
        return lookups

    def open_candidates(
        self, spans: Spans, typed: Sequence[str], lookups: Sequence[Lookup]
    ) -> tuple[np.ndarray, Candidates, list[str]]:
        """Which words the lexicon leaves open, their candidates, and each candidate's text."""
        chosen = np.flatnonzero([lookup.settled is None for lookup in lookups])
        if not len(chosen):
            return chosen, Candidates.of(chosen, chosen), []
        open_words = [typed[index] for index in chosen.tolist()]
        words = Words.of(open_words)
        places = np.repeat(spans.starts[chosen] - words.starts, words.lengths + 1) + np.arange(len(words.codes))
        is_letter = words.codes != ord("\n")
        tagged = np.zeros((len(places), self.tagger.label_count), np.float32)
        tagged[is_letter] = self.tagger.tag_words(spans, chosen, self.context, places[is_letter])
        found = self.proposer.all(open_words, words, tagged)

        looks_foreign = np.array([lookup.looks_foreign for lookup in lookups])
        lines = spans.lines[chosen]
        foreign_share = (np.bincount(spans.lines, looks_foreign)[lines] - looks_foreign[chosen]) / (
            np.bincount(spans.lines)[lines]
        )
        found.evidence[:, COLUMN["foreign_line"]] = found.evidence[:, COLUMN["foreign"]] * foreign_share[found.word]

        scores = found.evidence @ self.weights
        best = np.full(len(words), -np.inf)
        np.maximum.at(best, found.word, scores)
        found = found[scores > best[found.word] - _NEGLIGIBLE]
        cases = typed_cases(words, _shouted_in_context(spans, typed, chosen, words))
        return chosen, found, self._renderer.words(words, found.word, found.labels, cases)


def _shouted_in_context(spans: Spans, typed: Sequence[str], chosen: np.ndarray, words: Words) -> np.ndarray:
    """A lone capital or sign is part of a shout if a word beside it is, and none beside it is in small letters."""
    shouted = is_shouted(words)
    for place in np.flatnonzero(~shouted & (letter_cases(words)[1] == 0)).tolist():
        index = chosen[place]
        beside = [
            typed[i] for i in (index - 1, index + 1) if 0 <= i < len(typed) and spans.lines[i] == spans.lines[index]
        ]
        shouted[place] = all(word.isupper() for word in beside) and any(len(word) > 1 for word in beside)
    return shouted


def _ranked(candidates: Candidates, texts: Sequence[str], weights: np.ndarray, words: int) -> list[Readings]:
    """Candidates with the same text are one reading, and their probabilities add up."""
    scores = candidates.evidence @ weights
    totals = np.full(words, -np.inf)
    np.logaddexp.at(totals, candidates.word, scores)
    merged: list[dict[str, float]] = [{} for _ in range(words)]
    for word, text, share in zip(
        candidates.word.tolist(), texts, np.exp(scores - totals[candidates.word]).tolist(), strict=True
    ):
        merged[word][text] = merged[word].get(text, 0) + share
    return [sorted(readings.items(), key=lambda reading: (-reading[1], reading[0])) for readings in merged]
