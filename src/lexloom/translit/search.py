"""A beam search for the native words that typed words could spell, over many words at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexloom.arrays import ranges
from lexloom.translit.alphabet import distinct_capitals
from lexloom.translit.automaton import BOUNDARY, Automaton, Letters, Words
from lexloom.translit.edges import Edges
from lexloom.translit.rules import CharacterMap, Rules, code_table
from lexloom.translit.sampler import CONTINUE

_BEAM_COST = 11.0
_BEAM_WIDTH = 24
_TAGGER_VETO = 14.0


@dataclass
class Paths:
    """Readings of typed words. The three scores are log-probabilities."""

    word: np.ndarray
    edges: np.ndarray  # [paths, longest word], each at its first character
    state: np.ndarray
    spelling: np.ndarray
    prior: np.ndarray
    tagger: np.ndarray


class Search:
    def __init__(self, rules: Rules, edges: Edges, labels: Sequence[str]) -> None:
        spellings, self._labels, self._costs = edges.spellings, edges.labels, edges.costs
        self._lengths = np.array([len(spelling) for spelling in spellings])
        codes = code_table([labels[label] for label in self._labels])
        self._letters = np.where(codes > 0, Letters(rules.letters)(codes), 0).T

        # The longest prefix of a spelling that matches at a place tells all the spellings that match there.
        symbols = {character: index + 1 for index, character in enumerate(sorted(set("".join(spellings))))}
        capitals = {c.upper(): index for c, index in symbols.items() if len(c.upper()) == 1}
        self._symbols = CharacterMap({c: i for c, i in capitals.items() if c not in distinct_capitals(rules)} | symbols)
        prefixes = sorted({spelling[:end] for spelling in spellings for end in range(len(spelling) + 1)})
        numbers = {prefix: number for number, prefix in enumerate(prefixes)}
        self._longer = np.zeros((len(prefixes), len(symbols) + 1), np.int64)
        for prefix in prefixes[1:]:
            self._longer[numbers[prefix[:-1]], symbols[prefix[-1]]] = numbers[prefix]
        matching = [
            [edge for edge, spelling in enumerate(spellings) if spelling and prefix.startswith(spelling)]
            for prefix in prefixes
        ]
        self._counts = np.array([len(found) for found in matching])
        self._firsts = np.cumsum(self._counts) - self._counts
        self._matching = np.array([edge for found in matching for edge in found])

    def _prefixes(self, words: Words) -> np.ndarray:
        symbols = self._symbols(words.codes)
        found = self._longer[0, symbols]
        places = np.flatnonzero(found)
        for offset in range(1, self._lengths.max()):
            longer = self._longer[found[places], symbols[places + offset]]
            places = places[longer > 0]
            found[places] = longer[longer > 0]
        return found

    def paths(self, words: Words, automaton: Automaton, tagged: np.ndarray | None = None) -> Paths:
        """The likely readings that the automaton accepts. `tagged` holds the tagger's scores of each character."""
        prefixes = self._prefixes(words)
        continued = None if tagged is None else np.concatenate([[0], np.cumsum(tagged[:, CONTINUE], dtype=float)])
        longest = int(words.lengths.max(initial=0))
        # A hypothesis is a column: word, state, previous step and latest edge; then spelling, prior and tagger costs.
        start = np.stack(
            [np.arange(len(words)), *(np.full(len(words), value) for value in (automaton.start, -1, CONTINUE))]
        )
        waiting: list[list[tuple[np.ndarray, np.ndarray]]] = [[] for _ in range(longest + 1)]
        waiting[0].append((start, np.zeros((3, len(words)))))
        steps, step_count, finished = [], 0, []
        for place, arrived in enumerate(waiting):
            if not arrived:
                continue
            ids, costs = (np.concatenate(part, axis=1) for part in zip(*arrived, strict=True))
            arrived.clear()
            kept = _within_beam(ids[0], costs.sum(axis=0), len(words))
            ids, costs = ids.take(kept, 1), costs.take(kept, 1)
            # Only the survivors' steps are recorded.
            steps.append(np.array([ids[2], place - self._lengths[ids[3]], ids[3]], np.int32))
            ids[2] = step_count + np.arange(len(kept))
            step_count += len(kept)
            is_done = words.lengths[ids[0]] == place
            finished.append((ids.compress(is_done, 1), costs.compress(is_done, 1)))
            (parents,) = (~is_done).nonzero()
            if not len(parents):
                continue

            matched = prefixes[words.starts[ids[0, parents]] + place]
            edges = self._matching[ranges(self._firsts[matched], self._counts[matched])]
            parents = np.repeat(parents, self._counts[matched])
            word, ends = ids[0, parents], place + self._lengths[edges]
            added = np.zeros((3, len(edges)))
            added[0] = self._costs[edges, (place == 0) + 2 * (ends == words.lengths[word])]
            if tagged is not None and continued is not None:
                first = words.starts[word] + place
                added[2] = continued[first + 1] - continued[first - place + ends] - tagged[first, self._labels[edges]]
            alive = np.flatnonzero((added[0] < np.inf) & (added[2] < _TAGGER_VETO))
            states = ids[1, parents]
            for letters in self._letters:
                moving = alive[letters[edges[alive]] > 0]
                if not len(moving):
                    break
                states[moving], cost = automaton.step(states[moving], letters[edges[moving]])
                added[1, moving] += cost
                alive = alive[added[1, alive] < np.inf]

            parents, edges, ends = parents[alive], edges[alive], ends[alive]
            ids = np.array([word[alive], states[alive], ids[2, parents], edges])
            costs = costs.take(parents, 1) + added.take(alive, 1)
            for end in range(place + 1, ends.max(initial=0) + 1):
                (here,) = (ends == end).nonzero()
                if len(here):
                    waiting[end].append((ids.take(here, 1), costs.take(here, 1)))

        ids, costs = (np.concatenate(part, axis=1) for part in zip(*finished, strict=True))
        states, last_costs = automaton.step(ids[1], np.full(ids.shape[1], BOUNDARY))
        costs[1] += last_costs
        kept = _within_beam(ids[0], costs.sum(axis=0), len(words))
        if automaton.is_lexicon:
            # Its last state names the word, so other ways to spell the same one can go.
            kept = kept[np.argsort(costs[:, kept].sum(axis=0), kind="stable")]
            kept = kept[np.unique(ids[0, kept] << 32 | states[kept], return_index=True)[1]]
        edges = _trace(np.concatenate(steps, axis=1), ids[2, kept], longest)
        return Paths(ids[0, kept], edges, states[kept], *-costs[:, kept])


