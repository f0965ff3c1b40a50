import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.projects import lexloom

from lexloom.errors import LexloomError
from lexloom.translit.language import load_rules, read_language
from lexloom.translit.sampler import Sampler


def written(folder, text):
    (folder / "xx.yaml").write_bytes(text.encode())
    return folder / "xx.yaml"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("rules:\n  а: a\n  б: {b: -1}", "line 3: .*greater than 0"),
        ("rules:\n  а:\n    a: 1\n    o: often", "line 4: .*valid number"),
        ("rules:\n  а: a\n  б: b\n  а: o", "line 4: duplicate key 'а', first on line 2"),
        ("rules:\n  а: a\n  ь:\n", "line 3: a spelling is missing"),
        ("rules:\n  а: a\n  ы: @", "line 3: .*quote"),
        ("rules:\n  а: a\nstyle: {}", "line 3: .*did you mean 'styles'"),
        ("rules:\n  а: a\nstyles:\n  x:\n    б: b", "line 5: unknown letter 'б'"),
        ("rules:\n  а: A", "line 2: .*case: none"),
        ("format: 2\nrules: {а: a}", "line 1: format"),
    ],
)
def test_each_fault_is_named_with_its_line(tmp_path, text, fault):
    with pytest.raises(LexloomError, match=f"xx.yaml, {fault}"):
        read_language(written(tmp_path, text))


def test_no_and_4_stay_spellings_and_are_pointed_out(tmp_path):
    language, remarks = read_language(
        written(tmp_path, "\ufeffrules:\r\n  но: no\r\n  ч: {4: 1, ch: 3}\r\n  и\u0306: j")
    )
    assert language.rules == {"но": {"no": 1}, "ч": {"4": 1, "ch": 3}, "й": {"j": 1}}
    assert ["line 2" in remarks[0], "line 3" in remarks[1], len(remarks)] == [True, True, 2]


def test_rules_may_be_long_placed_or_empty(tmp_path):
    rules = load_rules(written(tmp_path, 'rules: {а: a, б: b, б$: p, ^а: ha, аб: x, ь: ""}'))
    assert Sampler(rules).romanize("а ббаа бб Аб бьа ь", "default", np.random.default_rng(0)) == "ha bbaa bp X ba ь"


def test_checking_shows_spellings_and_uncovered_letters(tmp_path):
    path = written(tmp_path, "rules: {а: a, б: b}")
    (tmp_path / "corpus.txt").write_text("баба, OK\nаба\nбаня\n", encoding="utf-8")
    printed = lexloom("check-language", path, "--corpus", tmp_path / "corpus.txt", fails=True)
    assert "baba, OK" in printed and printed.count("corpus.txt, line 3: no rule") == 2
    assert "no faults" in lexloom("check-language", "el")


PIECES = [
    "rules:",
    "styles:",
    "habits:",
    "\n",
    "\n  ",
    "\n    ",
    "а: ",
    "^",
    "$",
    "a",
    "1",
    "no",
    '""',
    "&x ",
    "*x",
    *"{}[],:?- ",
]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_rules_or_a_clear_error(tmp_path_factory, text):
    with contextlib.suppress(LexloomError):
        sampler = Sampler(load_rules(written(tmp_path_factory.getbasetemp(), "rules:\n  б: b\n  " + text)))
        assert sampler.romanize("б", "default", np.random.default_rng(0))
