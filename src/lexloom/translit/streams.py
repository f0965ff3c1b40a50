"""Converting whole files, plain or one field of an export, as a stream."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

from lexloom.exports.delimited import open_delimited
from lexloom.exports.json_lines import open_json_lines
from lexloom.exports.records import Export, Record
from lexloom.files import plain_suffix
from lexloom.parallel import batched, parallel_map
from lexloom.translit.multilingual import Multilingual
from lexloom.translit.transliterator import BLOCK, Transliterator


@dataclass
class Conversion:
    model: Transliterator | Multilingual
    field: str | None = None
    alternatives: int = 0
    keep_broken: bool = False
    workers: int = 1
    block: int = BLOCK

    def run(self, files: Iterable[tuple[str, Iterator[str]]]) -> Iterator[str]:
        """The output's pieces, for named files that are given as lines with their ends."""
        block = self.block // 4 if self.alternatives else self.block
        if self.field is None:
            texts = (lines for _, lines in files)
            batches = batched(chain.from_iterable(texts) if self.alternatives else _ended(texts), block, len)
            yield from parallel_map(self._lines, batches, self.workers)
            return
        headers: list[list[str]] = []
        outputs = (self._export(name, lines, self.field, headers, block) for name, lines in files)
        yield from _ended(outputs)

    @property
    def _suffixes(self) -> list[str]:
        return ["native", *["lang"] * isinstance(self.model, Multilingual), *["alternatives"] * bool(self.alternatives)]

    def _fields(self, texts: list[str]) -> list[dict[str, Any]]:
        columns = [self.model.transliterate(texts)]
        if isinstance(self.model, Multilingual):
            columns.append(self.model.languages(texts))
        if self.alternatives:
            columns.append(
                [[word.as_json() for word in words] for words in self.model.alternatives(texts, self.alternatives)]
            )
        return [dict(zip(self._suffixes, values, strict=True)) for values in zip(*columns, strict=True)]

    def _lines(self, lines: list[str]) -> str:
        if not self.alternatives:
            return self.model.transliterate("".join(lines))
        found = self._fields([line.rstrip("\r\n") for line in lines])
        return "".join(json.dumps(fields, ensure_ascii=False) + "\n" for fields in found)

    def _export(
        self, name: str, lines: Iterator[str], field: str, headers: list[list[str]], block: int
    ) -> Iterator[str]:
        head = []
        for line in lines:
            head.append(line)
            if line.strip():
                break
        else:
            return iter(head)
        lines = chain(head, lines)
        if plain_suffix(name) in (".jsonl", ".ndjson", ".json") or head[-1].lstrip().startswith("{"):
            export = open_json_lines(lines, name, field, self._suffixes, self.keep_broken)
        else:
            export = open_delimited(lines, name, field, self._suffixes, self.keep_broken, headers)
        batches = batched(
            export.records, block, lambda record: len(record.text or "") + len(record.before + record.after) // 8
        )
        return parallel_map(partial(self._records, export), batches, self.workers)

    def _records(self, export: Export, records: list[Record]) -> str:
        fields = iter(self._fields([record.text for record in records if record.text is not None]))
        return "".join(
            before if text is None else before + export.format_fields(next(fields)) + after
            for before, text, after in records
        )


def _ended(files: Iterable[Iterator[str]]) -> Iterator[str]:
    """Chain files, keeping one's last line from running into the next one's first."""
    last = ""
    for pieces in files:
        if last and not last.endswith(("\n", "\r")):
            last = "\n"
            yield last
        for piece in pieces:
            last = piece or last
            yield piece
