"""Plain paragraphs from a MediaWiki dump."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any
from xml.etree.ElementTree import ParseError, XMLPullParser

import indexed_bzip2
from wikiextractor.extract import Extractor

from lexloom.corpus.records import clean
from lexloom.errors import LexloomError
from lexloom.files import naming, open_bytes
from lexloom.parallel import batched, parallel_map

MAX_PAGE_BYTES = 20_000_000  # MediaWiki allows 2 MB.
_BLOCK_BYTES = 1 << 18
Page = tuple[str, str]

# Plain templates, references and links are most of the markup, and the cleaner takes them apart one at a time.
_TEMPLATE = r"\{\{[^{}]*+\}\}"
_REFERENCE = rf"<ref\b[^<>]*+(?<!/)>(?:[^<>{{}}]++|{_TEMPLATE})*+</ref>"
_LINK = r"\[\[(?<!\[\[\[)(?:[^][|:{}\n]++\|)?+([^][|:{}\s][^][|:{}\n]*+)(?<!\s)\]\]"
_PLAIN_MARKUP = re.compile(f"{_TEMPLATE}|{_REFERENCE}|{_LINK}")
_LIST_ITEM = re.compile(r"\n[*#][^\n{}<>]*+(?=\n)")  # The cleaner drops these, but only at its end.
# What the cleaner leaves behind. Each branch starts with a literal, which lets `re` skip ahead.
_LEFTOVERS = re.compile(r"formula_\d+|codice_\d+|__[^\W_]+(?:_[^\W_]+)*__|\[\[|\]\]|''+|</?[A-Za-z][^<>]{0,200}>")
_EMPTY_BRACKETS = re.compile(r"\([^\w()]{0,20}\)")
_BRACKET_OPENS_ON_NOTHING = re.compile(r"\([ ,;:]+")
_STILL_MARKUP = re.compile(r"\{\{|\}\}|\||==|&#?\w+;|<!--|-->")


def read_dump(path: Path, workers: int) -> Iterator[list[str]]:
    """The paragraphs of each article's last revision, with the page's id as their document."""
    batches = batched(_articles(path), 500_000, lambda page: len(page[1]))
    for records in parallel_map(_clean_pages, batches, workers):
        yield from records


def _articles(path: Path) -> Iterator[Page]:
    try:
        with naming(path), _open(path) as stream:
            yield from _parse(stream, path)
    except (ParseError, LookupError, ValueError, RuntimeError) as error:
        raise LexloomError(f"{path} is cut short, empty or not XML: {error}") from None


def _open(path: Path) -> IO[bytes]:
    # Five times as fast as `bz2`, which would keep the workers waiting. It starts no threads, so forking is safe.
    return indexed_bzip2.open(str(path), parallelization=1) if path.suffix.lower() == ".bz2" else open_bytes(path)


def _parse(stream: IO[bytes], path: Path) -> Iterator[Page]:
    parser: Any = XMLPullParser(("start", "end"))
    root, text, unfinished = None, "", 0
    while block := stream.read(_BLOCK_BYTES):
        parser.feed(block)
        unfinished += len(block)
        for event, element in parser.read_events():
            tag = element.tag.rpartition("}")[2]
            if root is None:
                if tag != "mediawiki":
                    raise LexloomError(f"{path} is not a MediaWiki dump: it starts with <{tag}>")
                root = element
            if event == "end" and tag == "revision":
                text, unfinished = element.findtext("{*}text", ""), 0
                element.clear()
            elif event == "end" and tag == "page":
                if element.findtext("{*}ns", "0") == "0" and element.find("{*}redirect") is None:
                    yield element.findtext("{*}id", ""), text
                root.clear()
                text, unfinished = "", 0
        if unfinished > MAX_PAGE_BYTES:
            raise LexloomError(f"{path}: a page is larger than the limit of {MAX_PAGE_BYTES:,} bytes")
    parser.close()


def _clean_pages(pages: list[Page]) -> list[list[str]]:
    extractor = Extractor("", "", "", "", [], keepSections=False)
    return [
        [f"page-{page_id}", paragraph]
        for page_id, text in pages
        for line in extractor.clean_text(_simplified(text), expand_templates=False, html_safe=False)
        if (paragraph := _polish(line))
    ]


def _simplified(text: str) -> str:
    return _LIST_ITEM.sub("", "".join(filter(None, _PLAIN_MARKUP.split(text))))


def _polish(line: str) -> str:
    line = _LEFTOVERS.sub("", line).strip()
    if "  " in line or not line.isprintable():
        line = " ".join(line.split())
    *before, last = _EMPTY_BRACKETS.split(line)
    line = _BRACKET_OPENS_ON_NOTHING.sub("(", "".join(part.removesuffix(" ") for part in before) + last)
    return "" if line.startswith(("!", "=", "*", "#")) or _STILL_MARKUP.search(line) else clean(line)
