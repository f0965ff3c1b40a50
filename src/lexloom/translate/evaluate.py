"""The evaluate stage of translation."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from lexloom.corpus.records import held_out_sets, read_records
from lexloom.corpus.tokens import main_script, tokenize
from lexloom.scoring.bleu import sentence_counts, translation_scores
from lexloom.scoring.evaluation import Evaluation, read_outputs
from lexloom.translate.placeholders import find_spans
from lexloom.translate.translator import Translator

RARE_COUNT = 2
"""A source word is rare if the training set holds it at most this often."""


def evaluate_translator(
    sets: Path, model: Path | None, outputs: Mapping[str, Path], folder: Path, threads: int = 1
) -> None:
    """Score a model on every held-out set, or else the given output files."""
    translator = Translator.load(model, threads) if model else None
    counts = Counter(token for record in read_records(sets / "train.tsv") for token in tokenize(record[1].lower()))
    script = main_script(record[1] for record in islice(read_records(sets / "train.tsv"), 20_000))
    evaluation = Evaluation(folder)
    for name, path in held_out_sets(sets).items():
        if not translator and name not in outputs:
            continue
        documents, sources, references = zip(*read_records(path), strict=True)
        found = translator.translate(sources) if translator else read_outputs(outputs[name], len(sources))
        lines = [
            {
                "document": document,
                "input": source,
                "references": [reference],
                "output": output,
                "counts": sentence_counts(output, reference),
                "rare": any(counts[token] <= RARE_COUNT for token in tokenize(source.lower()) if token.isalpha()),
            }
            for document, source, reference, output in zip(documents, sources, references, found, strict=True)
        ]
        scores, signatures = translation_scores(found, references)
        copied = [
            source[start:end] in output
            for source, output in zip(sources, found, strict=True)
            for start, end in find_spans(source, script)
        ]
        evaluation.add(
            name, lines, scores | ({"copied": 100 * sum(copied) / len(copied)} if copied else {}), signatures
        )
    evaluation.finish()
