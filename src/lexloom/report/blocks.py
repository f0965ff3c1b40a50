"""What a report is made of. All text in a block is plain, and the template escapes it."""

from dataclasses import dataclass, field

import pandas as pd


@dataclass
class Paragraph:
    text: str


@dataclass
class Table:
    name: str
    """Names its TSV and LaTeX files."""
    caption: str
    frame: pd.DataFrame
    folded: bool = False
    """Long tables open on a click."""


@dataclass
class Figure:
    name: str
    caption: str
    svg: str


@dataclass
class Line:
    """A labelled line, as pieces of text with their style: plain, `wrong`, `missing`, or a weight from 0 to 1."""

    label: str
    pieces: list[tuple[str, str | float]]

    @classmethod
    def plain(cls, label: str, text: str) -> "Line":
        return cls(label, [(text, "")])


@dataclass
class Examples:
    caption: str
    cases: list[list[Line]]


@dataclass
class Listing:
    caption: str
    text: str


Block = Paragraph | Table | Figure | Examples | Listing


@dataclass
class Section:
    title: str
    blocks: list[Block] = field(default_factory=list)
