"""Confidence intervals and paired tests, by resampling lines."""

from collections.abc import Callable

import numpy as np

RESAMPLES = 1000
Metric = Callable[[np.ndarray], float]
"""A corpus score from counts that are summed over lines."""


def resample(counts: np.ndarray, metric: Metric) -> np.ndarray:
    """The score of each resample. Any two systems get the same resamples of a set, which pairs them."""
    random, lines = np.random.default_rng(0), len(counts)
    draws = (np.bincount(random.integers(lines, size=lines), minlength=lines) for _ in range(RESAMPLES))
    return np.array([metric(times @ counts) for times in draws])


def interval(scores: np.ndarray) -> tuple[float, float]:
    """The central 95% of resampled scores."""
    low, high = np.percentile(scores, [2.5, 97.5])
    return float(low), float(high)


def paired_p_value(first: np.ndarray, second: np.ndarray) -> float:
    """Two-sided, from resampled scores. Ties count against a difference, so identical systems get 1."""
    rarer = min(np.sum(first <= second), np.sum(first >= second))
    return min(1.0, float(2 * (rarer + 1) / (len(first) + 1)))
