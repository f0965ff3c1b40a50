import shutil
import subprocess
import sys
import time

import pytest
import yaml
from support.projects import lexloom, planned_jobs, scores, write_config

TRANSLATORS = ["mixed", "subtoken", "decomposed", "sublemma", "best"]
REPORT = {"report/all"}


@pytest.fixture
def project(sample, tmp_path):
    """A copy in another place, which by itself must change nothing."""
    return shutil.copytree(sample, tmp_path / "moved")


def change(project, path, value):
    config = part = yaml.safe_load((project / "config/config.yaml").read_text("utf-8"))
    *parents, last = path.split(".")
    for key in parents:
        part = part.setdefault(key, {})
    part[last] = value
    write_config(project, config)


def jobs(system, *stages):
    return {f"{stage}/{system}" for stage in stages} | REPORT


def test_every_system_learns(sample):
    found = scores(sample / "results")
    cer = {system: found["translit", system, "test", "cer"] for system in ("rules", "paper", "best")}
    assert max(cer["paper"], cer["best"]) < cer["rules"] / 2
    assert all(found["translate", system, "test", "bleu"] > 80 for system in TRANSLATORS)
    header, *rows = (sample / "results/scores.tsv").read_text("utf-8").splitlines()
    assert header == "branch\ttask\tsystem\tset\tmetric\tvalue" and rows == sorted(rows)


def test_a_second_run_does_nothing(project):
    assert "Nothing to be done" in lexloom("run", cwd=project)


@pytest.mark.parametrize(
    ("path", "value", "wanted"),
    [
        ("recipes.sublemma.beam", 2, jobs("translate.ru-vi.sublemma", "sweep", "evaluate")),
        ("recipes.sublemma.learning_rate", 0.4, jobs("translate.ru-vi.sublemma", "train", "sweep", "evaluate")),
        ("recipes.paper.learning_rate", 0.02, jobs("translit.hy.paper", "train", "sweep", "evaluate")),
        ("note", "Another note.", REPORT),
        ("device", "cpu", REPORT),
    ],
)
def test_a_setting_reruns_only_what_depends_on_it(project, path, value, wanted):
    change(project, path, value)
    assert planned_jobs(project, "--cores", "1") == wanted


def test_data_reruns_its_own_branch_and_a_comment_trains_no_step(project):
    with (project / "config/languages/hy.yaml").open("a") as file:
        file.write("# A comment.\n")
    printed = lexloom("run", "results/translit/hy/paper/checkpoints", cwd=project)
    assert "resuming at step 300 of 300" in printed and ", loss" not in printed
    with (project / "resources/sample/hy-stories.txt").open("a", encoding="utf-8") as file:
        file.write("Մի նոր տող։\n")
    planned = planned_jobs(project)
    assert "train/translit.hy.paper" in planned and not any("translate" in job for job in planned)


def test_one_stage_of_one_system_reruns_from_scratch(project):
    before, started = (project / "results/scores.tsv").read_bytes(), time.time()
    printed = lexloom("rerun", "train", "results/translit/hy/paper", "--cores", "1", cwd=project)
    logs = {
        f"{log.parent.name}/{log.stem}" for log in project.glob("results/logs/*/*.log") if log.stat().st_mtime > started
    }
    assert logs == jobs("translit.hy.paper", "train", "sweep", "evaluate")
    assert "step 300 of 300, loss" in printed and "resuming" not in printed
    assert (project / "results/scores.tsv").read_bytes() == before


def test_replaced_state_is_listed_and_pruned_only_when_asked(project):
    change(project, "recipes.paper.steps", 5)
    lexloom("run", "results/translit/hy/paper/checkpoints", cwd=project)
    statuses = [line.split("\t")[-1] for line in lexloom("state", cwd=project).splitlines()]
    assert sorted(statuses) == ["in use"] * 7 + ["replaced"]
    lexloom("state", "--prune", cwd=project)
    assert len(list((project / "results/state").iterdir())) == 7


def test_every_stage_is_a_target(project):
    stages = "download extract filter romanize align annotate segment train sweep evaluate report"
    assert planned_jobs(project, *stages.split(), "translit", "translate") == {"report/translit", "report/translate"}
    assert planned_jobs(project, "romanize", "--forcerun", "romanize_sets") == {"romanize/translit.hy"}


def test_snakemakes_own_report(project):
    lexloom("run", "--report", "own.html", cwd=project)
    assert "scores.tsv" in (project / "own.html").read_text("utf-8")


def test_another_workflow_can_use_this_one_as_a_module(tmp_path):
    (tmp_path / "text.txt").write_text("".join(f"բարև ձեզ {number}\n" for number in range(50)), encoding="utf-8")
    (tmp_path / "Snakefile").write_text(
        "from lexloom.project import PROJECT\n"
        "module lexloom:\n"
        "    snakefile: str(PROJECT / 'workflow/Snakefile')\n"
        "    config: {'results': 'inner', 'translit': {'hy': {'train': 'text.txt', 'systems': ['rules']}}}\n"
        "use rule * from lexloom as lexloom_*\n"
    )
    done = subprocess.run(
        [sys.executable, "-m", "snakemake", "-c1", "lexloom_all"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-3000:]
    assert scores(tmp_path / "inner")["translit", "rules", "test", "cer"] < 20
