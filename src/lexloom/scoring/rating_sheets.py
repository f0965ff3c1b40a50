"""Blind rating sheets: writing one with its key, and reading it back however it was saved."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, cycle
from pathlib import Path
from typing import Any

from lexloom.corpus.tables import Row, column_name, read_table
from lexloom.errors import LexloomError
from lexloom.files import replacing, write_json

COLUMNS = ("item", "source", "reference", "A", "B", "better")
_ANSWERS = {"a": 0, "b": 1, "а": 0, "в": 1, "tie": None, "=": None}  # A Russian keyboard gives look-alikes.


def write_sheet(evaluated: Mapping[str, Sequence[Mapping[str, Any]]], items: int, seed: int, folder: Path) -> int:
    """Each item shows two systems' translations of one line, in random order. Gives the number of items."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.datavalidation import DataValidation

    if len(evaluated) < 2:
        raise LexloomError("a rating sheet compares two or more systems")
    if folder.exists() and any(folder.iterdir()):
        raise LexloomError(f"{folder} is not empty, and may hold filled sheets; name a new folder")
    draw, count = random.Random(seed), len(next(iter(evaluated.values())))
    drawn = list(zip(draw.sample(range(count), min(items, count)), cycle(combinations(evaluated, 2))))
    draw.shuffle(drawn)
    sheet_name = f"{draw.randrange(16**4):04x}"  # Ties a sheet to its key.

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.append(["Which translation is better? Write A, B or tie in the last column."])
    sheet.append(COLUMNS)
    key = {}
    for number, (index, pair) in enumerate(drawn, 1):
        systems = draw.sample(pair, 2)
        first, second = (evaluated[system][index] for system in systems)
        key[f"item-{sheet_name}-{number}"] = systems
        texts = [
            f"item-{sheet_name}-{number}",
            first["input"],
            first["references"][0],
            first["output"],
            second["output"],
        ]
        for column, text in enumerate(texts, 1):
            cell = sheet.cell(number + 2, column, ILLEGAL_CHARACTERS_RE.sub(" ", text))
            cell.data_type, cell.number_format = "s", "@"  # Text, even if it starts with =.
            cell.alignment = Alignment(wrap_text=True, vertical="top")
    for cell, width in zip(sheet[2], (16, 42, 42, 42, 42, 9), strict=True):
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = width
    choices = DataValidation("list", '"A,B,tie"')
    choices.add(f"F3:F{len(drawn) + 2}")
    sheet.add_data_validation(choices)
    sheet.freeze_panes = "A3"
    with replacing(folder / "sheet.xlsx") as temporary, temporary.open("wb") as stream:
        book.save(stream)
    write_json(folder / "key.json", key)
    return len(drawn)


def read_sheet(path: Path, key: Mapping[str, Sequence[str]]) -> dict[str, str | None]:
    """The winning system of each rated item, or None for a tie."""
    header, rows = _table(path)
    winners: dict[str, str | None] = {}
    for number, cells in rows:
        named = dict(zip(header, cells, strict=False))
        item, answer = named.get("item", "").casefold(), named.get("better", "").casefold()
        if not answer:
            continue
        if item not in key or item in winners:
            raise LexloomError(f"{path}, line {number}: '{item}' is rated twice, or is not in this key")
        if answer not in _ANSWERS:
            raise LexloomError(f"{path}, line {number}: write A, B or tie, not '{named['better']}'")
        side = _ANSWERS[answer]
        winners[item] = None if side is None else key[item][side]
    if not winners:
        raise LexloomError(f"{path} has no ratings in its 'better' column")
    return winners


def _table(path: Path) -> tuple[list[str], Iterator[Row]]:
    def is_header(names: list[str]) -> bool:
        return {"item", "better"} <= set(names)

    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        from python_calamine import CalamineError, CalamineWorkbook

        try:
            grid = CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python(skip_empty_area=False)
        except CalamineError as error:
            raise LexloomError(f"{path}: {error}") from None
        rows: Iterator[Row] = ((number, [str(cell).strip() for cell in row]) for number, row in enumerate(grid, 1))
        header = next(filter(is_header, ([column_name(cell) for cell in cells] for _, cells in rows)), None)
    else:
        # Only columns in ASCII are used, so Excel's legacy encodings do no harm.
        header, rows = read_table(path, "utf-8", is_header, strict=False)
    if not header:
        raise LexloomError(f"{path} has no header with the columns 'item' and 'better'")
    return header, rows
