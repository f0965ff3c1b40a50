"""Word probabilities as weighted automata that step many hypotheses at once: a lexicon, or a letter n-gram model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lexloom.translit.rules import CharacterMap, to_codes

BOUNDARY = 0
"""The letter that starts and ends every word. Letters outside an alphabet share the number after its last."""


@dataclass
class Words:
    """Words laid end to end, each followed by a line break."""

    codes: np.ndarray
    starts: np.ndarray
    lengths: np.ndarray

    @classmethod
    def of(cls, words: Sequence[str]) -> "Words":
        lengths = np.fromiter(map(len, words), np.int64, len(words))
        return cls(to_codes("\n".join([*words, ""])), np.cumsum(lengths + 1) - lengths - 1, lengths)

    def __len__(self) -> int:
        return len(self.starts)

    def total(self, values: np.ndarray) -> np.ndarray:
        """Each word's sum of a value for each character, its line break included."""
        return np.add.reduceat(values, self.starts) if len(self) else values


class Letters:
    """Numbers the letters of an alphabet from 1."""

    def __init__(self, alphabet: str) -> None:
        self.size = len(alphabet) + 2
        self._map = CharacterMap({letter: index + 2 for index, letter in enumerate(alphabet)} | {"\n": 1})

    def __call__(self, codes: np.ndarray) -> np.ndarray:
        return (self._map(codes) - 1) % self.size


