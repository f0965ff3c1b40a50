"""The extract stage: one source, in whatever format, to records."""

import logging
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from lexloom.corpus import readers
from lexloom.corpus.records import write_records
from lexloom.errors import LexloomError
from lexloom.files import plain_suffix, read_json

log = logging.getLogger(__name__)
_PROGRESS_LINES = 200_000


def extract(
    role: str,
    paths: Sequence[Path],
    targets: Sequence[Path],
    languages: Sequence[str],
    encoding: str,
    output: Path,
    workers: int = 1,
) -> None:
    """`languages` is empty for transliteration; `targets` is empty unless the source is line-aligned files."""
    paths, targets = _downloaded(paths), _downloaded(targets)
    if targets and len(paths) != len(targets):
        raise LexloomError(f"{len(paths)} source files from {paths[0]} on, but {len(targets)} target files")
    if targets:
        parts = (_read_sides(*sides, encoding, languages) for sides in zip(paths, targets, strict=True))
    else:
        parts = (_read(path, role, encoding, languages, workers) for path in paths)
    count = write_records(output, _with_progress(chain.from_iterable(parts)))
    # A whole dump may well have no articles, and the filter stops if no other source has text.
    if not count and not (role == "train" and _is_dump(paths[0])):
        raise LexloomError(f"{paths[0]} holds no text")
    log.info("%s lines from %s", f"{count:,}", paths[0] if len(paths) == 1 else f"{len(paths)} files")


def _downloaded(paths: Sequence[Path]) -> list[Path]:
    """A download is a folder that lists its files."""
    return [
        file
        for path in paths
        for file in ([path / name for name in read_json(path / "download.json")["files"]] if path.is_dir() else [path])
    ]


def _read_sides(source: Path, target: Path, encoding: str, languages: Sequence[str]) -> Iterator[list[str]]:
    if [plain_suffix(target)[1:], plain_suffix(source)[1:]] == list(languages):
        source, target = target, source
    return readers.read_aligned(source, target, encoding)


def _is_dump(path: Path) -> bool:
    return plain_suffix(path).partition("-")[0] == ".xml"  # Legacy shards end in .xml-p1p100.


def _read(path: Path, role: str, encoding: str, languages: Sequence[str], workers: int) -> Iterator[list[str]]:
    suffix = plain_suffix(path)
    if languages:
        return (readers.read_moses_zip if suffix == ".zip" else readers.read_pairs)(path, encoding, languages)
    if role == "words":
        return (["", word, str(count or 1)] for word, count in readers.read_word_counts(path, encoding))
    if _is_dump(path):
        from lexloom.corpus.wikipedia import read_dump

        return read_dump(path, workers)
    if suffix == ".conllu":
        return readers.read_conllu(path, encoding)
    if role in ("valid", "test"):
        return readers.read_romanized(path, encoding)
    if suffix in (".tsv", ".csv"):
        return (["", record[min(2, len(record) - 1)]] for record in readers.read_romanized(path, encoding))
    return readers.read_text(path, encoding)


def _with_progress(records: Iterator[list[str]]) -> Iterator[list[str]]:
    for count, record in enumerate(records, 1):
        if count % _PROGRESS_LINES == 0:
            log.info("%s lines so far", f"{count:,}")
        yield record
