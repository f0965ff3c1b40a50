"""Romanized text to native script."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, overload

from lexloom.errors import LexloomError, unknown
from lexloom.files import read_json
from lexloom.model_folder import MANIFEST, read_manifest
from lexloom.parallel import batched
from lexloom.project import SHIPPED_MODELS
from lexloom.translit.combined import CombinedDecoder
from lexloom.translit.likeliest import LikeliestDecoder
from lexloom.translit.rules import Rules
from lexloom.translit.tagging import WindowDecoder

BLOCK = 64_000
"""Characters decoded at once."""
_LONG_LINE = 20_000
_PIECE = re.compile(rf"[^\r\n]{{0,{_LONG_LINE}}}(?:[\r\n]|\Z)|[^\r\n]{{1,{_LONG_LINE}}}[ \t]|.{{1,{_LONG_LINE}}}")


@dataclass(frozen=True)
class Candidate:
    text: str
    probability: float


@dataclass(frozen=True)
class Word:
    """A word of the input, which is `text[start:end]` once the text is in NFC."""

    typed: str
    start: int
    end: int
    candidates: list[Candidate]

    def as_json(self, count: int | None = None) -> dict[str, Any]:
        return vars(self) | {"candidates": [vars(candidate) for candidate in self.candidates[:count]]}


class Reading(NamedTuple):
    text: str
    words: list[Word]


def shipped_languages() -> list[str]:
    return sorted(manifest.parent.name for manifest in SHIPPED_MODELS.glob(f"*/{MANIFEST}"))


class Transliterator:
    """A trained transliteration model. A line's result does not depend on the other lines."""

    def __init__(self, folder: Path, manifest: dict[str, Any], words: Sequence[str] = ()) -> None:
        self.folder, self.language = folder, manifest["language"]
        self.rules = Rules(read_json(folder / "rules.json"))
        self.decoder: CombinedDecoder | WindowDecoder | LikeliestDecoder
        if manifest["decoder"] == "combined":
            self.decoder = CombinedDecoder(
                folder, manifest, self.rules, [unicodedata.normalize("NFC", w) for w in words]
            )
        elif words:
            raise LexloomError(f"{folder} has no lexicon, so it takes no word list; use a `best` model")
        elif manifest["decoder"] == "windows":
            self.decoder = WindowDecoder(folder, manifest, self.rules)
        else:
            self.decoder = LikeliestDecoder(manifest, self.rules)

    @classmethod
    def load(cls, model: str | os.PathLike[str] = "hy", words: Iterable[str] = ()) -> "Transliterator":
        """Load a shipped language or a model folder. Native `words` join the lexicon; Latin ones are left as typed."""
        folder = SHIPPED_MODELS / model if isinstance(model, str) and model in shipped_languages() else Path(model)
        if isinstance(model, str) and model.isalpha() and not folder.exists():
            raise LexloomError(
                f"{unknown('language', model, shipped_languages())} Shipped: {', '.join(shipped_languages())}"
            )
        return cls(folder, read_manifest(folder, "translit"), [words] if isinstance(words, str) else list(words))

    @overload
    def transliterate(self, text: str) -> str: ...
    @overload
    def transliterate(self, text: Iterable[Any]) -> Any: ...
    def transliterate(self, text: Any) -> Any:
        """Convert a string, or each string of an iterable; anything else in it, such as None, passes through.

        A pandas column gives a column with the same index, and any other iterable a list.
        """
        return each_text(self._convert, text)

    def _convert(self, texts: list[str]) -> list[str]:
        joined = unicodedata.normalize("NFC", "\n".join(texts))
        return _split_like(texts, "".join(self.decoder.convert(block) for block in _blocks(joined)))

    @property
    def has_alternatives(self) -> bool:
        return isinstance(self.decoder, CombinedDecoder)

    @overload
    def alternatives(self, text: str, count: int = 3) -> list[Word]: ...
    @overload
    def alternatives(self, text: Iterable[Any], count: int = 3) -> Any: ...
    def alternatives(self, text: Any, count: int = 3) -> Any:
        """Each word with up to `count` candidates. The first is what `transliterate` gives."""
        return each_text(lambda texts: [reading.words for reading in self.read(texts, count)], text)

    def read(self, texts: list[str], count: int) -> list[Reading]:
        """`transliterate` and `alternatives` in one pass."""
        if count < 1:
            raise LexloomError("the number of alternatives must be at least 1")
        if not isinstance(self.decoder, CombinedDecoder):
            raise LexloomError(f"{self.folder} has no lexicon, so it gives no alternatives; use a `best` model")
        texts = [unicodedata.normalize("NFC", text) for text in texts]
        found: list[list[Word]] = [[] for _ in texts]
        outputs = []
        item = origin = 0  # `origin` is where the current text starts, counted from the current block.
        for block in _blocks("\n".join(texts)):
            output, spans, readings = self.decoder.alternatives(block)
            outputs.append(output)
            for start, end, options in zip(spans.starts.tolist(), spans.ends.tolist(), readings, strict=True):
                while start > origin + len(texts[item]):
                    origin, item = origin + len(texts[item]) + 1, item + 1
                candidates = [Candidate(text, min(1.0, probability)) for text, probability in options[:count]]
                found[item].append(Word(block[start:end], start - origin, end - origin, candidates))
            origin -= len(block)
        return list(map(Reading, _split_like(texts, "".join(outputs)), found))


def _split_like(texts: Sequence[str], joined: str) -> list[str]:
    """Undo joining by line breaks, which conversion keeps."""
    lines = iter(joined.split("\n"))
    return ["\n".join(islice(lines, text.count("\n") + 1)) for text in texts]


def each_text(function: Any, given: Any) -> Any:
    """Apply a function of a list of strings to a string, or to the strings of an iterable."""
    if isinstance(given, str):
        return function([given])[0]
    if isinstance(given, bytes | bytearray) or hasattr(given, "columns"):
        raise TypeError(f"expected a string or an iterable of strings, not {type(given).__name__}")
    results = []
    for batch in batched(given, BLOCK, lambda item: len(item) + 1 if isinstance(item, str) else 1):
        done = iter(function([item for item in batch if isinstance(item, str)]))
        results += [next(done) if isinstance(item, str) else item for item in batch]
    if type(given).__name__ == "Series" and hasattr(given, "iloc"):
        return type(given)(results, index=given.index, name=given.name, dtype=object)
    return results


def _blocks(text: str) -> Iterator[str]:
    """Whole lines up to about `BLOCK`. A very long line is cut at spaces, at places that depend on it alone."""
    pieces: list[str] = []
    size = 0
    for piece in _PIECE.findall(text):
        pieces.append(piece)
        size += len(piece)
        if size > BLOCK or not piece.endswith(("\n", "\r")):
            if size:
                yield "".join(pieces)
            pieces, size = [], 0
