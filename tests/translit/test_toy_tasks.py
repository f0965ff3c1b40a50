import random

import numpy as np
import pytest
import torch
from support.projects import SAMPLE, TINY_TAGGER
from support.recipes import make_transliterator

from lexloom import Transliterator
from lexloom.files import read_json
from lexloom.project import language_file
from lexloom.scoring.edits import edit_scores, line_counts
from lexloom.translit.export import load_network
from lexloom.translit.sampler import Sampler

BUDGET = {"width": 32, "batch": 16, "steps": 120, "save_every": 120}
CASELESS = "case: none\nrules: {ა: a, ი: i, ო: o, ტ: t, თ: T, ს: s, შ: {S: 1, sh: 1}, რ: r, ღ: R, მ: m}"
VOWELLESS = (
    "case: none\nrules:\n"
    + "".join(
        f"  {letter}: {{{sound}: 3, {sound}a: 2, {sound}e: 2, {sound}o: 1}}\n"
        for letter, sound in zip("بدرسکلمن", "bdrsklmn", strict=True)
    )
    + "  ا: {aa: 1, a: 1}\n  ی: {i: 2, y: 1}\n"
)


def invented_lines(letters):
    draw = random.Random(0)
    words = ["".join(draw.choices(letters, k=draw.randint(3, 6))) for _ in range(150)]
    return [" ".join(draw.choices(words, k=6)) for _ in range(400)]


def cer(model, lines):
    sampler, random_state = Sampler(model.rules), np.random.default_rng(5)
    outputs = model.transliterate([sampler.romanize(line, "default", random_state) for line in lines])
    return edit_scores([line_counts(output, [line]) for output, line in zip(outputs, lines, strict=True)])["cer"]


@pytest.mark.parametrize(
    ("language", "letters"), [(CASELESS, "აიოტთსშრღმ"), (VOWELLESS, "بدرسکلمنای")], ids=["T-and-t", "no-vowels"]
)
def test_another_kind_of_script_needs_only_a_language_file(tmp_path, language, letters):
    (tmp_path / "xx.yaml").write_text(language, encoding="utf-8")
    lines = invented_lines(letters)
    model = Transliterator.load(
        make_transliterator(tmp_path, tmp_path / "xx.yaml", lines[:340], lines[340:360], **BUDGET)
    )
    assert cer(model, lines[360:]) < 1
    if language == CASELESS:
        assert model.transliterate("Tati taTi Mami") == "თატი ტათი მამი"


def test_the_papers_network_learns_what_only_context_tells(tmp_path):
    (tmp_path / "xx.yaml").write_text("rules: {а: a, о: o, т: t, д: t}", encoding="utf-8")
    draw = random.Random(0)
    lines = [" ".join("".join(draw.choices(["та", "до", "а", "о"], k=3)) for _ in range(9)) for _ in range(200)]
    model = Transliterator.load(
        make_transliterator(tmp_path, tmp_path / "xx.yaml", lines[:150], lines[150:170], "paper", **BUDGET)
    )
    assert cer(model, lines[170:]) < 0.5
    assert model.transliterate("  tato\t😀 ж\r\n") == "  тадо\t😀 ж\r\n"


@pytest.mark.parametrize("system", ["paper", "best"])
def test_the_export_gives_the_networks_log_probabilities(tmp_path, system):
    lines = (SAMPLE / "hy-stories.txt").read_text("utf-8").splitlines()
    model = Transliterator.load(
        make_transliterator(tmp_path, language_file("hy"), lines, lines[:5], system, **TINY_TAGGER | {"save_every": 20})
    )
    network = load_network(
        tmp_path / "checkpoints/step-0000020.safetensors", read_json(tmp_path / "checkpoints/training.json")["settings"]
    )
    for shape in ((1, 3), (5, 70)):
        ids = np.random.default_rng(0).integers(model.decoder.tagger.alphabet.size, size=shape)
        assert model.decoder.tagger.run(ids) == pytest.approx(network(torch.from_numpy(ids)).numpy(), abs=1e-3)
