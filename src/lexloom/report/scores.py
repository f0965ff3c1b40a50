"""Who won, by how much, and whether that is real."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import pandas as pd

from lexloom.report.blocks import Block, Figure, Paragraph, Table
from lexloom.report.figures import intervals
from lexloom.report.results import METRIC_NAMES, SystemResults, TaskResults
from lexloom.scoring.significance import RESAMPLES, interval, paired_p_value

SIGNIFICANCE = 0.05
_ALL_PAIRS_UP_TO = 8
_PUBLISHED = {
    "translit": (
        "Published, on other data: Galstyan, Harutyunyan and Khachatrian (2016), on their own Armenian fiction.",
        [{"System": "2016 network", "Edits": 405, "Characters": 36694, "CER %": 100 * 405 / 36694}],
    ),
    "translate": (
        "Published, on other data: the 2021 sublemma paper's tokenized BLEU, on its own Russian-Vietnamese TED pairs.",
        [{"System": "sublemma", "Dev": 14.46, "Test": 14.81}, {"System": "decomposed", "Dev": 13.52, "Test": 13.84}],
    ),
}


def score_rows(tasks: Sequence[TaskResults]) -> pd.DataFrame:
    rows = [
        (task.plan.branch, task.plan.name, system.name, name, metric, round(value, 4))
        for task in tasks
        for system in task.systems
        for name, evaluated in system.evaluated.items()
        for metric, value in evaluated["scores"].items()
    ]
    return pd.DataFrame(sorted(rows), columns=["branch", "task", "system", "set", "metric", "value"])


def _p_value(first: SystemResults, second: SystemResults, name: str) -> float:
    return paired_p_value(first.resampled[name], second.resampled[name])


def verdict(task: TaskResults) -> tuple[str, str]:
    """A headline, and the sentence that backs it."""
    name = task.main_set
    best, *others = task.ranked(name)
    low, high = interval(best.resampled[name])
    unit, gap_unit = (" BLEU", "BLEU") if task.is_translation else ("% CER", "points")
    score = f"{best.score(name):.2f}{unit} on “{name}” (95% interval {low:.2f} to {high:.2f})"
    if not others:
        return f"{best.name} is the only system", f"It scores {score}."
    gap, p = abs(best.score(name) - others[0].score(name)), _p_value(best, others[0], name)
    lead = f"{best.name} scores {score}, {gap:.2f} {gap_unit} better than {others[0].name}."
    if gap < 0.005:
        return f"A tie between {best.name} and {others[0].name}", f"Both score {score}."
    if p < SIGNIFICANCE:
        return f"{best.name} wins", f"{lead} The lead is significant (p = {p:.3f})."
    return (
        f"No clear winner: {best.name} and {others[0].name} are close",
        f"{lead} The lead may be chance (p = {p:.3f}).",
    )


def overview(task: TaskResults) -> Figure:
    name = task.main_set
    points = {system.name: (system.score(name), *interval(system.resampled[name])) for system in task.ranked(name)[:12]}
    label = f"{task.label} on “{name}”, {'higher' if task.is_translation else 'lower'} is better"
    return intervals("scores", "Scores with 95% intervals.", points, label)


def score_blocks(task: TaskResults) -> Iterator[Block]:
    for name in task.sets:
        rows = []
        for system in task.ranked(name):
            scores = {METRIC_NAMES[metric]: value for metric, value in system.evaluated[name]["scores"].items()}
            bounds = "{:.2f} to {:.2f}".format(*interval(system.resampled[name]))
            rows.append({"System": system.name, task.label: scores.pop(task.label), "95% interval": bounds, **scores})
        role = ", which checkpoints were chosen on" if name == "valid" else ""
        yield Table(f"scores-{name}", f"“{name}”{role}: {len(system.lines[name]):,} lines.", pd.DataFrame(rows))

    rows = []
    for name in task.sets:
        ranked = task.ranked(name)
        pairs = (
            combinations(ranked, 2) if len(ranked) <= _ALL_PAIRS_UP_TO else ((ranked[0], other) for other in ranked[1:])
        )
        for first, second in pairs:
            gap, p = abs(first.score(name) - second.score(name)), _p_value(first, second, name)
            real = "yes" if p < SIGNIFICANCE else "no"
            rows.append(
                {
                    "Set": name,
                    "Ahead": first.name,
                    "Behind": second.name,
                    "By": gap,
                    "p": f"{p:.3f}",
                    "Significant": real,
                }
            )
    if rows:
        caption = f"Paired bootstrap on {task.label}: {RESAMPLES:,} resamples, two-sided, uncorrected for many tests."
        yield Table("significance", caption, pd.DataFrame(rows), folded=len(rows) > 10)
        yield Paragraph("Intervals and p-values cover the choice of test lines, but not the luck of a training seed.")
    signatures = task.scored_on(task.main_set)[0].evaluated[task.main_set]["signatures"]
    yield Paragraph(
        "Signatures. " + "; ".join(f"{METRIC_NAMES[metric]}: {text}" for metric, text in signatures.items())
    )
    caption, published = _PUBLISHED[task.plan.branch]
    yield Table("published", caption, pd.DataFrame(published))
