"""The `best` system: the lexicon settles the words that it can, and weighs the rest together with the tagger."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexloom.arrays import ranges
from lexloom.translit.automaton import Words
from lexloom.translit.candidates import COLUMN, DEFAULT_WEIGHTS, Candidates, Proposer, load_arrays
from lexloom.translit.context import EDGE, UNKNOWN, WordPairs
from lexloom.translit.habits import Habits
from lexloom.translit.render import Renderer, cases_in_context, has_own_case, is_shouted, typed_cases
from lexloom.translit.rules import Rules
from lexloom.translit.sampler import CONTINUE
from lexloom.translit.spans import Spans, WordFinder
from lexloom.translit.tagging import ExportedTagger

Readings = list[tuple[str, float]]
"""A word's readings with their probabilities, the likeliest first."""

_MAX_CACHED = 150_000
_NEGLIGIBLE = 11.0
# Without the tagger a reading's score is the plain chance that this word was meant and typed so.
_UNAIDED = {"spelling": 1, "known_prior": 1, "foreign_prior": 1, "foreign": -3, "foreign_inner_capital": 9, "listed": 5}
_SETTLING_SCORE, _SETTLING_SPELLING = -19.0, -6.0
_FOREIGN_LINE_SHARE, _FOREIGN_LINE_WORDS = 0.75, 4


class Lookup(NamedTuple):
    """What the lexicons alone say of a typed word."""

    settled: str | None = None
    doubt: float = 1
    looks_foreign: bool = False
    state: int = UNKNOWN
    edges: bytes = b""


