"""The segment stage: learn merges and vocabularies from the training set, and write it as arrays."""

import logging
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from lexloom.corpus.records import read_records
from lexloom.corpus.tokens import main_script, tokenize
from lexloom.errors import LexloomError
from lexloom.files import write_json
from lexloom.translate.annotate import read_annotations
from lexloom.translate.placeholders import (
    MAX_PLACEHOLDERS,
    PLACEHOLDER,
    find_spans,
    mask_source,
    mask_target,
    placeholder,
)
from lexloom.translate.segmenter import COLUMNS, SPECIALS, Segmenter
from lexloom.translate.subwords import Merges, learn_merges
from lexloom.translate.words import Word, mark_joins, normalize, plain_words

log = logging.getLogger(__name__)
MAX_TRAINING_UNITS = 400


def segment(sets: Path, annotations: Sequence[Path], settings: Mapping[str, Any], output: Path) -> None:
    train = sets / "train.tsv"
    script = main_script(record[1] for record in islice(read_records(train), 20_000))

    def examples() -> Iterator[tuple[list[Word], list[str]]]:
        return _examples(train, annotations, script if settings["placeholders"] else None)

    sources, targets = Counter[str](), Counter[str]()
    for words, tokens in examples():
        sources.update(word.lemma if settings["unit"] == "lemma" else word.text for word in words)
        targets.update(tokens)
    description = {
        "unit": settings["unit"],
        "annotated": settings["annotated"],
        "placeholders": settings["placeholders"],
        "script": script,
        "source_merges": _merges(sources, settings["source_merges"]),
        "target_merges": _merges(targets, settings["target_merges"]),
    }
    segmenter = Segmenter(description)

    columns = {name: _Column() for name in (*COLUMNS, "target")}
    lengths = []
    for words, tokens in examples():
        units, pieces = segmenter.source(words), segmenter.target(tokens)
        if 0 < len(units) <= MAX_TRAINING_UNITS and 0 < len(pieces) <= MAX_TRAINING_UNITS:
            for column, values in zip(columns.values(), [*zip(*units, strict=True), pieces], strict=True):
                column.extend(values)
            lengths.append((len(units), len(pieces)))
    if not lengths:
        raise LexloomError(f"every training pair is empty or longer than {MAX_TRAINING_UNITS} units")
    reserved = [placeholder(index) for index in range(MAX_PLACEHOLDERS)] if settings["placeholders"] else []
    vocabularies, ids = {}, {}
    for name, column in columns.items():
        extra = reserved if name in ("piece", "target") else []
        vocabularies[name], ids[name] = column.finish(extra, settings["max_vocabulary"])
    _check_unknown(sets, segmenter, vocabularies["target"], settings["max_unknown"])

    output.mkdir(parents=True, exist_ok=True)
    np.save(output / "source.npy", np.stack([ids[name] for name in COLUMNS], axis=1))
    np.save(output / "target.npy", ids["target"])
    np.save(output / "lengths.npy", np.array(lengths, np.int32))
    write_json(output / "segmenter.json", description)
    write_json(output / "vocabularies.json", vocabularies)
    log.info(
        "%d pairs; %d source pieces, %d target pieces",
        len(lengths),
        *(len(vocabularies[n]) for n in ("piece", "target")),
    )


def _examples(pairs: Path, annotations: Sequence[Path], script: str | None) -> Iterator[tuple[list[Word], list[str]]]:
    annotated = read_annotations(annotations)
    for _, source, target in read_records(pairs):
        source, target = normalize(source), normalize(target)
        words = next(annotated) if annotations else plain_words(source)
        spans, tokens = mask_target(target, source, find_spans(source, script) if script else [])
        yield mask_source(words, source, spans) if spans else words, tokens


def _merges(counts: Counter[str], merges: int) -> Merges | None:
    words = {word: count for word, count in counts.items() if not PLACEHOLDER.fullmatch(word)}
    return learn_merges(words, merges) if merges else None


class _Column:
    """Numbers values as they come, so that the corpus is never held as strings."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.values = array("i")

    def extend(self, values: Iterable[str]) -> None:
        self.values.extend([self.numbers.setdefault(value, len(self.numbers)) for value in values])

    def finish(self, reserved: Sequence[str], limit: int) -> tuple[list[str], np.ndarray]:
        """The vocabulary, commonest first, and the values as its ids."""
        values, names = np.frombuffer(self.values, np.int32), list(self.numbers)
        commonest = [names[number] for number in np.argsort(-np.bincount(values), kind="stable")[:limit]]
        ids = {name: index for index, name in enumerate(dict.fromkeys([*SPECIALS, *reserved, *commonest]))}
        return list(ids), np.array([ids.get(name, 0) for name in names], np.int32)[values]


def _check_unknown(sets: Path, segmenter: Segmenter, target_vocabulary: Sequence[str], limit: float) -> None:
    """Training is wasted if the validation set is in other languages."""
    valid = list(read_records(sets / "valid.tsv"))
    characters = {character for record in read_records(sets / "train.tsv") for character in record[1].lower()}
    sources = [set(token.lower()) <= characters for record in valid for token in tokenize(normalize(record[1]))]
    pieces = set(target_vocabulary)
    targets = [piece in pieces for record in valid for piece in segmenter.target(mark_joins(normalize(record[2])))]
    for side, known in (("source", sources), ("target", targets)):
        if (share := known.count(False) / max(1, len(known))) > limit:
            raise LexloomError(
                f"{share:.0%} of the validation set's {side} tokens are unknown to the training set, above "
                f"`max_unknown`; are both in the same languages, in the same order?"
            )
