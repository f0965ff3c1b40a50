"""The shipped full-size configs and Stanza, against a loopback server."""

import shutil

import pytest
import yaml
from support import stanza_models
from support.projects import ROOT, SAMPLE, TINY_TAGGER, TINY_TRANSFORMER, lexloom, planned_jobs, scores, write_config
from support.site import Site

from lexloom.files import read_json


@pytest.fixture(scope="module")
def stanza_site(tmp_path_factory):
    models = stanza_models.train(tmp_path_factory.mktemp("stanza"))
    rows = [line.split("\t") for line in (SAMPLE / "ru-vi.tsv").read_text("utf-8").splitlines()[1:601]]
    doubled = [[f"{a[side][:-1]}, {b[side]}" for side in (0, 1)] for a, b in zip(rows[::2], rows[1::2], strict=True)]
    valid = (SAMPLE / "hy-valid.txt").read_text("utf-8").splitlines()
    with Site() as site:
        stanza_models.publish(site, models, ["ru", "cs"])
        for wiki in ("hywiki", "simplewiki"):
            site.add_wiki(wiki, "2026-12-01", [(SAMPLE / "hywiki.xml.bz2").read_bytes()])
        site.add_opus("TED2020", "ru-vi", doubled)
        site.files["/dev.conllu"] = "".join(f"# text = {line}\n\n" for line in valid).encode()
        yield site


def downloads(site):
    return {"wikipedia": site.url, "opus": site.url, "stanza": f"{site.url}/stanza"}


@pytest.mark.parametrize("name", ["full", "paper", "depth", "factors"])
def test_a_dry_run_needs_no_network_and_has_nothing_of_the_sample(tmp_path, name):
    with Site() as site:
        write_config(tmp_path, {"downloads": downloads(site)}, "sites.yaml")
        printed = lexloom("run", "all", "-n", "--configfile", ROOT / f"config/{name}.yaml", "sites.yaml", cwd=tmp_path)
    assert f"results/{name}/report.html" in printed and "resources/sample" not in printed
    assert not site.requests


@pytest.mark.parametrize(("preset", "trained"), [("full", 2), ("paper", 5)])
def test_the_preset_runs_end_to_end(stanza_site, tmp_path, preset, trained):
    lexloom("init", tmp_path, "--preset", preset)
    config = yaml.safe_load((tmp_path / "config/config.yaml").read_text()) | {"downloads": downloads(stanza_site)}
    config["translit"]["hy"] |= {"valid": f"{stanza_site.url}/dev.conllu", "settings": TINY_TAGGER}
    config["translate"]["ru-vi"] |= {"settings": TINY_TRANSFORMER, "shards": 2}
    if preset == "paper":
        config["translate"]["ru-vi"]["split"] = {"sizes": [100, 10, 10]}
    write_config(tmp_path, config)
    printed = lexloom("run", "--cores", "2", cwd=tmp_path)

    results = tmp_path / "results" / preset
    assert printed.count("step 20 of 20") == trained
    assert set(scores(results).index.get_level_values("branch")) == {"translit", "translate"}
    assert "2026-12-01" in (results / "report.html").read_text("utf-8")
    assert not planned_jobs(tmp_path)
    if preset == "paper":
        filtered = read_json(results / "translate/ru-vi/filtered/filter.json")
        assert filtered["sets"]["train"]["lines"] == 100 and filtered["dropped"]["too short"]


def test_another_pair_with_multi_word_tokens_needs_only_a_config(stanza_site, tmp_path):
    (tmp_path / "pairs.tsv").write_text(
        "".join("\t".join(pair) + "\n" for pair in stanza_models.czech_pairs(600)), "utf-8"
    )
    settings = TINY_TRANSFORMER | {"steps": 150, "save_every": 150, "batch": 16, "learning_rate": 0.02}
    write_config(
        tmp_path,
        {"downloads": downloads(stanza_site), "translate": {"cs-en": {"train": "pairs.tsv", "settings": settings}}},
    )
    lexloom("run", "translate", "--cores", "1", cwd=tmp_path)
    task = tmp_path / "results/translate/cs-en"
    assert (task.parent / "report.html").is_file()
    assert '"být", "' in (task / "annotated/0-of-1.jsonl").read_text("utf-8")

    moved = shutil.move(task / "best/model", tmp_path / "elsewhere")
    assert (
        lexloom("translate", "--model", moved, stdin="Chce tam abych pil doma.\n")
        == "He wants there that I drink at home.\n"
    )
    shutil.rmtree(tmp_path / "results/annotators")
    assert "Stanza's models for 'cs'" in lexloom("translate", "--model", moved, stdin="Chce.\n", fails=True)
