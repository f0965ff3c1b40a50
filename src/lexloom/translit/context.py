"""Which words go together."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from lexloom.arrays import find

EDGE, UNKNOWN = 0, -1
"""In place of a word's state in the lexicon: punctuation or a line's end, and a word that the lexicon lacks."""
MAX_PAIRS = 350_000
_DISCOUNT = 0.8


def pair_keys(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return (first.astype(np.int64) + 1) << 32 | (second.astype(np.int64) + 1)


def build_pairs(keys: np.ndarray, counts: np.ndarray) -> dict[str, Any]:
    """From counted `pair_keys`: how much likelier each word is after another than anywhere, as a logarithm.

    A word's pair with `UNKNOWN` holds what is left for all that never followed it, and the others add to that.
    """
    firsts, first = np.unique(keys >> 32, return_inverse=True)
    second = np.unique(keys & 0xFFFFFFFF, return_inverse=True)[1]
    is_kept = (counts > 1) & (keys >> 32 > 0) & (keys & 0xFFFFFFFF > 0)
    is_kept[np.argsort(-counts * is_kept, kind="stable")[MAX_PAIRS:]] = False
    own = np.where(is_kept, counts - _DISCOUNT, 0)
    totals = np.bincount(first, counts)
    left = totals - np.bincount(first, own)
    gains = np.log1p(own / left[first] / (np.bincount(second, counts)[second] / counts.sum()))
    stored = np.concatenate([keys[is_kept], firsts[left < totals] << 32])
    values = np.concatenate([gains[is_kept], np.log(left / totals)[left < totals]])
    order = np.argsort(stored)
    return {
        "first": np.diff(stored[order] >> 32, prepend=0).astype(np.int32),
        "second": (stored[order] & 0xFFFFFFFF).astype(np.int32),
        "value": (np.round(values[order] * 8) / 8).astype(np.float16),
    }


class WordPairs:
    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self._keys = np.cumsum(arrays["first"], dtype=np.int64) << 32 | arrays["second"]
        self._values = arrays["value"]

    def fit(self, before: np.ndarray, word: np.ndarray, after: np.ndarray) -> np.ndarray:
        """How well each word fits between two others. Only differences between readings of one word mean anything."""
        rest = find(self._keys, self._values, pair_keys(word, np.full(len(word), UNKNOWN)))
        left, right = (find(self._keys, self._values, pair_keys(*pair)) for pair in ((before, word), (word, after)))
        return np.where(word != UNKNOWN, left + np.where(after != UNKNOWN, right + rest, 0), 0)
