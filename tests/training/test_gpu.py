import pytest
import torch
from support.pairs import write_random_pairs
from support.recipes import stage_settings

from lexloom.files import read_json
from lexloom.training import loop
from lexloom.training.loop import Stepper
from lexloom.translate.train import TranslationLesson, train_transformer

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
SMALL = {"width": 64, "heads": 4, "feed_forward": 96, "encoder_layers": 2, "decoder_layers": 2, "batch": 16}


@pytest.fixture(params=["0", "1"], ids=["plain", "graphs"], autouse=True)
def graphs(request, monkeypatch):
    monkeypatch.setenv("LEXLOOM_CUDA_GRAPHS", request.param)


@pytest.fixture(params=["sublemma", "best"])
def settings(request, tmp_path):
    """A recipe, with random pairs for it in `tmp_path`. They give batches of several shapes, and a short last one."""
    changes = {"steps": 40, "warmup": 400, "save_every": 10, "dropout": 0, "inner_dropout": 0}
    settings = stage_settings("translate", request.param, **SMALL, **changes)("train")
    write_random_pairs(tmp_path, settings["factors"], 150, 29, 300, 300)
    return settings


def losses(folder, settings, device):
    torch.manual_seed(0)
    stepper = Stepper(TranslationLesson(folder, settings, torch.device(device)), settings, torch.device(device))
    return [stepper.take(step)[0].item() for step in range(1, 41)]


@pytest.mark.parametrize(("bfloat16", "tolerance"), [(False, 0.002), (True, 0.02)])
def test_steps_follow_the_cpus_in_float32(settings, tmp_path, monkeypatch, bfloat16, tolerance):
    monkeypatch.setattr(loop, "has_fast_bfloat16", lambda device: bfloat16 and device.type == "cuda")
    wanted = losses(tmp_path, settings, "cpu")
    assert wanted[-1] < 0.97 * wanted[0]
    assert losses(tmp_path, settings, "cuda") == pytest.approx(wanted, rel=tolerance)


def test_dropout_follows_the_seed(settings, tmp_path):
    lesson = TranslationLesson(tmp_path, settings | {"dropout": 0.3, "inner_dropout": 0.3}, torch.device("cuda"))

    def loss(seed):
        torch.manual_seed(seed)
        lesson.network.zero_grad()
        return lesson.learn(1, None)[0].item()

    plain, recorded, other, again = map(loss, (1, 1, 2, 1))
    assert plain == pytest.approx(recorded) == again != other


@pytest.mark.parametrize("devices", [("cpu", "cuda"), ("cuda", "cpu")])
def test_a_run_resumes_on_another_device(settings, tmp_path, monkeypatch, devices):
    def run(name, device):
        train_transformer(tmp_path, settings, tmp_path / name / "state", tmp_path / name / "out", device)
        return [point["loss"] for point in read_json(tmp_path / name / "out/training.json")["history"]]

    unbroken, take = run("a", "cpu"), Stepper.take
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Stepper, "take", lambda self, step: take(self, step) if step < 25 else 1 / 0)
        run("b", devices[0])
    assert run("b", devices[1]) == pytest.approx(unbroken, rel=0.02)