class CombinedDecoder:
    def __init__(self, folder: Path, manifest: dict[str, Any], rules: Rules, words: Sequence[str] = ()) -> None:
        self.context, self.doubt = manifest["decoding"]["context"], manifest["decoding"]["doubt"]
        self.weights = np.array([manifest["weights"].get(name, 0) for name in DEFAULT_WEIGHTS])
        self.tagger = ExportedTagger(folder, manifest, rules)
        self.finder = WordFinder(rules)
        folded = {word.lower() if rules.has_case else word for word in words}
        self.proposer = Proposer(
            folder, manifest, rules, sorted(w for w in folded if w and set(w) <= set(rules.letters))
        )
        self._protected = {part.lower() for part in self.finder.find("\n".join(words)).words()}
        self._pairs = WordPairs(load_arrays(folder, "pairs"))
        self._habits = Habits(self.proposer.edges)
        self._renderer = Renderer(manifest["labels"], rules)
        self._signs = rules.table["signs"]
        self._unaided = np.array([_UNAIDED.get(name, 0) for name in DEFAULT_WEIGHTS])
        self._cache: dict[str, Lookup] = {}

    def convert(self, text: str) -> str:
        return self._written(*self._read(text))

    def alternatives(self, text: str) -> tuple[str, Spans, list[Readings]]:
        """The converted text, its words, and each word's readings."""
        spans, typed, lookups, weighed = self._read(text)
        readings = [weighed.get(i) or [(str(found.settled), 1 - found.doubt)] for i, found in enumerate(lookups)]
        return self._written(spans, typed, lookups, weighed), spans, readings

    def _written(self, spans: Spans, typed: list[str], lookups: list[Lookup], weighed: dict[int, Readings]) -> str:
        words: list[Any] = [lookup.settled for lookup in lookups]
        for index, readings in weighed.items():
            words[index] = readings[0][0]
        if self._signs:
            is_converted = np.array([new != old for new, old in zip(words, typed, strict=True)], bool)
            spans = spans.with_signs(self._signs, is_converted)
        return spans.replaced(words)

    def _read(self, text: str) -> tuple[Spans, list[str], list[Lookup], dict[int, Readings]]:
        spans = self.finder.find(text)
        typed = spans.words()
        lookups = self.look_up(typed)
        chosen, candidates, texts = self.open_candidates(spans, typed, lookups)
        weighed = dict(zip(chosen.tolist(), _ranked(candidates, texts, self.weights, len(chosen)), strict=True))

        # A line that is nearly all foreign is left whole, so that a name in it does not change script.
        is_kept = np.zeros(len(typed), bool)
        is_kept[chosen] = [readings[0][0] == typed[index] for index, readings in weighed.items()]
        sizes = np.bincount(spans.lines)
        shares = np.bincount(spans.lines, is_kept) / np.maximum(sizes, 1)
        is_foreign = (shares >= _FOREIGN_LINE_SHARE) & (sizes >= _FOREIGN_LINE_WORDS)
        for index in np.flatnonzero(is_foreign[spans.lines] & ~is_kept).tolist():
            share = float(shares[spans.lines[index]])
            others = weighed.get(index) or [(str(lookups[index].settled), 1.0)]
            weighed[index] = [(typed[index], share), *((t, p * (1 - share)) for t, p in others if t != typed[index])]
        return spans, typed, lookups, weighed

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
        rows, totals = _best_rows(found.word, scores), np.full(len(words), -np.inf)
        np.logaddexp.at(totals, found.word, scores)
        best = found[rows]
        doubts = 1 - np.exp(scores[rows] - totals[best.word])
        is_foreign = best.evidence[:, COLUMN["foreign"]] > 0
        # A rare or oddly spelled word may be an unknown one.
        is_settled = (doubts < self.doubt) & ~is_foreign & has_own_case(words)[best.word]
        is_settled &= (scores[rows] > _SETTLING_SCORE) & (best.evidence[:, COLUMN["spelling"]] > _SETTLING_SPELLING)

        lookups = [Lookup()] * len(typed)
        for index in best.word[is_foreign].tolist():
            lookups[index] = Lookup(looks_foreign=True)
        best = best[is_settled]
        texts = self._render(words, best, typed_cases(words, is_shouted(words)))
        parts = best.word.tolist(), texts, doubts[is_settled].tolist(), best.state.tolist(), best.edges
        for index, text, doubt, state, edges in zip(*parts, strict=True):
            lookups[index] = Lookup(text, doubt, False, state, edges[: len(typed[index])].tobytes())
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
        tagged = np.zeros((len(words.codes), self.tagger.label_count), np.float32)
        places = ranges(spans.starts[chosen], words.lengths)
        tagged[ranges(words.starts, words.lengths)] = self.tagger.tag_words(spans, chosen, self.context, places)
        found = self.proposer.all(open_words, words, tagged)
        scores = found.evidence @ self.weights
        found = found[scores > scores[_best_rows(found.word, scores)][found.word] - _NEGLIGIBLE]
        self._add_context(found, chosen, spans, lookups)
        return chosen, found, self._render(words, found, cases_in_context(spans, typed, chosen, words))

    def _add_context(self, found: Candidates, chosen: np.ndarray, spans: Spans, lookups: Sequence[Lookup]) -> None:
        """Add what the rest of the line says. Another open word counts as its likeliest reading so far."""
        _, _, foreign_flags, known_states, known_edges = zip(*lookups, strict=True)
        index, evidence = chosen[found.word], found.evidence
        lines, is_foreign = spans.lines[index], np.array(foreign_flags)
        others = np.bincount(spans.lines, is_foreign)[lines] - is_foreign[index]
        evidence[:, COLUMN["foreign_line"]] = evidence[:, COLUMN["foreign"]] * others / np.bincount(spans.lines)[lines]

        best = found[_best_rows(found.word, evidence @ self.weights)]
        settled = np.frombuffer(b"".join(known_edges), np.int16)
        lengths = np.fromiter(map(len, known_edges), np.int64) // settled.itemsize
        rows, places = np.nonzero(best.edges > CONTINUE)
        seen_words = np.concatenate([np.repeat(np.arange(len(lookups)), lengths), chosen[rows]])
        seen = np.concatenate([settled, best.edges[rows, places]])
        evidence[:, COLUMN["habit"]] = self._habits.fit(seen, seen_words, found.edges, index, spans.lines)

        best, states = found[_best_rows(found.word, evidence @ self.weights)], np.array(known_states)
        states[chosen], is_foreign[chosen] = best.state, best.evidence[:, COLUMN["foreign"]] > 0
        before, after = spans.neighbours(states, EDGE)
        evidence[:, COLUMN["neighbours"]] = self._pairs.fit(before[index], found.state, after[index])
        beside = np.sum(spans.neighbours(is_foreign, 0), axis=0)
        evidence[:, COLUMN["foreign_neighbours"]] = evidence[:, COLUMN["foreign"]] * beside[index]

    def _render(self, words: Words, found: Candidates, cases: np.ndarray) -> list[str]:
        return self._renderer.words(words, found.word, self.proposer.edges.labels[found.edges], cases)


def _best_rows(word: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The row of each word's best candidate, in the words' order."""
    order = np.lexsort((-scores, word))
    return order[np.diff(word[order], prepend=-1) > 0]


def _ranked(candidates: Candidates, texts: Sequence[str], weights: np.ndarray, words: int) -> list[Readings]:
    """Candidates with the same text are one reading, and their probabilities add up."""
    scores = candidates.evidence @ weights
    totals = np.full(words, -np.inf)
    np.logaddexp.at(totals, candidates.word, scores)
    numbers: dict[str, int] = {}
    text_numbers = np.array([numbers.setdefault(text, len(numbers)) for text in texts], np.int64)
    _, rows, reading = np.unique(candidates.word * len(numbers) + text_numbers, return_index=True, return_inverse=True)
    shares = np.bincount(reading, np.exp(scores - totals[candidates.word]))
    order = np.lexsort((rows, -shares, candidates.word[rows]))
    ranked = list(zip([texts[row] for row in rows[order].tolist()], shares[order].tolist(), strict=True))
    ends = np.cumsum(np.bincount(candidates.word[rows], minlength=words)).tolist()
    return [ranked[start:end] for start, end in zip([0, *ends], ends, strict=False)]
