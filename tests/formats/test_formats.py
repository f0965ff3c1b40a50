"""Each numbered folder holds files that a released version saved. They are never remade, and must keep opening."""

import shutil
from pathlib import Path

import pytest
import yaml
from support.recipes import stage_settings

from lexloom import LexloomError, Translator, Transliterator
from lexloom.config.plan import Plan
from lexloom.files import read_json, write_json
from lexloom.training.optimizers import make_optimizers
from lexloom.training.state import load_resume
from lexloom.translit.language import load_rules
from lexloom.translit.network import Tagger

FIRST = Path(__file__).parent / "1"


@pytest.mark.parametrize(
    ("system", "wanted"), [("rules", "дом мат там"), ("paper", "дом мать там"), ("best", "дом мать там")]
)
def test_transliterators(system, wanted):
    assert Transliterator.load(FIRST / system).transliterate("dom mat tam") == wanted


def test_translator():
    assert Translator.load(FIRST / "translate").translate(["кот 12", "дом"]) == ["12 mèo", "nhà"]


def test_config_and_language_file(monkeypatch):
    monkeypatch.chdir(FIRST)
    assert [len(task.systems) for task in Plan(yaml.safe_load(Path("config.yaml").read_text())).of()] == [3, 2]
    assert list(load_rules(Path("xx.yaml")).styles) == ["default", "soft"]


def test_resume_state():
    from safetensors.torch import load_file

    settings, saved = read_json(FIRST / "settings.json"), load_file(FIRST / "resume.safetensors")
    network = Tagger(saved["network/features"], len(saved["network/output.bias"]), settings)
    assert load_resume(FIRST, network, make_optimizers(network, settings))["step"] == 150
    assert network.output.bias.equal(saved["network/output.bias"])


def test_a_transformers_state_is_found_under_the_same_settings():
    settings = stage_settings("translate", "sublemma")("train")
    assert settings == read_json(FIRST / "transformer-settings.json")


def test_a_damaged_newer_or_other_model_is_refused_by_name(tmp_path):
    model = shutil.copytree(FIRST / "best", tmp_path / "mine")
    with pytest.raises(LexloomError, match="mine is a model for `lexloom translit`"):
        Translator.load(model)
    (model / "tagger.onnx").write_bytes((model / "tagger.onnx").read_bytes()[:-1])
    with pytest.raises(LexloomError, match=r"mine is damaged: tagger\.onnx"):
        Transliterator.load(model)
    write_json(model / "model.json", read_json(model / "model.json") | {"format": 99})
    with pytest.raises(LexloomError, match="mine has format 99"):
        Transliterator.load(model)
    (model / "model.json").write_text("{")
    with pytest.raises(LexloomError, match=r"mine is damaged: model\.json"):
        Transliterator.load(model)
