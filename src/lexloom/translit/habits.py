"""How this line's writer spells, judged from its other words."""

import numpy as np

from lexloom.arrays import find
from lexloom.translit.edges import Edges

# Three kinds of writer, as Dirichlet concentrations: one keeps to a spelling, one leans to it, one draws afresh.
_CONCENTRATIONS = np.array([0.3, 2.5, 60.0])
_MAX_COUNT = 500
_RAREST = 0.02  # A rare spelling that shows once may be a slip, so its weight is capped.


class Habits:
    def __init__(self, edges: Edges) -> None:
        self._choices, self._units, self._chances = (
            edges.choices.astype(np.int16),
            edges.choice_units,
            edges.choice_chances,
        )
        # Rising factorials, as logarithms: [kinds, choices, count] and [kinds, count].
        counts = np.arange(_MAX_COUNT)
        self._choice_terms = np.log(_CONCENTRATIONS[:, None, None] * self._chances[:, None] + counts).cumsum(axis=2)
        self._unit_terms = np.log(_CONCENTRATIONS[:, None] + counts).cumsum(axis=1)

    def fit(
        self, seen: np.ndarray, seen_words: np.ndarray, paths: np.ndarray, path_words: np.ndarray, lines: np.ndarray
    ) -> np.ndarray:
        """How much likelier each path's spellings become, given the edges `seen` in the other words of its line."""
        size = len(self._units)
        places, parts = np.nonzero(self._choices[seen])
        choices, words = self._choices[seen[places], parts], seen_words[places]
        rows, places, parts = np.nonzero(self._choices[paths])
        made, word = self._choices[paths[rows, places], parts], path_words[rows]
        has_paths = np.zeros(len(lines), bool)
        has_paths[path_words] = True
        own = has_paths[words]

        likelihoods = np.zeros((len(_CONCENTRATIONS), lines.max() + 1))
        elsewhere = []
        for seen_values, values in ((choices, made), (self._units[choices], self._units[made])):
            keys, counts = np.unique(lines[words] * size + seen_values, return_counts=True)
            in_word = find(*np.unique(words[own] * size + seen_values[own], return_counts=True), word * size + values)
            elsewhere.append(find(keys, counts, lines[word] * size + values) - in_word)
            last = np.minimum(counts, _MAX_COUNT) - 1
            terms = self._choice_terms[:, keys % size, last] if values is made else -self._unit_terms[:, last]
            likelihoods += [np.bincount(keys // size, row, likelihoods.shape[1]) for row in terms]
        kinds = np.exp(likelihoods - np.logaddexp.reduce(likelihoods))[:, lines[word]]
        same, any_way = elsewhere
        gains = (same / np.maximum(self._chances[made], _RAREST) + _CONCENTRATIONS[:, None]) / (
            any_way + _CONCENTRATIONS[:, None]
        )
        return np.bincount(rows, np.log((kinds * gains).sum(axis=0)), len(paths))
