"""The input and output of the commands that read and write text."""

import codecs
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from lexloom.errors import LexloomError
from lexloom.files import DECOMPRESSORS, decode_lines, naming, open_bytes, replacing


class Inputs:
    """Files, or standard input, as named streams of lines. Reading them moves a progress bar on a terminal."""

    def __init__(self, names: Sequence[str], encoding: str, output: Path | None, strict: bool = True) -> None:
        try:
            self.encoding = codecs.lookup(encoding).name
        except LookupError as error:
            raise LexloomError(str(error)) from None
        self.names, self.strict = list(names) or ["-"], strict
        for name in self.names:
            with naming(name):
                found = os.fstat(sys.stdin.fileno()) if name == "-" else Path(name).stat()
            if output and output.is_file() and os.path.samestat(found, output.stat()):
                raise LexloomError(f"{output} is also an input; write the result to another file")
        self.is_typed = "-" in self.names and sys.stdin.isatty()
        self.shows_progress = sys.stderr.isatty() and not self.is_typed and (bool(output) or not sys.stdout.isatty())
        self.had_bom = False

    def __iter__(self) -> Iterator[tuple[str, Iterator[str]]]:
        for name in self.names:
            stream = sys.stdin.buffer if name == "-" else open_bytes(Path(name))
            with naming(name):
                self.had_bom |= not self.is_typed and stream.peek(3).startswith(codecs.BOM_UTF8)  # type: ignore[union-attr]
            label = "standard input" if name == "-" else name
            lines = decode_lines(stream, label, self.encoding, self.strict)
            yield label, _with_progress(lines, name) if self.shows_progress else lines

    def lines(self) -> Iterator[str]:
        return (line for _, lines in self for line in lines)


def _with_progress(lines: Iterator[str], name: str) -> Iterator[str]:
    from tqdm import tqdm

    is_sized = Path(name).is_file() and Path(name).suffix not in DECOMPRESSORS
    with tqdm(total=Path(name).stat().st_size if is_sized else None, unit="B", unit_scale=True, delay=0.5) as bar:
        for line in lines:
            bar.update(len(line.encode(errors="replace")))
            yield line


def write_output(pieces: Iterable[str], path: Path | None) -> None:
    """A file appears only once it is whole, and is compressed if its name says so."""
    with ExitStack() as stack:
        stream = sys.stdout.buffer
        if path:
            opener = DECOMPRESSORS.get(path.suffix.lower(), open)
            stream = stack.enter_context(opener(stack.enter_context(replacing(path)), "wb"))
        for piece in pieces:
            stream.write(piece.encode(errors="surrogateescape"))
            stream.flush()
