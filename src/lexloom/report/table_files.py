"""A table as text: for the page, as TSV and as LaTeX."""

import re
from numbers import Integral, Real
from typing import Any

import pandas as pd

from lexloom.exports.delimited import as_text

_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "[": "{[}",
    "|": r"\textbar{}",
}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}"}


def cells(frame: pd.DataFrame, grouped: bool = True) -> list[list[str]]:
    """The header and then the rows. A column of whole numbers shows no decimals."""
    columns = []
    for name, values in frame.items():
        is_whole = all(isinstance(v, Real) and (pd.isna(v) or float(v).is_integer()) for v in values)
        is_count = is_whole and (
            all(isinstance(v, Integral) for v in values) or not re.search("%|BLEU|chrF", str(name))
        )
        columns.append([str(name), *(_cell(value, f"{',' * grouped}.{0 if is_count else 2}f") for value in values)])
    return [list(row) for row in zip(*columns, strict=True)]


def _cell(value: Any, number_format: str) -> str:
    if isinstance(value, Real):
        return "" if pd.isna(value) else format(value, number_format)
    return "" if value is None else str(value)


def is_numeric(frame: pd.DataFrame) -> list[bool]:
    return [pd.api.types.is_numeric_dtype(kind) for kind in frame.dtypes]


def to_tsv(frame: pd.DataFrame) -> str:
    header, *rows = ([as_text(cell) for cell in row] for row in cells(frame, grouped=False))
    return pd.DataFrame(rows, columns=header).to_csv(sep="\t", index=False, lineterminator="\n")


def to_latex(frame: pd.DataFrame) -> str:
    """Needs the booktabs package."""

    def escaped(text: str) -> str:
        return re.sub(r"[\\~^&%$#_{}\[|<>]", lambda found: _LATEX.get(found[0], "\\" + found[0]), text)

    header, *rows = (" & ".join(map(escaped, row)) + r" \\" for row in cells(frame))
    alignment = "".join("r" if numeric else "l" for numeric in is_numeric(frame))
    return "\n".join(
        [
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            header,
            r"\midrule",
            *rows,
            r"\bottomrule",
            "\\end{tabular}\n",
        ]
    )
