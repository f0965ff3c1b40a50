"""Fitting the weights that combine tagger, lexicon and spelling, on validation text."""

import re
from collections.abc import Sequence

import numpy as np
import torch

from lexloom.translit.align import mark_joinable
from lexloom.translit.candidates import DEFAULT_WEIGHTS
from lexloom.translit.combined import CombinedDecoder
from lexloom.translit.rules import Rules, from_codes
from lexloom.translit.sampler import Sampler
from lexloom.translit.windows import ForeignWords

_CHARACTERS = 400_000
_MAX_ROUNDS = 6
_CHARACTERS_PER_FOREIGN_WORD = 900
_PULL_TO_DEFAULTS = 2.0


def fit_weights(decoder: CombinedDecoder, lines: Sequence[str], rules: Rules, foreign: np.ndarray) -> dict[str, float]:
    """Maximize the probability of the right readings, which also calibrates the probabilities that users see."""
    random, sampler, mixer = np.random.default_rng(0), Sampler(rules), ForeignWords(foreign, rules)
    # Foreign words are mixed in at a set rate, so that the weights do not follow one text's taste for them.
    lines = [line for line in lines if not re.search("[A-Za-z]", line)] or lines
    size = sum(map(len, lines))
    lines = lines[: max(1, len(lines) * _CHARACTERS // size)]
    encoded = mark_joinable(rules, "\n".join(lines) + "\n")
    evidence, groups, is_right, seen = [], [], [], 0
    for _ in range(min(_MAX_ROUNDS, max(1, _CHARACTERS // size))):
        pieces = np.split(encoded, np.flatnonzero(encoded == ord("\n"))[:-1] + 1)
        if len(foreign):
            pieces = [
                np.append(mixer.insert(ids[:-1], random), ids[-1:])
                if random.random() * _CHARACTERS_PER_FOREIGN_WORD < len(ids)
                else ids
                for ids in pieces
            ]
        writer_of = np.repeat(np.arange(len(pieces)), [len(ids) for ids in pieces])
        writers, joins = sampler.writers(len(pieces), random), sampler.joins(writer_of, random)
        spelled = sampler.spell(np.concatenate(pieces), writers, random, writer_of, joins)
        native = sampler.native(spelled)
        spans = decoder.finder.find(from_codes(spelled.codes))
        typed = spans.words()
        chosen, candidates, texts = decoder.open_candidates(spans, typed, decoder.look_up(typed))
        wanted = ["".join(native[spans.starts[index] : spans.ends[index]]).lower() for index in chosen]
        is_right += [text.lower() == wanted[word] for word, text in zip(candidates.word, texts, strict=True)]
        evidence.append(candidates.evidence)
        groups.append(candidates.word + seen)
        seen += len(chosen)
    if not any(is_right):
        return DEFAULT_WEIGHTS
    return _maximize(np.concatenate(evidence), np.concatenate(groups), np.array(is_right))


def _maximize(evidence: np.ndarray, groups: np.ndarray, is_right: np.ndarray) -> dict[str, float]:
    is_usable = np.isin(groups, groups[is_right])
    features, right = torch.from_numpy(evidence[is_usable]), torch.from_numpy(is_right[is_usable])
    group = torch.from_numpy(np.unique(groups[is_usable], return_inverse=True)[1])
    defaults = torch.tensor(list(DEFAULT_WEIGHTS.values()), dtype=torch.float64)
    weights = defaults.clone().requires_grad_()
    optimizer = torch.optim.LBFGS([weights], max_iter=100, line_search_fn="strong_wolfe")

    def log_totals(scores: torch.Tensor, of: torch.Tensor) -> torch.Tensor:
        tops = scores.new_zeros(int(of.max()) + 1).scatter_reduce(0, of, scores.detach(), "amax", include_self=False)
        return torch.zeros_like(tops).index_add(0, of, (scores - tops[of]).exp()).log() + tops

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        scores = features @ weights
        misfit = (log_totals(scores, group) - log_totals(scores[right], group[right])).sum()
        total = misfit + _PULL_TO_DEFAULTS * (weights - defaults).square().sum()
        total.backward()
        return total

    optimizer.step(loss)
    return {name: round(weight, 4) for name, weight in zip(DEFAULT_WEIGHTS, weights.tolist(), strict=True)}
