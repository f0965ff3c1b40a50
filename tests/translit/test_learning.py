import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import yaml
from support.projects import ROOT, SAMPLE, lexloom

from lexloom.project import language_file
from lexloom.translit.language import load_rules, read_language
from lexloom.translit.sampler import Sampler

LINES = [
    line
    for name in ("stories", "valid", "test")
    for line in (SAMPLE / f"hy-{name}.txt").read_text("utf-8").splitlines()
]
SAMPLER = Sampler(load_rules(language_file("hy")))


def romanized(lines):
    return SAMPLER.romanize("\n".join(lines), "default", np.random.default_rng(0)).split("\n")


def test_pairs_give_back_the_hidden_table(tmp_path):
    rows = "".join(f"{typed}\t{native}\n" for typed, native in zip(romanized(LINES * 2), LINES * 2, strict=True))
    (tmp_path / "pairs.tsv").write_text(rows, encoding="utf-8")
    lexloom("learn-rules", "--pairs", "pairs.tsv", "-o", "xx.yaml", cwd=tmp_path)
    rules = read_language(tmp_path / "xx.yaml")[0].rules
    assert [rules[key] for key in ("ա", "^ո", "ո")] == [{"a": 1}, {"vo": 1}, {"o": 1}]
    assert rules["ու"]["u"] > 0.95
    assert rules["ը"] == pytest.approx({"@": 0.45, "y": 0.35, "e": 0.2}, abs=0.1)
    assert "already exists" in lexloom("learn-rules", "--pairs", "pairs.tsv", "-o", "xx.yaml", cwd=tmp_path, fails=True)


def test_text_alone_gives_weights_and_missing_spellings(tmp_path):
    rough = {key: list(spellings) for key, spellings in read_language(language_file("hy"))[0].rules.items()}
    rough |= {"ը": ["y", "e"], "ք": ["k"], "շ": ["s"]}
    (tmp_path / "rough.yaml").write_text(yaml.safe_dump({"rules": rough, "marks": "՞՛՜"}))
    (tmp_path / "typed.txt").write_text("\n".join(romanized(LINES * 3)), encoding="utf-8")
    (tmp_path / "native.txt").write_text("\n".join(LINES), encoding="utf-8")
    lexloom(
        "learn-rules",
        "--romanized",
        "typed.txt",
        "--corpus",
        "native.txt",
        "--start",
        "rough.yaml",
        "-o",
        "xx.yaml",
        cwd=tmp_path,
    )
    rules = read_language(tmp_path / "xx.yaml")[0].rules
    found = rules["ը"]["@"], rules["ք"]["q"], rules["շ"]["sh"], rules["ե"]["e"]
    assert found == pytest.approx((0.45, 0.7, 0.8, 0.8), abs=0.15)


def test_the_page_on_adding_a_language_works(tmp_path):
    page = (ROOT / "docs/add-a-language.md").read_text(encoding="utf-8")
    script = "\n".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    path = f"{Path(sys.executable).parent}:/usr/bin:/bin"
    done = subprocess.run(
        ["bash", "-euc", script],
        cwd=tmp_path,
        env={"PATH": path, "HOME": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-3000:]
    assert done.stdout.splitlines()[-1] == re.search(r"# prints: (.*)", page)[1]
