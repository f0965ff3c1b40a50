import random

import numpy as np
import pytest
from support.projects import SAMPLE

from lexloom.scoring.bleu import bleu_from_counts, sentence_counts, translation_scores
from lexloom.scoring.edits import edit_scores, line_counts
from lexloom.scoring.significance import interval, paired_p_value, resample

REFERENCES = [line.split("\t")[1] for line in (SAMPLE / "ru-vi.tsv").read_text("utf-8").splitlines()[1:200]]


def damaged(rate, seed=0):
    draw = random.Random(seed)
    return [" ".join(word for word in line.split() if draw.random() > rate) for line in REFERENCES]


def counts(outputs):
    return np.array([sentence_counts(*pair) for pair in zip(outputs, REFERENCES, strict=True)])


def test_error_rates_sum_over_lines_and_average_over_references():
    lines = [line_counts("kitten sat", ["sitting sat", "kitten sat"]), line_counts("a", ["a", "b"])]
    assert edit_scores(lines) == pytest.approx(
        {"cer": 50 * (3 / 12 + 1 / 11), "wer": 100 / 3, "edits": 2, "characters": 11.5}
    )


def test_sentence_counts_give_sacrebleus_score():
    scores, signatures = translation_scores(damaged(0.2), REFERENCES)
    assert bleu_from_counts(counts(damaged(0.2)).sum(axis=0)) == pytest.approx(scores["bleu"])
    assert "tok:13a" in signatures["bleu"] and "tok:none|smooth:none" in signatures["bleu_tokenized"]
    with pytest.raises(ValueError, match="outputs for"):
        translation_scores(REFERENCES[1:], REFERENCES)


def test_only_a_real_difference_is_significant():
    good, alike, bad = (resample(counts(damaged(*how)), bleu_from_counts) for how in ((0.1, 0), (0.1, 1), (0.3, 0)))
    assert paired_p_value(good, good) == 1
    assert paired_p_value(good, alike) > 0.05 > paired_p_value(good, bad)
    low, high = interval(good)
    assert low < bleu_from_counts(counts(damaged(0.1)).sum(axis=0)) < high
