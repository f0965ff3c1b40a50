"""Index arithmetic that both branches need."""

import numpy as np


def ranges(starts: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Concatenated `arange(start, start + count)`."""
    return (starts - counts.cumsum() + counts).repeat(counts) + np.arange(counts.sum())


def find(keys: np.ndarray, values: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The value of each wanted key among the sorted ones, or 0."""
    if not len(keys):
        return np.zeros(wanted.shape)
    places = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    return np.where(keys[places] == wanted, values[places], 0).astype(float)
