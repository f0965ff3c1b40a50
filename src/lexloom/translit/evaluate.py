"""The evaluate stage of transliteration."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from lexloom.corpus.records import held_out_sets, read_records
from lexloom.scoring.edits import edit_scores, line_counts
from lexloom.scoring.evaluation import Evaluation, read_outputs
from lexloom.translit.transliterator import Reading, Transliterator

_LATIN_WORD = re.compile("[A-Za-z]{2,}")


def evaluate_transliterator(
    sets: Path, model: Path | None, outputs: Mapping[str, Path], lowercase: Collection[str], folder: Path
) -> None:
    """Score a model on every held-out set, or else the given output files."""
    transliterator = Transliterator.load(model) if model else None
    evaluation = Evaluation(folder)
    for name, path in held_out_sets(sets).items():
        if not transliterator and name not in outputs:
            continue
        records = list(read_records(path))
        typed = [record[1] for record in records]
        readings = transliterator.read(typed, 3) if transliterator and transliterator.has_alternatives else []
        if not transliterator:
            found = read_outputs(outputs[name], len(records))
        else:
            found = [reading.text for reading in readings] or transliterator.transliterate(typed)
        fold = str.lower if name in lowercase else str
        references = [[fold(text) for text in record[2:]] for record in records]
        found = [fold(text) for text in found]
        lines: list[dict[str, Any]] = [
            {
                "document": record[0],
                "input": record[1],
                "references": wanted,
                "output": output,
                "counts": line_counts(output, wanted),
            }
            for record, wanted, output in zip(records, references, found, strict=True)
        ]
        scores = edit_scores([line["counts"] for line in lines]) | _latin_kept(found, references)
        if readings:
            scores |= _calibration(readings, typed, [wanted[0] for wanted in references])
        signature = f"case:{'lower' if name in lowercase else 'kept'}|nrefs:{len(references[0])}"
        evaluation.add(name, lines, scores, {"cer": signature, "wer": signature})
    evaluation.finish()


def _latin_kept(outputs: Sequence[str], references: Sequence[Sequence[str]]) -> dict[str, float]:
    """The percentage of the first reference's Latin words that the output has too."""
    kept = total = 0
    for output, wanted in zip(outputs, references, strict=True):
        latin = Counter(_LATIN_WORD.findall(wanted[0]))
        kept += (latin & Counter(_LATIN_WORD.findall(output))).total()
        total += latin.total()
    return {"latin_kept": 100 * kept / total} if total else {}


def _calibration(readings: Sequence[Reading], typed: Sequence[str], references: Sequence[str]) -> dict[str, float]:
    """Expected calibration error of the first candidates in ten bins, and how often one of three is right.

    A candidate is right if the reference has it in the same space-delimited token, whatever the case.
    """
    confidence, is_right, in_three = [], [], []
    for line, reference, (_, words) in zip(typed, references, readings, strict=True):
        starts, tokens = [found.start() for found in re.finditer(r"\S+", line)], reference.lower().split()
        for word in words if len(starts) == len(tokens) else ():
            token = tokens[bisect(starts, word.start) - 1]
            hits = [_stands_in(token, candidate.text.lower()) for candidate in word.candidates]
            confidence.append(word.candidates[0].probability)
            is_right.append(hits[0])
            in_three.append(any(hits))
    if not confidence:
        return {}
    gaps = np.bincount(np.minimum(np.multiply(confidence, 10).astype(int), 9), np.subtract(confidence, is_right))
    return {
        "calibration_error": float(100 * np.abs(gaps).sum() / len(confidence)),
        "top3": float(100 * np.mean(in_three)),
    }


def _stands_in(token: str, word: str) -> bool:
    """Whether the token holds the word with no letter beside it."""
    parts = token.split(word) if word else []
    return any(not (before[-1:].isalpha() or after[:1].isalpha()) for before, after in pairwise(parts))
