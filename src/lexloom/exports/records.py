"""A record of an export, cut where new fields go."""

import logging
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from lexloom.errors import LexloomError

log = logging.getLogger(__name__)


class Record(NamedTuple):
    before: str
    """Everything up to the end of the field, exactly as it was."""
    text: str | None = None
    """The field's text. None if the record is only copied."""
    after: str = ""


@dataclass
class Export:
    records: Iterator[Record]
    format_fields: Callable[[Mapping[str, Any]], str]
    """Writes new fields, which are named by their suffix, for the gap in a record."""


def broken(name: object, number: int, cause: str, keep: bool) -> None:
    """Refuse a broken record, or say that it is copied."""
    if not keep:
        raise LexloomError(f"{name}, line {number}: {cause}; --keep-broken copies such records through")
    log.warning("%s, line %d: %s; copied unchanged", name, number, cause)
