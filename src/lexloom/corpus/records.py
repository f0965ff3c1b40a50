"""The form of all text between stages: one record a line, its document and then its texts, split by tabs."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from lexloom.files import replacing

_BREAKS = re.compile("[\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")


def clean(text: str) -> str:
    """One line of NFC text that no reader would split."""
    if not text.isprintable():
        text = _BREAKS.sub(" ", text).replace("\ufeff", "")
    return unicodedata.normalize("NFC", text.strip())


def write_records(path: Path, records: Iterable[Sequence[str]]) -> int:
    count = 0
    with replacing(path) as temporary, temporary.open("w", encoding="utf-8", newline="\n") as stream:
        for record in records:
            stream.write("\t".join(record) + "\n")
            count += 1
    return count


def read_records(*paths: Path) -> Iterator[list[str]]:
    for path in paths:
        with path.open(encoding="utf-8", newline="\n") as stream:
            for line in stream:
                yield line[:-1].split("\t")


def held_out_sets(folder: Path) -> dict[str, Path]:
    """The validation set and then the test sets in a stage's folder, by name."""
    tests = {path.stem.removeprefix("test."): path for path in sorted(folder.glob("test.*.tsv"))}
    return {"valid": folder / "valid.tsv", **tests}
