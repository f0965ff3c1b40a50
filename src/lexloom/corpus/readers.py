"""Readers for each kind of file that a config can name. Each yields records: a document, then texts."""

import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from pathlib import Path

from lexloom.corpus.records import clean
from lexloom.corpus.tables import read_table
from lexloom.errors import LexloomError
from lexloom.files import decode_lines, read_lines

Record = list[str]
DOCUMENT_COLUMNS = ("document", "doc", "talk")


def read_text(path: Path, encoding: str) -> Iterator[Record]:
    return (["", text] for line in read_lines(path, encoding) if (text := clean(line)))


def read_conllu(path: Path, encoding: str) -> Iterator[Record]:
    """Sentences from their `# text` comments, or else put together from their tokens."""
    document, text, tokens, covered = "", "", "", 0
    for number, line in enumerate(chain(read_lines(path, encoding), [""]), 1):
        if not line.strip():
            if text or tokens:
                yield [document, clean(text or tokens)]
            text, tokens, covered = "", "", 0
        elif line.startswith("# newdoc"):
            document = f"{path.name}:{number}"
        elif match := re.match(r"#\s*text\s*=(.*)", line):
            text = match[1]
        elif not line.startswith("#"):
            cells = line.split("\t")
            if len(cells) != 10 or not (span := re.fullmatch(r"(\d{1,9})(?:-(\d{1,9})|(\.\d+))?", cells[0])):
                raise LexloomError(f"{path}, line {number}: not a CoNLL-U token, which has a number and 10 columns")
            if not span[3] and int(span[1]) > covered:
                tokens += cells[1] + ("" if "SpaceAfter=No" in cells[9] else " ")
                covered = int(span[2] or span[1])


def read_romanized(path: Path, encoding: str) -> Iterator[Record]:
    """Romanized text and then its references, or native text alone if the file has one column."""
    header, rows = read_table(path, encoding, lambda names: {"romanized", "native"} <= set(names))
    columns = None
    if header:
        columns = [header.index("romanized"), *(i for i, name in enumerate(header) if name.startswith("native"))]
    for number, cells in rows:
        columns = columns or [index for index, cell in enumerate(cells) if cell or index == 0]
        if any(cells[len(header or columns) :]) or not all(i < len(cells) and cells[i] for i in columns):
            raise LexloomError(f"{path}, line {number}: expected {len(header or columns)} columns, all with text")
        yield ["", *(cells[index] for index in columns)]


def read_pairs(path: Path, encoding: str, languages: Sequence[str]) -> Iterator[Record]:
    """Source, target and an optional document, in that order unless a header names them."""
    sides = [(languages[0].casefold(), "source", "src"), (languages[1].casefold(), "target", "tgt")]
    header, rows = read_table(path, encoding, lambda names: all(set(side) & set(names) for side in sides))
    document, source, target = 2, 0, 1
    if header:
        document, source, target = (
            next((header.index(name) for name in names if name in header), len(header))
            for names in (DOCUMENT_COLUMNS, *sides)
        )
    width = len(header or ())
    for number, cells in rows:
        if not width and (named := {name for side in sides for name in side} | {"document"}) & set(
            map(str.casefold, cells)
        ):
            raise LexloomError(f"{path}, line {number}: a header must name both sides, from {sorted(named)}")
        width = width or min(len(cells), 3)
        if len(cells) <= max(source, target) or any(cells[width:]):
            raise LexloomError(
                f"{path}, line {number}: found {len(cells)} columns, expected {max(width, 2)}: "
                f"{languages[0]}, {languages[1]} and optionally the document, split by tabs"
            )
        yield [cells[document] if document < len(cells) else "", cells[source], cells[target]]


def read_aligned(source: Path, target: Path, encoding: str) -> Iterator[Record]:
    return _aligned(read_lines(source, encoding), read_lines(target, encoding), f"{source} and {target}")


def read_moses_zip(path: Path, encoding: str, languages: Sequence[str]) -> Iterator[Record]:
    try:
        with zipfile.ZipFile(path) as archive:
            sides = []
            for language in languages:
                names = [name for name in archive.namelist() if name.endswith(f".{language}")]
                if len(names) != 1:
                    raise LexloomError(f"{path}: expected one file that ends in .{language}, found {len(names)}")
                sides.append(decode_lines(archive.open(names[0]), f"{path}:{names[0]}", encoding))
            yield from _aligned(sides[0], sides[1], f"the two sides of {path}")
    except zipfile.BadZipFile as error:
        raise LexloomError(f"{path}: {error}") from None


def _aligned(sources: Iterable[str], targets: Iterable[str], names: str) -> Iterator[Record]:
    for number, (source, target) in enumerate(zip_longest(sources, targets), 1):
        pair = [clean(source or ""), clean(target or "")]
        if any(pair) and (source is None or target is None):
            shorter = "first" if source is None else "second"
            raise LexloomError(f"{names} differ in length: the {shorter} has no line {number}")
        if any(pair):
            yield ["", *pair]


def read_word_counts(path: Path, encoding: str = "utf-8") -> Iterator[tuple[str, int | None]]:
    """A word a line, with its count after any separator, or without."""
    header, rows = read_table(path, encoding, lambda names: bool({"word", "words"} & set(names)) and len(names) > 1)
    for number, cells in rows:
        if header:
            named = dict(zip(header, cells, strict=False))
            count = next((named[name] for name in ("count", "frequency", "freq") if name in named), "")
            cells = [named.get("word") or named.get("words", ""), count]
        elif len(cells) == 1 and (match := re.fullmatch(r"(\S+?)[\s,;|]+(\d+)", cells[0])):
            cells = list(match.groups())
        word, count = [*cells, ""][:2]
        digits = re.sub(r"[\s,.'](?=\d{3}(?!\d))|[.,]0{1,2}$", "", count)
        if count and not re.fullmatch("[0-9]{1,15}", digits):
            raise LexloomError(f"{path}, line {number}: expected a word and a whole number, found '{count}'")
        if word:
            yield word, int(digits) if count else None
