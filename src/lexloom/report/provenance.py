"""What a result was made from, and at what cost."""

import os
import platform
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path

import pandas as pd
import yaml

from lexloom import __version__
from lexloom.config import outputs
from lexloom.config.plan import Plan, TaskPlan
from lexloom.files import checksum, read_json
from lexloom.report.blocks import Block, Figure, Listing, Paragraph, Table
from lexloom.report.figures import drawing

_PACKAGES = "snakemake torch numpy onnxruntime ctranslate2 wikiextractor stanza natasha subword-nmt sacrebleu pandas"
_STAGES = {"translit": ("romanize", "align"), "translate": ("annotate", "segment")}


def cost_blocks(task: TaskPlan) -> Iterator[Block]:
    prefix = f"{task.branch}.{task.name}."
    order = ("extract", "filter", *_STAGES[task.branch], "train", "sweep", "evaluate")
    rows = [
        {"Stage": stage, "Job": path.stem[len(prefix) :], "Seconds": cost["seconds"], "Peak MB": round(cost["peak_mb"])}
        for stage in order
        for path in sorted((task.results / "logs" / stage).glob(f"{prefix}*json"))
        if (cost := read_json(path))
    ]
    if rows:
        jobs = pd.DataFrame(rows)
        stages = jobs.groupby("Stage", sort=False).agg(
            Jobs=("Job", "size"), Seconds=("Seconds", "sum"), **{"Peak MB": ("Peak MB", "max")}
        )
        yield Table("stages", "Time and memory of each stage, from the last run of each job.", stages.reset_index())


def provenance_blocks(plan: Plan, branches: Sequence[str]) -> Iterator[Block]:
    tasks = plan.of(*branches)
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    yield Paragraph(
        f"This report was made on {platform.system()} {platform.machine()} with {os.cpu_count()} cores and "
        f"{memory:.0f} GiB, by Python {platform.python_version()}. Each training run's own device is in its table."
    )
    versions = pd.DataFrame(
        [("lexloom", __version__), *((name, version(name)) for name in _PACKAGES.split())],
        columns=["Package", "Version"],
    )
    yield Table("versions", "Versions.", versions, folded=True)
    inputs = pd.DataFrame(
        dict(entry for task in tasks for entry in _inputs(task)).items(), columns=["Input", "SHA-256"]
    )
    yield Table("inputs", "Inputs and their checksums.", inputs, folded=True)
    yield Listing(
        "The resolved config.", yaml.safe_dump(plan.resolved_config(*branches), allow_unicode=True, sort_keys=False)
    )
    yield from (_dag(task) for task in tasks)


def _inputs(task: TaskPlan) -> Iterator[tuple[str, str]]:
    for path in (
        path for name in task.task.sources() for side in ("path", "target") for path in task.files(name, side)
    ):
        if path.is_dir():
            yield from ((file["url"], file["sha256"]) for file in read_json(path / "download.json")["files"].values())
        else:
            yield str(path), checksum(path)
    if task.branch == "translit":
        yield task.language_file.name, checksum(task.language_file)


def _dag(task: TaskPlan) -> Figure:
    """Each system's way through the stages. Systems that share a stage meet in one box."""
    edges: dict[tuple[tuple[int, str], tuple[int, str]], None] = {}
    for system in task.systems:
        way: list[tuple[int, str]] = [(0, "extract"), (1, "filter")]
        is_trained = system in task.trained
        last = (5, f"{'sweep, ' * is_trained}evaluate\n{system.name}")
        if task.branch == "translit":
            edges |= dict.fromkeys(pairwise([way[-1], (2, "romanize"), last]))
            way.append((2, "align") if is_trained else (2, "romanize"))
        elif is_trained:
            way += [(2, "annotate")] * bool(outputs.annotations(task, system.name))
            way.append((3, _box("segment", outputs.shared_output(task, system.name, "segment"))))
        if is_trained:
            way += [(4, _box("train", path)) for path in outputs.checkpoints(task, system.name)]
        way += [last, (6, "report")]
        edges |= dict.fromkeys(pairwise(way))
    nodes = list(dict.fromkeys(node for edge in edges for node in edge))
    levels = [[node for node in nodes if node[0] == level] for level in range(7)]
    tallest = max(map(len, levels))
    places = {node: (node[0], (row + 0.5) / len(level)) for level in levels for row, node in enumerate(level)}
    figure = Figure(f"dag-{task.branch}-{task.name}", f"The DAG of {task.name}.", "")
    with drawing(figure, 7.5, 0.5 + 0.5 * tallest) as axes:
        for start, end in edges:
            axes.plot(*zip(places[start], places[end], strict=True), color="#999999", linewidth=1)
        for node, place in places.items():
            box = {"boxstyle": "round", "facecolor": "#eef4f9", "edgecolor": "#0072b2"}
            axes.text(*place, node[1], ha="center", va="center", fontsize=8, bbox=box)
        axes.set(xlim=(-0.5, 6.5), ylim=(1, 0))
        axes.set_axis_off()
    return figure


def _box(stage: str, output: Path) -> str:
    return f"{stage}\n{output.parent.name}"
