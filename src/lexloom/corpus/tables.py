"""Tables as people save them: any common separator, with or without a header, under a title or not."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from lexloom.corpus.records import clean
from lexloom.errors import LexloomError
from lexloom.files import MAX_LINE, plain_suffix, read_lines

SEPARATORS = "\t;,|"
HEAD_LINES = 50
Row = tuple[int, list[str]]

csv.field_size_limit(MAX_LINE)
_SPREADSHEET_QUOTED = re.compile(r'"(?=.*"".)(?:[^"]|"")*"')


def split_rows(head: Sequence[str], rest: Iterable[str], separator: str, name: object) -> Iterator[Row]:
    """Each row that is not empty, with its line number."""
    lines = chain(head, rest)
    quoted = [line.startswith('"') for line in head if "\t" in line.strip()]
    if separator == "\t" and not (len(quoted) > 1 and all(quoted)):
        # Corpora hold bare quotation marks, so unless every row is quoted, only a spreadsheet's quoting is undone.
        for number, line in enumerate(lines, 1):
            if line.strip():
                cells = map(clean, line.split("\t"))
                yield number, [c[1:-1].replace('""', '"') if _SPREADSHEET_QUOTED.fullmatch(c) else c for c in cells]
        return
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    start = 1
    try:
        for row in reader:
            if any(tidy := [clean(cell) for cell in row]):
                yield start, tidy
            start = reader.line_num + 1
    except csv.Error as error:
        raise LexloomError(f"{name}, line {start}: a quoted cell is broken ({error})") from None


def column_name(cell: str) -> str:
    return clean(cell).strip('"').strip().casefold()


def find_header(head: Sequence[str], is_header: Callable[[list[str]], bool]) -> tuple[int, str] | None:
    """The index and separator of the first line whose column names pass the test."""
    for index, line in enumerate(head):
        for separator in SEPARATORS:
            if is_header([column_name(cell) for cell in line.split(separator)]):
                return index, separator
    return None


def common_separator(head: Sequence[str], path: Path) -> str | None:
    """Without a header: the tab if most lines have one, or in a CSV file whatever splits them most evenly."""
    lines = [line for line in head if line.strip()]
    if 2 * sum("\t" in line.strip() for line in lines) > len(lines):
        return "\t"
    if plain_suffix(path) not in (".csv", ".tsv"):
        return None
    evenness = {}
    for separator in SEPARATORS[1:]:
        widths = Counter(len(row) for row in csv.reader(lines, delimiter=separator))
        evenness[separator] = max((count for width, count in widths.items() if width > 1), default=0)
    best = max(evenness, key=evenness.__getitem__)
    return best if evenness[best] > 0.9 * len(lines) and (plain_suffix(path) == ".csv" or best == ";") else None


def read_table(
    path: Path, encoding: str, is_header: Callable[[list[str]], bool], strict: bool = True
) -> tuple[list[str] | None, Iterator[Row]]:
    """The column names, if there are any, and the rows. A file with no separator has rows of one cell."""
    lines = read_lines(path, encoding, strict)
    head = list(islice(lines, HEAD_LINES))
    if found := find_header(head, is_header):
        index, separator = found
        rows = split_rows(["\n"] * index + head[index:], lines, separator, path)
        return [column_name(cell) for cell in next(rows)[1]], rows
    if common := common_separator(head, path):
        return None, split_rows(head, lines, common, path)
    return None, ((number, [text]) for number, line in enumerate(chain(head, lines), 1) if (text := clean(line)))