def _within_beam(word: np.ndarray, cost: np.ndarray, words: int) -> np.ndarray:
    best = np.full(words, np.inf)
    np.minimum.at(best, word, cost)
    (kept,) = (cost < best[word] + _BEAM_COST).nonzero()
    counts = np.bincount(word[kept], minlength=1)
    if counts.max() <= _BEAM_WIDTH:
        return kept
    is_crowded = counts[word[kept]] > _BEAM_WIDTH
    crowd = kept[is_crowded]
    crowd = crowd[np.lexsort((cost[crowd], word[crowd]))]
    rank = np.arange(len(crowd)) - word[crowd].searchsorted(word[crowd])
    return np.concatenate([kept[~is_crowded], crowd[rank < _BEAM_WIDTH]])


def _trace(steps: np.ndarray, last: np.ndarray, longest: int) -> np.ndarray:
    """Follow each path's steps, which are columns of (previous step, place, edge), back to its start."""
    edges = np.full((len(last), longest), CONTINUE, np.int16)
    rows = np.arange(len(last))
    while len(rows):
        previous, places, taken = steps[:, last]
        goes_on = previous >= 0  # The first step only starts the word.
        rows, last = rows[goes_on], previous[goes_on]
        edges[rows, places[goes_on]] = taken[goes_on]
    return edges
