"""Every reading of some typed words, with the evidence for each."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from lexloom.arrays import ranges
from lexloom.translit.automaton import Automaton, Words, build_lexicon
from lexloom.translit.context import UNKNOWN
from lexloom.translit.edges import Edges
from lexloom.translit.render import letter_cases
from lexloom.translit.rules import Rules
from lexloom.translit.sampler import CONTINUE, COPY
from lexloom.translit.search import Paths, Search

# A reading's score is its evidence times these weights. Fitting on validation text starts from them.
DEFAULT_WEIGHTS = {
    "tagger": 0.1,
    "tagger_capped": 0.3,
    "spelling": 0.75,
    "habit": 0.8,
    "neighbours": 0.5,
    "known_prior": 0.75,
    "novel": -2.5,
    "novel_prior": 0.75,
    "novel_length": 1.5,
    "novel_capital": 0.0,
    "foreign": -2.5,
    "foreign_prior": 0.75,
    "foreign_novel": -1.5,
    "foreign_capital": 0.0,
    "foreign_inner_capital": 3.0,
    "foreign_line": 3.0,
    "foreign_neighbours": 1.0,
    "foreign_stem": -3.0,
    "listed": 5.0,
}
COLUMN = {name: column for column, name in enumerate(DEFAULT_WEIGHTS)}
_MIN_STEM = 4
_TAGGER_CAP = 5.0
_LISTED_PROBABILITY = 1e-4


@dataclass
class Candidates:
    word: np.ndarray
    edges: np.ndarray  # [candidates, longest word]
    state: np.ndarray  # In the native lexicon.
    evidence: np.ndarray  # [candidates, weights]

    @classmethod
    def of(cls, word: np.ndarray, edges: np.ndarray, state: Any = UNKNOWN, **evidence: Any) -> "Candidates":
        matrix = np.zeros((len(word), len(COLUMN)))
        for name, values in evidence.items():
            matrix[:, COLUMN[name]] = values
        return cls(word, edges, np.broadcast_to(state, len(word)), matrix)[np.isfinite(matrix).all(axis=1)]

    @classmethod
    def join(cls, parts: Sequence["Candidates"]) -> "Candidates":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def __getitem__(self, rows: Any) -> "Candidates":
        return Candidates(self.word[rows], self.edges[rows], self.state[rows], self.evidence[rows])


def load_arrays(folder: Path, name: str) -> dict[str, np.ndarray]:
    with np.load(folder / f"{name}.npz") as arrays:
        return dict(arrays)


class Proposer:
    def __init__(self, folder: Path, manifest: Mapping[str, Any], rules: Rules, listed: Sequence[str]) -> None:
        self.edges = Edges(rules, manifest["row_counts"], manifest["labels"])
        self._search = Search(rules, self.edges, manifest["labels"])
        self._words, self._letters, self.foreign_words, self.foreign_letters = (
            Automaton(load_arrays(folder, name)) for name in ("words", "letters", "foreign_words", "foreign_letters")
        )
        endings = rules.table["endings"]
        self._endings = Automaton(build_lexicon({ending: 1 / len(endings) for ending in endings}, rules.letters))
        self._longest_ending = max(map(len, endings), default=-1) + 1
        self._listed = (
            Automaton(build_lexicon(dict.fromkeys(listed, _LISTED_PROBABILITY), rules.letters)) if listed else None
        )
        self._marks = re.compile(f"[{re.escape(rules.marks)}]" if rules.marks else "(?!)")

    def known(self, typed: Sequence[str], words: Words, tagged: np.ndarray | None = None) -> Candidates:
        """The readings that are in a lexicon: native, the user's own, or foreign."""
        found = self._search.paths(words, self._words, tagged)
        parts = [_native(found, state=found.state, known_prior=found.prior)]
        if self._listed:
            found = self._search.paths(words, self._listed, tagged)
            parts.append(_native(found, known_prior=found.prior, listed=1))
        return Candidates.join([*parts, _copied(words, tagged, self.foreign_words.score(self._plain(typed)))])

    def all(self, typed: Sequence[str], words: Words, tagged: np.ndarray) -> Candidates:
        """Those, and unknown words: native, foreign, or foreign with a native ending."""
        found = self._search.paths(words, self._letters, tagged)
        length, is_capitalized = words.lengths[found.word] / 10, letter_cases(words)[0][found.word] > 0
        novel = _native(found, novel=1, novel_prior=found.prior, novel_length=length, novel_capital=is_capitalized)
        foreign = _copied(words, tagged, self.foreign_letters.score(self._plain(typed)), foreign_novel=1)
        joined = Candidates.join([self.known(typed, words, tagged), novel, foreign, self._stems(typed, words, tagged)])
        # A word whose `@` is no letter is a mention, and stays whole. The tagger has seen none.
        is_mention = (words.codes[words.starts[joined.word]] == ord("@")) & (
            self.edges.labels[joined.edges[:, 0]] == COPY
        )
        joined.edges[is_mention], joined.evidence[is_mention, COLUMN["tagger"]] = COPY, 0
        # The tagger is often too sure of itself, so past a point its objection counts for less.
        joined.evidence[:, COLUMN["tagger_capped"]] = np.maximum(joined.evidence[:, COLUMN["tagger"]], -_TAGGER_CAP)
        return joined

    def _plain(self, typed: Sequence[str]) -> Words:
        return Words.of(self._marks.sub("", "\n".join(typed)).lower().split("\n"))

    def _stems(self, typed: Sequence[str], words: Words, tagged: np.ndarray) -> Candidates:
        """Each split into a known foreign word and a native ending."""
        counts = np.clip(words.lengths - _MIN_STEM, 0, self._longest_ending)
        word, cuts = np.repeat(np.arange(len(words)), counts), ranges(words.lengths - counts, counts)
        lower = Words.of([text.lower()[: len(text)] for text in typed])
        prior = self.foreign_words.prefix_scores(lower)[words.starts[word] + cuts]
        word, cuts, prior = (values[prior > -np.inf] for values in (word, cuts, prior))

        endings = Words.of([typed[index][cut:] for index, cut in zip(word.tolist(), cuts.tolist(), strict=True)])
        # The tagger has seen few of these, so it gets no veto.
        ending_tags = np.maximum(tagged[ranges(words.starts[word] + cuts, endings.lengths + 1)], -6)
        found = self._search.paths(endings, self._endings, ending_tags)
        word, cuts = word[found.word], cuts[found.word]
        columns = np.arange(words.lengths.max()) - cuts[:, None]
        padded = np.pad(found.edges, ((0, 0), (0, 1)), constant_values=CONTINUE)
        copied = np.concatenate([[0], np.cumsum(tagged[:, COPY], dtype=float)])
        return Candidates.of(
            word,
            np.where(columns < 0, COPY, np.take_along_axis(padded, np.clip(columns, 0, found.edges.shape[1]), 1)),
            tagger=found.tagger + copied[words.starts[word] + cuts] - copied[words.starts[word]],
            spelling=found.spelling,
            foreign=1,
            foreign_stem=1,
            foreign_prior=prior[found.word] + found.prior,
        )


def _native(found: Paths, **evidence: Any) -> Candidates:
    return Candidates.of(found.word, found.edges, tagger=found.tagger, spelling=found.spelling, **evidence)


def _copied(words: Words, tagged: np.ndarray | None, prior: np.ndarray, **evidence: Any) -> Candidates:
    capitals, small = letter_cases(words)
    starts_capital = (words.codes[words.starts] >= ord("A")) & (words.codes[words.starts] <= ord("Z"))
    return Candidates.of(
        np.arange(len(words)),
        np.full((len(words), words.lengths.max()), COPY, np.int16),
        tagger=0 if tagged is None else words.total(tagged[:, COPY].astype(float)),
        foreign=1,
        foreign_prior=prior,
        foreign_capital=capitals > 0,
        foreign_inner_capital=(capitals > starts_capital) & (small > capitals),
        **evidence,
    )