class Automaton:
    """A tree in breadth-first order, where arc i leads to state i + 1. Costs are negative log-probabilities.

    With `backoff`, a state that lacks a letter asks its longest suffix instead.
    """

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self.alphabet = str(arrays["alphabet"])
        self.letters = Letters(self.alphabet)
        children = arrays["children"]
        firsts = np.arange(len(children), dtype=np.int32) * self.letters.size
        keys = np.repeat(firsts, children) + arrays["letter"].astype(firsts.dtype)
        self._keys = np.append(keys, np.iinfo(keys.dtype).max).astype(keys.dtype)  # So that every search lands on one.
        self._costs = np.append(arrays["cost"], np.float16(0))
        self._targets = np.arange(1, len(self._keys) + 1, dtype=np.int32) % len(children)
        self.is_lexicon = "backoff" not in arrays
        self.start = 0 if self.is_lexicon else 1
        if not self.is_lexicon:
            self._backoff, self._backoff_costs = arrays["backoff"], arrays["backoff_cost"]
            self._targets = np.where(children[self._targets] == 0, self._backoff[self._targets], self._targets)

    def step(self, states: np.ndarray, letters: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The next states and the costs, which are infinite where no word goes on that way."""
        wanted = (states * self.letters.size + letters).astype(self._keys.dtype)
        arcs = self._keys.searchsorted(wanted)
        targets, costs = self._targets.take(arcs), self._costs.take(arcs).astype(float)
        (missing,) = (self._keys.take(arcs) != wanted).nonzero()
        if self.is_lexicon:
            costs[missing] = np.inf
        elif len(missing):
            longer = states[missing]
            targets[missing], shorter = self.step(self._backoff.take(longer), letters[missing])
            costs[missing] = shorter + self._backoff_costs.take(longer)
        return targets, costs

    def score(self, words: Words) -> np.ndarray:
        """Each word's log-probability."""
        return self.walk(words)[0]

    def walk(self, words: Words) -> tuple[np.ndarray, np.ndarray]:
        """Each word's log-probability, and the state that it ends in."""
        letters = self.letters(words.codes)
        totals, states, alive = np.zeros(len(words)), np.full(len(words), self.start), np.arange(len(words))
        last, place = states.copy(), 0
        while len(alive):
            states, costs = self.step(states, letters[words.starts[alive] + place])
            totals[alive] -= costs
            last[alive] = states
            goes_on = (words.lengths[alive] > place) & (costs < np.inf)
            alive, states, place = alive[goes_on], states[goes_on], place + 1
        return totals, last

    def prefix_scores(self, words: Words) -> np.ndarray:
        """For each character, the log-probability of what stands before it in its word, taken as a whole word."""
        letters = self.letters(words.codes)
        scores = np.full(len(letters), -np.inf)
        places, states, totals = words.starts, np.full(len(words), self.start), np.zeros(len(words))
        while len(places):
            scores[places] = totals - self.step(states, np.full(len(places), BOUNDARY))[1]
            states, costs = self.step(states, letters[places])
            goes_on = (letters[places] != BOUNDARY) & (costs < np.inf)
            places, states, totals = places[goes_on] + 1, states[goes_on], (totals - costs)[goes_on]
        return scores


def build_lexicon(probabilities: Mapping[str, float], alphabet: str) -> dict[str, Any]:
    """Each arc costs its share of the words that go on from its state, so that prefixes can be compared."""
    words, letters_of = Words.of(list(probabilities)), Letters(alphabet)
    letters, weights = letters_of(words.codes), np.fromiter(probabilities.values(), float, len(words))
    alive, states, masses = np.arange(len(words)), np.zeros(len(words), np.int64), np.ones(1)
    keys, costs = [np.zeros(0, np.int64)], [np.zeros(0)]
    for place in range(words.lengths.max(initial=-1) + 1):
        level, states = np.unique(states * letters_of.size + letters[words.starts[alive] + place], return_inverse=True)
        reached = np.bincount(states, weights[alive])
        keys.append(level)
        costs.append(np.log(masses[level // letters_of.size] / reached))
        goes_on = words.lengths[alive] > place
        alive, states, masses = alive[goes_on], states[goes_on] + len(masses), np.concatenate([masses, reached])
    return _arrays(np.concatenate(keys), np.concatenate(costs), alphabet)


def build_ngrams(weights: Mapping[str, float], alphabet: str, order: int, max_arcs: int) -> dict[str, Any]:
    """Interpolated Kneser-Ney over the letters of words, keeping the `max_arcs` commonest n-grams."""
    words, letters_of = Words.of(list(weights)), Letters(alphabet)
    size = letters_of.size
    letters = letters_of(words.codes).astype(np.int64)
    counted = np.repeat(np.fromiter(weights.values(), float, len(words)), words.lengths + 1)

    # Level by level, `ending` is the state of the n-gram that ends at each letter, or -1 if it would cross a boundary.
    keys, counts, suffixes = [np.arange(size)], [np.bincount(letters, counted, size)], [np.zeros(size, np.int64)]
    ending, states = letters + 1, size + 1
    for level in range(2, order + 1):
        contexts = np.roll(ending if level == 2 else np.where(letters == BOUNDARY, -1, ending), 1)
        places = np.flatnonzero(contexts >= 0)
        found, first, numbers = np.unique(
            contexts[places] * size + letters[places], return_index=True, return_inverse=True
        )
        keys.append(found)
        counts.append(np.bincount(numbers, counted[places], len(found)))
        suffixes.append(ending[places[first]])
        ending = np.full(len(letters), -1)
        ending[places] = numbers + states
        states += len(found)
    key, count, suffix = np.concatenate(keys), np.concatenate(counts), np.concatenate(suffixes)
    parent = key // size

    # An n-gram is never commoner than its prefix or its suffix, so one threshold keeps the tree whole.
    threshold = np.sort(count)[-max_arcs - 1] if len(count) > max_arcs else 0
    is_kept = (count > threshold) | (parent == 0)
    # A kept extension counts once; what was pruned still counts in full, since this n-gram must now speak for it.
    evidence = count - np.bincount(suffix, np.where(is_kept, count - np.minimum(count, 1), 0), states)[1:]
    totals = np.maximum(np.bincount(parent, evidence, states), 1e-9)
    own = np.where(is_kept, evidence - np.minimum(0.85 * evidence, 1.1 * np.sqrt(np.minimum(evidence, 1.6))), 0)
    own /= totals[parent]
    left = 1 - np.bincount(parent, own, states)
    probability = np.full(states, 1 / size)
    for arcs in np.split(np.arange(len(key)), np.cumsum([len(level) for level in keys])[:-1]):
        probability[arcs + 1] = own[arcs] + left[parent[arcs]] * probability[suffix[arcs]]

    is_state = np.concatenate([[True], is_kept])
    renumbered = np.cumsum(is_state) - 1
    arrays = _arrays((renumbered[parent] * size + key % size)[is_kept], -np.log(probability[1:][is_kept]), alphabet)
    backoff = np.concatenate([[0], renumbered[suffix[is_kept]]]).astype(np.int32)
    return arrays | {"backoff": backoff, "backoff_cost": _rounded(-np.log(left[is_state]))}


def _arrays(keys: np.ndarray, costs: np.ndarray, alphabet: str) -> dict[str, Any]:
    size = len(alphabet) + 2
    small = np.min_scalar_type(size)
    return {
        "alphabet": np.array(alphabet),
        "children": np.bincount(keys // size, minlength=len(keys) + 1).astype(small),
        "letter": (keys % size).astype(small),
        "cost": _rounded(costs),
    }


def _rounded(costs: np.ndarray) -> np.ndarray:
    """Few distinct values compress well."""
    return (np.round(costs * 16) / 16).astype(np.float16)
