"""What the tagger learned."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from lexloom.corpus.records import read_records
from lexloom.files import read_json
from lexloom.report.blocks import Block, Examples, Line, Table
from lexloom.report.figures import curves
from lexloom.report.results import TaskResults
from lexloom.translit.rules import Rules


def network_blocks(task: TaskResults) -> Iterator[Block]:
    if not task.trained:
        return
    from lexloom.training.state import checkpoints_in
    from lexloom.translit.inspection import REACH, Inspection

    rules = Rules(read_json(task.plan.folder / "aligned/rules.json"))
    lines = [record[2] for record in read_records(task.plan.folder / "romanized/valid.tsv")]
    inspections = {
        system.name: Inspection(checkpoints_in(system.checkpoints)[system.chosen_step], system.training, rules, lines)
        for system in task.ranked("valid")
        if system.checkpoints
    }
    rows = [{"System": name, **inspection.accuracies()} for name, inspection in inspections.items()]
    caption = "The shortcut's part: right labels in % on validation text, with part of the output layer's input zeroed."
    yield Table("shortcut", caption, pd.DataFrame(rows))

    name, inspection = next(iter(inspections.items()))
    if not (decisions := inspection.decisions()):
        return
    series, cases = {}, []
    for spelling, found in decisions.items():
        around = [
            np.pad(decision.drops, REACH)[decision.span.start : decision.span.start + 2 * REACH + 1]
            for decision in found
        ]
        letters = " or ".join(dict.fromkeys(decision.letter for decision in found))
        series[f"{spelling} as {letters}"] = (range(-REACH, REACH + 1), list(np.abs(around).mean(axis=0)))
        clearest = max(found, key=lambda decision: decision.drops.max())
        pieces: list[tuple[str, str | float]] = [
            (typed, "focus" if place in clearest.span else max(0.0, float(drop)))
            for place, (typed, drop) in enumerate(zip(clearest.window, clearest.drops, strict=True))
        ]
        cases.append([Line(f"{spelling} → {clearest.letter}, p = {clearest.probability:.2f}", pieces)])
    caption = f"What decides an ambiguous letter for {name}: how hiding a neighbour changes its label's probability."
    yield curves("neighbours", caption, series, ("Place of the hidden character", "Mean change"))
    yield Examples(
        "The blue spelling is being read. The darker a neighbour, the more hiding it costs the right label.", cases
    )
