"""A system's evaluation folder: `scores.json`, and each set's lines with their counts."""

import json
import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lexloom.corpus.records import clean
from lexloom.errors import LexloomError
from lexloom.files import read_lines, write_json, write_text

log = logging.getLogger(__name__)


class Evaluation:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.sets: dict[str, Any] = {}

    def add(
        self, name: str, lines: Sequence[Mapping[str, Any]], scores: Mapping[str, float], signatures: Mapping[str, str]
    ) -> None:
        write_text(
            self.folder / f"{name}.jsonl", "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
        )
        self.sets[name] = {"scores": scores, "signatures": signatures}
        shown = (f"{metric} {value:.2f}".removesuffix(".00") for metric, value in scores.items())
        log.info("%s: %s", name, ", ".join(shown))

    def finish(self) -> None:
        write_json(self.folder / "scores.json", self.sets)


def read_evaluated_lines(folder: Path, name: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (folder / f"{name}.jsonl").read_bytes().splitlines()]


def read_outputs(path: Path, expected: int) -> list[str]:
    """Another system's output, a line for each line of the set."""
    lines = [clean(line) for line in read_lines(path)]
    if len(lines) < expected or any(lines[expected:]):
        raise LexloomError(f"{path} has {len(lines)} lines, but its set has {expected}")
    return lines[:expected]
