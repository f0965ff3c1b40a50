"""BLEU and chrF, by sacrebleu."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sacrebleu.metrics import BLEU, CHRF

from lexloom.corpus.tokens import tokenize

_SENTENCE_BLEU = BLEU(effective_order=True)


def corpus_bleu(outputs: Sequence[str], references: Sequence[str]) -> float:
    return BLEU().corpus_score(outputs, [references]).score


def translation_scores(outputs: Sequence[str], references: Sequence[str]) -> tuple[dict[str, float], dict[str, str]]:
    """Each metric's value and signature. `bleu_tokenized` is what multi-bleu.perl gives on our tokens."""
    if len(outputs) != len(references):
        raise ValueError(f"{len(outputs)} outputs for {len(references)} references")
    tokenized = [
        [" ".join(tokenize(text.replace("<unk>", " UNK "))) for text in side] for side in (outputs, references)
    ]
    metrics: dict[str, Any] = {
        "bleu": (BLEU(), outputs, references),
        "chrf": (CHRF(), outputs, references),
        "bleu_tokenized": (BLEU(tokenize="none", smooth_method="none", force=True), *tokenized),
    }
    scores = {name: metric.corpus_score(found, [wanted]).score for name, (metric, found, wanted) in metrics.items()}
    return scores, {name: str(metric.get_signature()) for name, (metric, *_) in metrics.items()}


def sentence_counts(output: str, reference: str) -> list[int]:
    """Both lengths, then matched and total n-grams of each order. Summed over any lines, they give their BLEU."""
    score = _SENTENCE_BLEU.sentence_score(output, [reference])
    return [score.sys_len, score.ref_len, *score.counts, *score.totals]


def bleu_from_counts(counts: np.ndarray) -> float:
    length, reference_length, *grams = map(int, counts)
    return BLEU.compute_bleu(grams[:4], grams[4:], length, reference_length, smooth_method="exp").score
