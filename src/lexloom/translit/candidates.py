"""Every reading of some typed words, with the evidence for each."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from lexloom.translit.automaton import Automaton, Words, build_lexicon
from lexloom.translit.render import letter_cases
from lexloom.translit.rules import Rules
from lexloom.translit.sampler import CONTINUE, COPY
from lexloom.translit.search import Paths, Search

# A reading's score is its evidence times these weights. Fitting on validation text starts from them.
DEFAULT_WEIGHTS = {
    "tagger": 0.5,
    "spelling": 0.6,
    "known_prior": 0.6,
    "novel": -1.5,
    "novel_prior": 0.6,
    "novel_length": 0.0,
    "novel_capital": 0.0,
    "foreign": -2.0,
    "foreign_prior": 0.6,
    "foreign_novel": -2.0,
    "foreign_capital": 0.0,
    "foreign_inner_capital": 1.0,
    "foreign_line": 2.0,
    "foreign_stem": -2.0,
    "listed": 5.0,
}
COLUMN = {name: column for column, name in enumerate(DEFAULT_WEIGHTS)}
_MIN_STEM = 4
_LISTED_PROBABILITY = 1e-4


@dataclass
class Candidates:
    word: np.ndarray
    labels: np.ndarray
    evidence: np.ndarray  # [candidates, weights]

    @classmethod
    def of(cls, word: np.ndarray, labels: np.ndarray, **evidence: np.ndarray | float) -> "Candidates":
        matrix = np.zeros((len(word), len(COLUMN)))
        for name, values in evidence.items():
            matrix[:, COLUMN[name]] = values
        is_possible = np.isfinite(matrix).all(axis=1)
        return cls(word[is_possible], labels[is_possible], matrix[is_possible])

    @classmethod
    def join(cls, parts: Sequence["Candidates"]) -> "Candidates":
        return cls(
            *(np.concatenate([getattr(part, name) for part in parts]) for name in ("word", "labels", "evidence"))
        )

    def __getitem__(self, rows: np.ndarray) -> "Candidates":
        return Candidates(self.word[rows], self.labels[rows], self.evidence[rows])


def load_automaton(folder: Path, name: str) -> Automaton:
    with np.load(folder / f"{name}.npz") as arrays:
        return Automaton(dict(arrays))


class Proposer:
    def __init__(self, folder: Path, manifest: Mapping[str, Any], rules: Rules, listed: Sequence[str]) -> None:
        self._search = Search(rules, manifest["row_counts"], manifest["labels"])
        self._words, self._letters = load_automaton(folder, "words"), load_automaton(folder, "letters")
        self.foreign_words = load_automaton(folder, "foreign_words")
        self.foreign_letters = load_automaton(folder, "foreign_letters")
        self._endings = Automaton(
            build_lexicon({e: 1 / len(rules.table["endings"]) for e in rules.table["endings"]}, rules.letters)
        )
        self._longest_ending = max(map(len, rules.table["endings"]), default=0) + 1
        self._listed = (
            Automaton(build_lexicon(dict.fromkeys(listed, _LISTED_PROBABILITY), rules.letters)) if listed else None
        )
        self._marks = re.compile(f"[{re.escape(rules.marks)}]" if rules.marks else "(?!)")

    def known(self, typed: Sequence[str], words: Words, tagged: np.ndarray | None = None) -> Candidates:
        """The readings that are in a lexicon: native, the user's own, or foreign."""
        found = self._search.paths(words, self._words, tagged)
        parts = [self._native(found, known_prior=found.prior)]
        if self._listed:
            found = self._search.paths(words, self._listed, tagged)
            parts.append(self._native(found, known_prior=found.prior, listed=1))
        return Candidates.join([*parts, self._copied(words, tagged, self.foreign_words.score(self._plain(typed)))])

    def all(self, typed: Sequence[str], words: Words, tagged: np.ndarray) -> Candidates:
        """Those, and unknown words: native, foreign, or foreign with a native ending."""
        found = self._search.paths(words, self._letters, tagged)
        is_capitalized = letter_cases(words)[0] > 0
        novel = self._native(
            found,
            novel=1,
            novel_prior=found.prior,
            novel_length=words.lengths[found.word] / 10,
            novel_capital=is_capitalized[found.word],
        )
        foreign = self._copied(words, tagged, self.foreign_letters.score(self._plain(typed)), foreign_novel=1)
        joined = Candidates.join([self.known(typed, words, tagged), novel, foreign, self._stems(typed, words, tagged)])
        # A word whose `@` is no letter is a mention, and stays whole.
        is_mention = (words.codes[words.starts[joined.word]] == ord("@")) & (joined.labels[:, 0] == COPY)
        joined.labels[is_mention] = COPY
        joined.evidence[is_mention, COLUMN["tagger"]] = 0
        return joined

    def _plain(self, typed: Sequence[str]) -> Words:
        return Words.of(self._marks.sub("", "\n".join(typed)).lower().split("\n") if typed else [])

    def _native(self, found: Paths, **evidence: np.ndarray | float) -> Candidates:
        return Candidates.of(found.word, found.labels, tagger=found.tagger, spelling=found.spelling, **evidence)

    def _copied(self, words: Words, tagged: np.ndarray | None, prior: np.ndarray, **evidence: float) -> Candidates:
        capitals, small = letter_cases(words)
        starts_capital = (words.codes[words.starts] >= ord("A")) & (words.codes[words.starts] <= ord("Z"))
        return Candidates.of(
            np.arange(len(words)),
            np.full((len(words), words.lengths.max(initial=0)), COPY, np.int32),
            tagger=0 if tagged is None else words.total(tagged[:, COPY].astype(float)),
            foreign=1,
            foreign_prior=prior,
            foreign_capital=capitals > 0,
            foreign_inner_capital=(capitals > starts_capital) & (small > capitals),
            **evidence,
        )

    def _stems(self, typed: Sequence[str], words: Words, tagged: np.ndarray) -> Candidates:
        """Each split into a known foreign word and a native ending."""
        counts = np.clip(words.lengths - _MIN_STEM, 0, self._longest_ending)
        word = np.repeat(np.arange(len(words)), counts)
        cuts = words.lengths[word] - 1 - (np.arange(len(word)) - np.repeat(np.cumsum(counts) - counts, counts))
        priors = self.foreign_words.prefix_scores(Words.of([text.lower()[: len(text)] for text in typed]))
        prior = priors[words.starts[word] + cuts]
        word, cuts, prior = (values[prior > -np.inf] for values in (word, cuts, prior))

        endings = Words.of([typed[index][cut:] for index, cut in zip(word.tolist(), cuts.tolist(), strict=True)])
        places = np.repeat(words.starts[word] + cuts - endings.starts, endings.lengths + 1) + np.arange(
            len(endings.codes)
        )
        found = self._search.paths(endings, self._endings, np.maximum(tagged[places], -6))
        word, cuts = word[found.word], cuts[found.word]
        columns = np.arange(words.lengths.max(initial=0)) - cuts[:, None]
        shifted = np.take_along_axis(
            np.pad(found.labels, ((0, 0), (0, 1)), constant_values=CONTINUE),
            np.clip(columns, 0, found.labels.shape[1]),
            1,
        )
        copied = np.concatenate([[0], np.cumsum(tagged[:, COPY], dtype=float)])
        return Candidates.of(
            word,
            np.where(columns < 0, COPY, shifted),
            tagger=found.tagger + copied[words.starts[word] + cuts] - copied[words.starts[word]],
            spelling=found.spelling,
            foreign=1,
            foreign_stem=1,
            foreign_prior=prior[found.word] + found.prior,
        )
