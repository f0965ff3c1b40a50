"""The corpus, and how training went."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from lexloom.corpus.split import LENGTH_BINS
from lexloom.report.blocks import Block, Paragraph, Table
from lexloom.report.figures import curves
from lexloom.report.results import TaskResults


def data_blocks(task: TaskResults) -> Iterator[Block]:
    read, dropped, sets = (task.filtered[key] for key in ("read", "dropped", "sets"))
    if dropped:
        rows = [
            {"Dropped because": reason, "Lines": count, "% of all": 100 * count / read}
            for reason, count in dropped.items()
        ]
        yield Table(
            "filters", f"What the filters dropped from the {read:,} lines of the training sources.", pd.DataFrame(rows)
        )
    else:
        yield Paragraph(f"The filters dropped none of the {read:,} lines of the training sources.")

    sides = dict(enumerate(f" ({language})" for language in task.plan.languages)) or {1: ""}
    rows = [
        {"Set": name, "Lines": found["lines"]}
        | {
            f"{measure.title()}{suffix}": found[measure][side]
            for side, suffix in sides.items()
            for measure in ("words", "characters")
        }
        for name, found in sets.items()
    ]
    yield Table(
        "corpus", "Sizes. A word is what stands between spaces; a repeated source counts each time.", pd.DataFrame(rows)
    )
    last = max(int(np.flatnonzero(found["lengths"]).max()) for found in sets.values()) + 1
    series = {
        name: (range(1, last), list(100 * np.array(found["lengths"][1:last]) / found["lines"]))
        for name, found in sets.items()
    }
    yield curves(
        "lengths",
        f"Line lengths. Longer lines count as {LENGTH_BINS} words.",
        series,
        ("Words in a line", "% of lines"),
    )

    rows = [{"System": system.name, **system.training["network"]["vocabulary_sizes"]} for system in task.trained]
    if rows and not task.is_translation:
        rows.append({"System": "as published", "input": 72, "output": 152})
    if rows:
        remark = "" if task.is_translation else " One label here copies any character; the paper has one for each."
        yield Table("vocabularies", f"Vocabulary sizes, with the special symbols.{remark}", pd.DataFrame(rows))


def training_blocks(task: TaskResults) -> Iterator[Block]:
    if not task.trained:
        return
    histories = {system.name: pd.DataFrame(system.training["history"]) for system in task.trained}
    series = {name: (list(history["step"]), list(history["loss"])) for name, history in histories.items()}
    yield curves(
        "loss", "Training loss. Systems with other units have other scales.", series, ("Step", "Loss"), logarithmic=True
    )
    sweeps = {system.name: (list(system.sweep["step"]), list(system.sweep[task.metric])) for system in task.trained}
    chosen = {
        s.name: (s.chosen_step, float(s.sweep[task.metric][s.sweep["chosen"] == 1].iloc[0])) for s in task.trained
    }
    yield curves(
        "sweep",
        "The sweep. A ring marks each chosen checkpoint."
        + " A tagger is scored without its lexicon." * (not task.is_translation),
        sweeps,
        ("Step", f"Validation {task.label}"),
        chosen,
    )
    rows = [
        {
            "System": system.name,
            "Parameters": system.training["parameters"],
            "Steps": system.training["step"],
            "Chosen step": system.chosen_step,
            "Minutes": system.training["seconds"] / 60,
            "On": f"{system.training['hardware']}, {system.training['precision']}",
        }
        for system in task.trained
    ]
    yield Table("training", "Training runs. Minutes add up over resumed runs.", pd.DataFrame(rows))
