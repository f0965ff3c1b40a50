"""JSON Lines exports. New keys are spliced into the text, so that numbers and escapes stay as they were written."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from lexloom.errors import LexloomError, unknown
from lexloom.exports.records import Export, Record, broken
from lexloom.files import is_decoded, not_decoded

_DECODER = json.JSONDecoder(parse_int=lambda digits: 0)  # Numbers are never used, and huge ones would be refused.
_PUNCTUATION = re.compile(r"\s*[{:,]\s*")
_RECORDS_TO_FIND_THE_KEY = 100_000


def open_json_lines(lines: Iterator[str], name: str, field: str, suffixes: Sequence[str], keep_broken: bool) -> Export:
    """A record whose key is missing or holds no text is copied, but some record must have the key."""
    key = field.rpartition(".")[2]

    def format_fields(values: Mapping[str, Any]) -> str:
        members = json.dumps({f"{key}_{suffix}": value for suffix, value in values.items()}, ensure_ascii=False)
        return ", " + members[1:-1].encode(errors="backslashreplace").decode()  # Cut tweets hold half an emoji.

    def records() -> Iterator[Record]:
        first, has_field = None, False
        for number, line in enumerate(lines, 1):
            try:
                record = _parse(line)
            except (ValueError, RecursionError) as error:
                broken(name, number, str(error) if isinstance(error, ValueError) else "nested too deeply", keep_broken)
                record = {}
            first = first or record
            path, holder = _locate(record, field)
            if holder is not None and (taken := {f"{key}_{suffix}" for suffix in suffixes} & set(holder)):
                raise LexloomError(f"{name}, line {number}: it already has a key '{taken.pop()}'")
            if holder is not None and isinstance(holder[path[-1]], str):
                has_field, end = True, _end_of_value(line, path)
                yield Record(line[:end], holder[path[-1]], line[end:])
            else:
                has_field |= holder is not None and holder[path[-1]] is None
                yield Record(line)
            if number == _RECORDS_TO_FIND_THE_KEY and not has_field:
                break
        if first and not has_field:
            raise LexloomError(f"{name}: no record has text there: {unknown('key', field, _text_keys(first))}")

    return Export(records(), format_fields)


def _parse(line: str) -> dict[str, Any]:
    if not is_decoded(line):
        raise ValueError(not_decoded("utf-8"))
    try:
        record = _DECODER.decode(line) if line.strip() else {}
    except json.JSONDecodeError as error:
        raise ValueError(f"not one JSON object on a line ({error.msg}, column {error.colno})") from None
    if not isinstance(record, dict):
        raise ValueError("not a JSON object")
    return record


def _locate(record: Any, field: str) -> tuple[list[str], dict[str, Any] | None]:
    """The keys that lead to the field, and the object that holds it. A key may itself hold dots."""
    if not isinstance(record, dict):
        return [], None
    if field in record:
        return [field], record
    for dot in re.finditer(r"\.", field):
        path, holder = _locate(record.get(field[: dot.start()]), field[dot.end() :])
        if holder is not None:
            return [field[: dot.start()], *path], holder
    return [], None


def _end_of_value(line: str, path: Sequence[str]) -> int:
    start = end = 0
    for wanted in path:
        place = start
        while gap := _PUNCTUATION.match(line, place):
            key, place = _DECODER.raw_decode(line, gap.end())
            value_start = _PUNCTUATION.match(line, place).end()  # type: ignore[union-attr]
            place = _DECODER.raw_decode(line, value_start)[1]
            if key == wanted:  # Of a key given twice, the last one counts.
                start, end = value_start, place
    return end


def _text_keys(record: Mapping[str, Any]) -> Iterator[str]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from (f"{key}.{inner}" for inner in _text_keys(value))
        elif isinstance(value, str):
            yield key
