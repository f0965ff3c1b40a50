"""Drawing: small SVG figures whose text stays text."""

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas

from lexloom.report.blocks import Figure

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")  # Okabe and Ito's.
_DASHES = ("-", "--", ":", "-.")
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "lexloom",
    "text.parse_math": False,
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "grid.color": "#e5e5e5",
    "axes.axisbelow": True,
    "legend.frameon": False,
    "legend.fontsize": 9,
}


@contextmanager
def drawing(figure: Figure, width: float = 5, height: float = 3) -> Iterator[Axes]:
    # The browser draws the text, so it does not matter if matplotlib's own font lacks a letter.
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings(action="ignore"):
        canvas = Canvas((width, height), layout="constrained")
        yield canvas.subplots()
        svg = io.StringIO()
        canvas.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    figure.svg = svg.getvalue()


def curves(
    name: str,
    caption: str,
    series: Mapping[str, tuple[Sequence[Any], Sequence[float]]],
    labels: tuple[str, str],
    marked: Mapping[str, tuple[float, float]] | None = None,
    logarithmic: bool = False,
) -> Figure:
    figure = Figure(name, caption, "")
    with drawing(figure, height=2.8 + 0.2 * (len(series) // 2)) as axes:
        for index, (label, (across, up)) in enumerate(series.items()):
            colour, dashes = COLOURS[index % len(COLOURS)], _DASHES[index % len(_DASHES)]
            axes.plot(across, up, dashes, color=colour, label=label, marker="." if len(up) < 30 else None)
            if marked and label in marked:
                axes.plot(*marked[label], "o", color=colour, markersize=11, fillstyle="none")
        axes.set(xlabel=labels[0], ylabel=labels[1])
        if logarithmic:
            axes.set_yscale("log")
            axes.yaxis.set_major_formatter("{x:g}")
            low, high = axes.get_ylim()
            labelled = "25" if high > 10 * low else "23456789"
            axes.yaxis.set_minor_formatter(lambda value, _: f"{value:g}" if f"{value:e}"[0] in labelled else "")
        axes.figure.legend(axes.get_legend_handles_labels()[0], list(series), loc="outside lower center", ncols=2)
    return figure


def intervals(name: str, caption: str, points: Mapping[str, tuple[float, float, float]], label: str) -> Figure:
    """Each point is a value with its low and high ends."""
    figure = Figure(name, caption, "")
    with drawing(figure, height=0.8 + 0.32 * len(points)) as axes:
        for place, (value, low, high) in enumerate(points.values()):
            axes.plot([low, high], [place, place], color=COLOURS[0], linewidth=2)
            axes.plot(value, place, "o", color=COLOURS[0])
            axes.annotate(f"{value:.2f}", (max(high, value), place), (6, 0), textcoords="offset points", va="center")
        axes.set_yticks(range(len(points)), list(points))
        axes.set(xlabel=label, ylim=(len(points) - 0.5, -0.5), xlim=(0, 1.18 * max(map(max, points.values())) or 1))
    return figure
