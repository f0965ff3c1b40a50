"""Levenshtein distance, and character and word error rates."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein


def line_counts(output: str, references: Sequence[str]) -> list[int]:
    """For each reference: character edits, characters, word edits, words."""
    words = output.split()
    return [
        count
        for reference in references
        for found, wanted in ((output, reference), (words, reference.split()))
        for count in (Levenshtein.distance(found, wanted), len(wanted))
    ]


def cer_from_counts(counts: np.ndarray) -> float:
    """In percent, from summed `line_counts`: the mean of the rate against each reference."""
    return float(100 * np.mean(counts[0::4] / np.maximum(1, counts[1::4])))


def edit_scores(lines: Sequence[Sequence[int]]) -> dict[str, float]:
    counts = np.sum(lines, axis=0)
    return {
        "cer": cer_from_counts(counts),
        "wer": cer_from_counts(np.roll(counts, -2)),
        "edits": float(counts[0::4].mean()),
        "characters": float(counts[1::4].mean()),
    }
