import pandas as pd
import pytest
from openpyxl import load_workbook

from lexloom.errors import LexloomError
from lexloom.files import read_json
from lexloom.report.ratings import kappa, sign_test
from lexloom.report.table_files import to_tsv
from lexloom.scoring.rating_sheets import read_sheet, write_sheet


def test_a_sheet_is_blind_shuffled_and_text(tmp_path):
    evaluated = {
        system: [{"input": f"=SUM({n})", "references": ["@x"], "output": f"={mark}{n}"} for n in range(40)]
        for system, mark in (("first", 1), ("second", 2))
    }
    write_sheet(evaluated, 30, 1, tmp_path)
    key, rows = (
        read_json(tmp_path / "key.json"),
        list(load_workbook(tmp_path / "sheet.xlsx").active.iter_rows(min_row=3)),
    )
    assert all(cell.data_type == "s" and "first" not in cell.value for row in rows for cell in row[:5])
    assert [row[3].value[1] == "1" for row in rows] == [key[row[0].value][0] == "first" for row in rows]
    assert 5 < sum(systems[0] == "first" for systems in key.values()) < 25


@pytest.mark.parametrize(
    ("rows", "cause"), [("i,maybe", "line 2: write A, B or tie"), ("i,a\nj,b", "line 3: 'j'"), ("i,", "no ratings")]
)
def test_a_wrong_sheet_is_refused(tmp_path, rows, cause):
    (tmp_path / "a.csv").write_text(f"item,better\n{rows}\n")
    with pytest.raises(LexloomError, match=cause):
        read_sheet(tmp_path / "a.csv", {"i": ["x", "y"]})


def test_a_csv_in_a_legacy_encoding_is_read(tmp_path):
    (tmp_path / "a.csv").write_text('item;source;better\r\ni;"Да; нет";B\r\n', encoding="cp1251")
    assert read_sheet(tmp_path / "a.csv", {"i": ["x", "y"]}) == {"i": "y"}


def test_statistics_match_worked_examples():
    assert (sign_test(8, 2), sign_test(3, 3), sign_test(0, 0)) == (112 / 1024, 1, 1)
    assert kappa("y" * 25 + "n" * 25, "y" * 20 + "n" * 5 + "y" * 10 + "n" * 15) == pytest.approx(0.4)


def test_table_cells_stay_text_in_a_spreadsheet():
    assert to_tsv(pd.DataFrame({"Got": ["=1+1", "@"], "By": [-1.5, 2000.25]})) == "Got\tBy\n'=1+1\t-1.50\n'@\t2000.25\n"
