"""The report stage: `scores.tsv`, `report.html`, and each figure and table as files."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader

from lexloom.config.plan import Plan
from lexloom.files import write_text
from lexloom.report import data, network, provenance, table_files, translate, translit
from lexloom.report.blocks import Block, Figure, Section, Table
from lexloom.report.experiments import experiment_blocks
from lexloom.report.ratings import rating_blocks
from lexloom.report.results import TaskResults
from lexloom.report.scores import overview, score_blocks, score_rows, verdict


def write_report(plan: Plan, branches: Sequence[str], page: Path, scores: Path, files: Path) -> None:
    tasks = [TaskResults(task) for task in plan.of(*branches)]
    write_text(scores, score_rows(tasks).to_csv(sep="\t", index=False, lineterminator="\n"))
    summaries, chapters = [], {}
    for task in tasks:
        figure, sections = overview(task), _sections(task)
        summaries.append((task.title, *verdict(task), figure))
        chapters[task.title] = sections
        _write_files(
            [figure, *(b for section in sections for b in section.blocks)], files / task.plan.branch / task.plan.name
        )
    origin = list(provenance.provenance_blocks(plan, branches))
    chapters["Provenance"] = [Section("", origin)]
    _write_files(origin, files)

    environment = Environment(
        loader=PackageLoader("lexloom.report"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {
        "kind": lambda block: type(block).__name__,
        "cells": table_files.cells,
        "is_numeric": table_files.is_numeric,
        "base64": lambda text: b64encode(text.encode()).decode(),
    }
    template = environment.get_template("report.html")
    write_text(page, template.render(note=plan.config.note, summaries=summaries, chapters=chapters, files=files.name))


def _sections(task: TaskResults) -> list[Section]:
    parts = {"Scores": score_blocks(task), "Experiments": experiment_blocks(task)}
    if task.is_translation:
        parts["Human judgment"] = rating_blocks(task)
        parts["Where systems differ"] = translate.breakdown_blocks(task)
        parts["Representations"] = translate.representation_blocks(task)
    else:
        parts["Errors"] = translit.error_blocks(task)
        parts["Alignment"] = translit.alignment_blocks(task)
        parts["What the network learned"] = network.network_blocks(task)
    parts |= {
        "Data": data.data_blocks(task),
        "Training": data.training_blocks(task),
        "Cost": provenance.cost_blocks(task.plan),
    }
    return [section for title, blocks in parts.items() if (section := Section(title, list(blocks))).blocks]


def _write_files(blocks: Iterable[Block], folder: Path) -> None:
    for block in blocks:
        if isinstance(block, Figure):
            write_text(folder / f"{block.name}.svg", block.svg)
        elif isinstance(block, Table):
            write_text(folder / f"{block.name}.tsv", table_files.to_tsv(block.frame))
            write_text(folder / f"{block.name}.tex", table_files.to_latex(block.frame))
