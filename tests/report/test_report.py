import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from support.projects import SAMPLE, TINY_TAGGER, lexloom, scores, write_config

from lexloom.config.plan import Plan
from lexloom.report.page import write_report

SCRIPT = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"


def opened(browser, path, width):
    page, requests = browser.new_page(viewport={"width": width, "height": 800}, bypass_csp=True), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    return page


@pytest.mark.parametrize("width", [360, 1200])
def test_the_first_screen_says_who_won(sample, browser, width):
    page = opened(browser, sample / "results/report.html", width)
    assert "only show that the pipeline works" in page.inner_text(".note")
    headline = page.locator("article").first
    assert re.search(r"wins|winner", headline.inner_text()) and "p = " in headline.inner_text()
    assert headline.bounding_box()["y"] < 300
    assert {"Scores", "Errors", "What the network learned", "Representations", "Data", "Training", "Cost"} <= set(
        page.locator("h3").all_inner_texts()
    )
    files = sample / "results/report-files"
    assert len(list(files.rglob("*.svg"))) == page.locator("img").count()
    assert len(list(files.rglob("*.tsv"))) == len(list(files.rglob("*.tex"))) == page.locator("table").count()


def test_grids_outside_systems_and_hostile_text(tmp_path, browser):
    (tmp_path / "test.tsv").write_text(f"barev {SCRIPT}\tբարև {SCRIPT}\n=1+tun\t=1+տուն\n", encoding="utf-8")
    (tmp_path / "theirs.txt").write_text(f"բարեվ {SCRIPT}\n=1+տուն\n", encoding="utf-8")
    task = {"train": str(SAMPLE / "hy-stories.txt"), "test": "test.tsv", "settings": TINY_TAGGER}
    recipes = {
        "grid": {"from": "paper", "depth": [1, 2], "seed": [1, 2], "save_every": 20},
        "their_tool": {"outputs": {"test": "theirs.txt"}},
        "shipped": {"model": "hy"},
    }
    write_config(tmp_path, {"note": SCRIPT, "translit": {"hy": task | {"systems": list(recipes)}}, "recipes": recipes})
    lexloom("run", "--cores", "2", cwd=tmp_path)

    found = scores(tmp_path / "results")
    assert found["translit", "their_tool", "test", "edits"] == 2 and found["translit", "shipped", "valid", "cer"] < 2
    page = opened(browser, tmp_path / "results/report.html", 800)
    assert page.evaluate("window.ran") is None and page.locator("script").count() == 0
    assert page.inner_text(".note") == SCRIPT and SCRIPT in page.locator("dd").first.inner_text()
    files = tmp_path / "results/report-files/translit/hy"
    grid = [line.split("\t") for line in (files / "grid-grid.tsv").read_text().splitlines()]
    mean = sum(found["translit", f"grid.depth-1.seed-{seed}", "test", "cer"] for seed in (1, 2)) / 2
    assert grid[1][:2] == ["1", "2"] and float(grid[1][3]) == pytest.approx(mean, abs=0.01)
    assert r"their\_tool" in (files / "scores-test.tex").read_text()


def test_a_systems_name_stays_text(sample, tmp_path, browser, monkeypatch):
    """A config cannot give such a name, but the page must not depend on that."""
    name = "<script>window.ran=1<\\script><img src=x onerror=window.ran=1>"
    monkeypatch.chdir(shutil.copytree(sample, tmp_path / "copy"))
    plan = Plan(yaml.safe_load(Path("config/config.yaml").read_text("utf-8")))
    task = plan.of("translit")[0]
    task.resolved["rules"] = replace(task.resolved["rules"], name=name)
    task.resolved[name] = replace(task.resolved["rules"], family="")
    (task.folder / "rules").rename(task.folder / name)
    write_report(plan, ["translit"], tmp_path / "report.html", tmp_path / "scores.tsv", tmp_path / "files")
    page = opened(browser, tmp_path / "report.html", 1200)
    assert page.evaluate("window.ran") is None and page.locator("script").count() == 0
    assert name in page.locator("td").all_inner_texts()
    assert "<script" not in (tmp_path / "files/translit/hy/scores.svg").read_text("utf-8")


def test_ratings_reach_the_report(sample, tmp_path):
    from openpyxl import load_workbook

    project = shutil.copytree(sample, tmp_path / "copy")
    arguments = ["rating-sheet", "results/translate/ru-vi", "--systems", "best", "mixed", "--items", "12"]
    lexloom(*arguments, cwd=project)
    key = yaml.safe_load((project / "ratings/key.json").read_text())
    book = load_workbook(project / "ratings/sheet.xlsx")
    for row in book.active.iter_rows(min_row=3):
        row[5].value = "AB"[key[row[0].value].index("best")]
    book.save(project / "ratings/sheet.xlsx")
    answers = [
        f"{item};{'tie' if place < 2 else 'ab'[systems.index('best')]}\r\n"
        for place, (item, systems) in enumerate(key.items())
    ]
    (project / "ratings/second.csv").write_text(
        "\ufeffRatings;\r\nItem;Better\r\n" + "".join(answers), encoding="utf-8"
    )
    assert "not empty" in lexloom(*arguments, cwd=project, fails=True)

    config = yaml.safe_load((project / "config/config.yaml").read_text("utf-8"))
    config["translate"]["ru-vi"]["ratings"] = {
        "key": "ratings/key.json",
        "sheets": ["ratings/sheet.xlsx", "ratings/second.csv"],
    }
    write_config(project, config)
    lexloom("run", "translate", cwd=project)
    files = project / "results/translate/report-files/translate/ru-vi"
    assert (files / "ratings.tsv").read_text().splitlines()[1] == "best\tmixed\t12\t0\t0\t0.000"
    assert (files / "agreement.tsv").read_text().splitlines()[1].split("\t")[2:4] == ["12", "83.33"]
    assert "Transliteration" not in (project / "results/translate/report.html").read_text("utf-8")
