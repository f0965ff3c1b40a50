"""How translation systems see a sentence, and where they differ."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from lexloom.config import outputs
from lexloom.corpus.tokens import tokenize
from lexloom.files import read_json
from lexloom.report.blocks import Block, Examples, Line, Table
from lexloom.report.figures import curves
from lexloom.report.results import TaskResults
from lexloom.translate.segmenter import COLUMNS
from lexloom.translate.words import JOINER

_CASES, _MAX_SOURCES = 5, 15


def breakdown_blocks(task: TaskResults) -> Iterator[Block]:
    name = task.main_set
    systems = task.ranked(name)
    lines = systems[0].lines[name]

    def by(title: str, groups: Sequence[str], order: Sequence[str]) -> pd.DataFrame:
        members = {group: np.array(groups) == group for group in order if group in groups}
        return pd.DataFrame(
            {title: group, "Lines": int(chosen.sum())}
            | {s.name: task.from_counts(s.counts(name)[chosen].sum(axis=0)) for s in systems}
            for group, chosen in members.items()
        )

    kinds = ["with a rare word", "without"]
    caption = f"BLEU on “{name}”. A source word is rare if the training set has it at most twice."
    yield Table("rare-words", caption, by("Sentences", [kinds[not line["rare"]] for line in lines], kinds))

    bands = ["1–5", "6–10", "11–15", "16–20", "21–30", "31+"]
    lengths = [bands[np.searchsorted([5, 10, 15, 20, 30], len(tokenize(line["input"])))] for line in lines]
    frame = by("Source tokens", lengths, bands)
    yield Table("by-length", f"BLEU on “{name}” by length.", frame)
    series = {system.name: (list(frame["Source tokens"]), list(frame[system.name])) for system in systems}
    yield curves("by-length", "BLEU by length.", series, ("Source tokens", "BLEU"))

    sources = [re.split("/", line["document"])[0] or "unnamed" for line in lines]
    if 1 < len(set(sources)) <= _MAX_SOURCES:
        yield Table(
            "by-source",
            f"BLEU on “{name}” by the document's name up to its first slash.",
            by("Source", sources, sorted(set(sources))),
        )

    cases = [
        [Line.plain("source", lines[index]["input"]), Line.plain("reference", lines[index]["references"][0])]
        + [Line.plain(system.name, system.lines[name][index]["output"]) for system in systems]
        for index in random.Random(0).sample(range(len(lines)), min(_CASES, len(lines)))
    ]
    yield Examples("Case studies, drawn at random with a fixed seed.", cases)


def representation_blocks(task: TaskResults) -> Iterator[Block]:
    """The paper's Tables 1 to 3, for one short training sentence."""
    folders = {system.name: outputs.shared_output(task.plan, system.name, "segment") for system in task.trained}
    if not folders:
        return
    lengths = np.array([np.load(folder / "lengths.npy")[:500] for folder in folders.values()])  # [systems, pairs, 2]
    # A short sentence that the systems cut differently shows the most.
    pair = int(np.argmax(np.ptp(lengths, axis=0).clip(max=3).sum(axis=1) - np.abs(lengths[..., 0].max(axis=0) - 9)))
    shown, targets = set[object](), []
    most_columns = 1 + max(len(system.training["settings"]["factors"]) for system in task.trained)
    for system in task.trained:
        columns = ("piece", *system.training["settings"]["factors"])
        if (folders[system.name], columns) not in shown and len(shown) < 6:
            shown.add((folders[system.name], columns))
            source, target = _units(folders[system.name], pair)
            yield Table(
                f"units-{system.name}",
                f"The source as {system.name} reads it.",
                source[list(columns)],
                folded=len(columns) < most_columns,
            )
            targets.append(Line.plain(system.name, " ".join(target).replace(JOINER, "■")))  # Few fonts have the joiner.
    yield Examples(
        "The target as each system writes it. @@ continues a token, and ■ joins two without a space.", [targets]
    )


def _units(segments: Path, pair: int) -> tuple[pd.DataFrame, list[str]]:
    vocabularies, lengths = read_json(segments / "vocabularies.json"), np.load(segments / "lengths.npy")
    starts = lengths[:pair].sum(axis=0)
    source, target = (
        np.load(segments / f"{side}.npy", mmap_mode="r")[start : start + length]
        for side, start, length in zip(("source", "target"), starts, lengths[pair], strict=True)
    )
    frame = pd.DataFrame(
        {name: [vocabularies[name][i] for i in source[:, column]] for column, name in enumerate(COLUMNS)}
    )
    return frame, [vocabularies["target"][i] for i in target]
