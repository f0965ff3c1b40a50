"""Grids and seeds: the mean and spread of each family of systems."""

from collections.abc import Iterator

import pandas as pd

from lexloom.config.systems import value_label
from lexloom.report.blocks import Block, Table
from lexloom.report.figures import curves, intervals
from lexloom.report.results import TaskResults


def experiment_blocks(task: TaskResults) -> Iterator[Block]:
    name = task.main_set
    for family in dict.fromkeys(system.system.family for system in task.scored_on(name) if system.system.varied):
        members = [system for system in task.systems if system.system.family == family]
        axes = [key for key in members[0].system.varied if key != "seed"]
        runs = pd.DataFrame(
            {
                "System": family,
                **{key: value_label(m.system.varied[key]) for key in axes},
                "valid": m.score("valid"),
                "test": m.score(name),
            }
            for m in members
        )
        summary = runs.groupby(axes or ["System"], sort=False).agg(
            **{
                "Runs": ("test", "size"),
                "Mean on valid": ("valid", "mean"),
                f"Mean on {name}": ("test", "mean"),
                "Standard deviation": ("test", "std"),
                "Lowest": ("test", "min"),
                "Highest": ("test", "max"),
            }
        )
        summary = summary.reset_index()
        has_seeds = summary["Runs"].max() > 1
        shown = summary if has_seeds else summary.drop(columns=["Standard deviation", "Lowest", "Highest"])
        yield Table(f"grid-{family}", f"{task.label} of “{family}”, by {' and '.join(axes) or 'seed'}.", shown)

        label, mean = f"{task.label} on “{name}”", f"Mean on {name}"
        if axes and type(members[0].system.varied[axes[0]]) in (int, float):
            rest = [", ".join(f"{key} {row[key]}" for key in axes[1:]) or family for _, row in summary.iterrows()]
            groups = summary.groupby(pd.Series(rest), sort=False)
            series = {str(key): (list(rows[axes[0]]), list(rows[mean])) for key, rows in groups}
            yield curves(
                f"grid-{family}",
                f"“{family}”: {'the mean over seeds' if has_seeds else 'one run a point'}.",
                series,
                (axes[0], label),
            )
        else:
            points = {
                ", ".join(row[axes or ["System"]]): (row[mean], row["Lowest"], row["Highest"])
                for _, row in summary.iterrows()
            }
            yield intervals(f"grid-{family}", f"“{family}”: the mean and range over seeds.", points, label)
