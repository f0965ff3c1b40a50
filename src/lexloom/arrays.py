"""Index arithmetic that both branches need."""

import numpy as np


def ranges(starts: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Concatenated `arange(start, start + count)`."""
    return np.repeat(starts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
