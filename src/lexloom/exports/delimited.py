"""CSV and TSV exports. The `csv` module would requote every cell, and cannot go on after a broken record."""

import json
import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from lexloom.corpus.tables import HEAD_LINES, SEPARATORS, column_name
from lexloom.errors import LexloomError, unknown
from lexloom.exports.records import Export, Record, broken
from lexloom.files import is_decoded, not_decoded, plain_suffix

MAX_QUOTED_LINES = 5000
_QUOTED_BODY = re.compile(r'(?:[^"]++|"")*+')
_QUOTED = re.compile(rf' *"({_QUOTED_BODY.pattern})" *')
_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
_NUMBER = re.compile(r"[+-]?[\d.,]*")


class _Lines:
    """Lines that can be read ahead and given back."""

    def __init__(self, lines: Iterator[str]) -> None:
        self.lines, self.ahead = lines, deque[str]()

    def take(self) -> str:
        return self.ahead.popleft() if self.ahead else next(self.lines, "")

    def give_back(self, lines: Sequence[str]) -> None:
        self.ahead.extendleft(reversed(lines))


def open_delimited(
    lines: Iterator[str], name: str, field: str, suffixes: Sequence[str], keep_broken: bool, headers: list[list[str]]
) -> Export:
    """`headers` holds the earlier files' column names: files of one run must agree, and the header is written once."""
    head = list(islice(lines, HEAD_LINES))
    place, separator, cells = _find_header(head, name, field)
    names = [_unquoted(cell).strip() for cell in cells]
    matches = [i for i, found in enumerate(names) if found == field]
    matches = matches or [i for i, found in enumerate(names) if column_name(found) == column_name(field)]
    if len(matches) > 1:
        raise LexloomError(f"{name}, line {place + 1}: {len(matches)} columns are named '{field}'")
    column = matches[0]
    added = {suffix: f"{names[column]}_{suffix}" for suffix in suffixes}
    if taken := set(added.values()) & set(names):
        raise LexloomError(f"{name}, line {place + 1}: it already has a column '{taken.pop()}'")
    headers.append([separator, *names])
    if headers[-1] != headers[0]:
        raise LexloomError(f"{name}, line {place + 1}: its columns differ from the first file's; convert it by itself")

    def format_fields(values: Mapping[str, Any]) -> str:
        return "".join(separator + _cell(value, separator) for value in values.values())

    def records() -> Iterator[Record]:
        if len(headers) == 1:
            before, _, after = _cut(cells, column, separator, head[place][len(head[place].rstrip("\r\n")) :])
            yield Record("".join([*head[:place], before, format_fields(added), after]))
        rest = _Lines(lines)
        rest.give_back(head[place + 1 :])
        yield from _rows(rest, place + 2, separator, len(cells), column, name, keep_broken)

    return Export(records(), format_fields)


def _rows(
    lines: _Lines, number: int, separator: str, width: int, column: int, name: str, keep: bool
) -> Iterator[Record]:
    while line := lines.take():
        taken = [line]
        cells = _split(taken, lines, separator)
        # In a TSV file a quotation mark is often just text.
        if separator == "\t" and line.count("\t") == width - 1:
            is_bare = all(other.count("\t") == width - 1 or not other.strip() for other in taken)
            if cells is None or len(cells) != width or (len(taken) > 1 and is_bare):
                lines.give_back(taken[1:])
                taken, cells = [line], line.rstrip("\r\n").split("\t")
        if not line.strip() or (len(taken) == 1 and not line.strip(f"{separator} \r\n") and len(cells or ()) != width):
            yield Record(line)
        elif cells is not None and len(cells) == width and all(map(is_decoded, taken)):
            yield _cut(cells, column, separator, taken[-1][len(taken[-1].rstrip("\r\n")) :])
        else:
            if not all(map(is_decoded, taken)):
                cause = not_decoded("utf-8")
            elif cells is None or len(cells) == width:
                cause = "a quoted cell is not closed where it should be"
            else:
                cause = f"found {len(cells)} columns, but the header has {width}"
            broken(name, number, cause, keep)
            if cells is None:
                lines.give_back(taken[1:])
                taken = [line]
            yield Record("".join(taken))
        number += len(taken)


def _split(taken: list[str], lines: _Lines, separator: str) -> list[str] | None:
    """The raw cells of the record that starts in `taken`, which gains any further lines. None if a quote is broken."""
    line = taken[0]
    if '"' not in line:
        return line.rstrip("\r\n").split(separator)
    cells, start = [], 0
    while True:
        parts, end = [], start
        while line.startswith(" ", end):
            end += 1
        is_quoted = line.startswith('"', end)
        if is_quoted:
            end += 1
            while (end := _QUOTED_BODY.match(line, end).end()) == len(line):  # type: ignore[union-attr]
                parts.append(line[start:])
                if len(taken) > MAX_QUOTED_LINES or not (line := lines.take()):
                    return None
                taken.append(line)
                start = end = 0
        stop = line.find(separator, end)
        tail = line[end:stop] if stop >= 0 else line[end:].rstrip("\r\n")
        if is_quoted and tail.rstrip(" ") != '"':
            return None
        cells.append("".join([*parts, line[start:end], tail]))
        if stop < 0:
            return cells
        start = stop + 1


def _find_header(head: Sequence[str], name: str, field: str) -> tuple[int, str, list[str]]:
    """The first line that names the field among other columns, or else the first that names it alone."""
    if head and not is_decoded(head[0]):
        raise LexloomError(f"{name}, line 1: {not_decoded('utf-8')}")
    found, seen = [], []
    for place, line in enumerate(head):
        for separator in SEPARATORS:
            cells = _split([line], _Lines(iter(())), separator) or []
            names = [column_name(cell) for cell in cells]
            seen.append((-sum(map(bool, names)), place, names))
            if column_name(field) in names:
                is_title = sum(map(bool, names)) == 1 or sum(bool(above.strip()) for above in head[:place]) > 8
                found.append((is_title, place, -len(cells), separator, cells))
    if not found:
        names = min((entry for entry in seen if entry[1] < 5), default=(0, 0, []))[2]
        raise LexloomError(f"{name}: {unknown('column', field, names)} Its columns: {', '.join(names[:30])}")
    _, place, _, separator, cells = min(found)
    if len(cells) == 1:
        unquoted = _QUOTED.sub("", "".join(head))
        preferred = "\t,;" if plain_suffix(name) == ".tsv" else ",;\t"
        separator = next((other for other in preferred if other not in unquoted), "\t")
    return place, separator, cells


def _cut(cells: Sequence[str], column: int, separator: str, line_end: str) -> Record:
    after = "".join(separator + cell for cell in cells[column + 1 :]) + line_end
    return Record(separator.join(cells[: column + 1]), _unquoted(cells[column]), after)


def _unquoted(cell: str) -> str:
    return quoted[1].replace('""', '"') if '"' in cell and (quoted := _QUOTED.fullmatch(cell)) else cell


def as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    return "'" + cell if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def _cell(value: Any, separator: str) -> str:
    text = as_text(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
    # Any separator is quoted in a CSV file, since a spreadsheet in another locale splits on another one.
    needs_quotes = re.search(r'[\t\r\n]|^ *"' if separator == "\t" else r'[,;|\t\r\n"]', text)
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text
