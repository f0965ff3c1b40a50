import logging

import pytest
import torch
from support.projects import SAMPLE, TINY_TAGGER, TINY_TRANSFORMER
from support.recipes import stage_settings, write_sets

from lexloom.errors import LexloomError
from lexloom.files import read_json
from lexloom.project import language_file
from lexloom.training.loop import Stepper, budget
from lexloom.training.optimizers import ADAM_BETAS, DenseLazyAdam, learning_rate, orthogonalize
from lexloom.translate.segment import segment
from lexloom.translate.train import train_transformer
from lexloom.translit.align import align
from lexloom.translit.language import load_rules
from lexloom.translit.train import train_tagger


def trainer(folder, branch, system):
    """A function that trains into a subfolder, and gives the last checkpoint's bytes."""
    if branch == "translit":
        settings, train = stage_settings(branch, system, **TINY_TAGGER), train_tagger
        sets = write_sets(folder, [[line] for line in (SAMPLE / "hy-stories.txt").read_text("utf-8").splitlines()], [])
        align(sets / "train.tsv", [], [], load_rules(language_file("hy")), folder / "data")
    else:
        settings, train = (
            stage_settings(branch, system, **TINY_TRANSFORMER, unit="word", factors=["tag"]),
            train_transformer,
        )
        pairs = [line.split("\t")[:2] for line in (SAMPLE / "ru-vi.tsv").read_text("utf-8").splitlines()[1:60]]
        segment(write_sets(folder, pairs, pairs), [], settings("segment"), folder / "data")

    def run(name, **changes):
        train(folder / "data", settings("train") | changes, folder / name / "state", folder / name / "out")
        return (folder / name / "out/step-0000020.safetensors").read_bytes()

    return run


@pytest.fixture
def steps_taken(monkeypatch):
    """Records each step, and stops the run the first time that it reaches a step in `stop_at`."""
    taken, take = type("Steps", (list,), {"stop_at": set()})(), Stepper.take

    def watched(self, step):
        if step in taken.stop_at:
            taken.stop_at.remove(step)
            raise KeyboardInterrupt
        taken.append(step)
        return take(self, step)

    monkeypatch.setattr(Stepper, "take", watched)
    return taken


@pytest.mark.parametrize("recipe", ["translit/paper", "translit/best", "translate/subtoken", "translate/best"])
def test_a_resumed_run_ends_like_an_unbroken_one(tmp_path, steps_taken, caplog, recipe):
    caplog.set_level(logging.INFO)
    run = trainer(tmp_path, *recipe.split("/"))
    unbroken = run("a")
    steps_taken.stop_at.add(15)
    with pytest.raises(KeyboardInterrupt):
        run("b")
    steps_taken.clear()
    assert run("b") == unbroken
    assert steps_taken == list(range(11, 21))
    losses = [[point["loss"] for point in read_json(tmp_path / name / "out/training.json")["history"]] for name in "ab"]
    assert losses[0] == losses[1]
    assert "device: cpu" in caplog.text and "step 20 of 20, loss" in caplog.text


def test_other_settings_start_afresh_and_keep_the_finished_run(tmp_path, steps_taken):
    run = trainer(tmp_path, "translit", "paper")
    first = run("a")
    assert run("a", learning_rate=0.02) != first
    assert run("a") == first
    assert steps_taken == [*range(1, 21)] * 2


def test_a_diverging_loss_stops_before_anything_is_saved(tmp_path):
    with pytest.raises(LexloomError, match="loss became nan"):
        trainer(tmp_path, "translate", "subtoken")("a", learning_rate=1e30)
    assert not list(tmp_path.rglob("*.safetensors"))


def test_schedules_and_budgets():
    noam = stage_settings("translate", "sublemma")("train")
    assert learning_rate(noam, 8000, 15000) == pytest.approx(2 / 16 / 8000**0.5)
    assert learning_rate(noam, 4000, 15000) == pytest.approx(learning_rate(noam, 32000, 15000))
    best = stage_settings("translate", "best")("train")
    small, medium, large = (budget(best, pairs / best["batch"]) for pairs in (5000, 50_000, 300_000))
    assert best["min_steps"] == small < medium < large == best["max_steps"]
    assert learning_rate(best, small, small) < best["learning_rate"] / 100


def test_lazy_adam_on_dense_gradients_agrees_with_sparse_adam():
    tables = []
    for kind in (torch.optim.SparseAdam, DenseLazyAdam):
        torch.manual_seed(0)
        table = torch.nn.Embedding(30, 4, sparse=kind is torch.optim.SparseAdam)
        optimizer = kind(table.parameters(), betas=ADAM_BETAS)
        optimizer.param_groups[0]["lr"] = 0.1
        for _ in range(20):
            table(torch.randint(30, (8,))).sin().sum().backward()
            optimizer.step()
            optimizer.zero_grad()
        tables.append(table.weight)
    assert torch.allclose(*tables, atol=1e-5)


@pytest.mark.parametrize("shape", [(2, 16, 48), (2, 48, 16)])
def test_orthogonalizing_agrees_with_the_svd(shape):
    matrices = torch.randn(shape, generator=torch.Generator().manual_seed(0))
    left, _, right = torch.linalg.svd(matrices, full_matrices=False)
    assert torch.linalg.matrix_norm(orthogonalize(matrices).float() - left @ right, ord=2).max() < 0.4
