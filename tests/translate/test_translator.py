import shutil
import subprocess
import sys
import unicodedata

import pytest
from support.projects import SAMPLE, lexloom

from lexloom import Translator

SOURCES = [line.split("\t")[0] for line in (SAMPLE / "ru-vi.tsv").read_text("utf-8").splitlines()[1:41]]


@pytest.fixture(scope="module")
def model(sample, tmp_path_factory):
    return shutil.copytree(sample / "results/translate/ru-vi/best/model", tmp_path_factory.mktemp("moved") / "model")


@pytest.fixture(scope="module")
def best(model):
    return Translator.load(model)


def test_raw_text_in_and_out(best):
    assert best.translate(["Это мой дом.", "", None]) == ["Đây là nhà của tôi.", "", None]
    assert best.translate(unicodedata.normalize("NFD", " Это\xa0мой\tдом.\u2028")) == "Đây là nhà của tôi."


def test_a_line_that_is_only_copied_gains_nothing(best):
    assert best.translate(["https://a.org/b", "2027", "Good morning!"]) == ["https://a.org/b", "2027", "Good morning!"]


def test_the_command_keeps_every_line(model):
    printed = lexloom("translate", "--model", model, stdin="\ufeffЭто мой дом.\r\n\r\n \nЭто мой дом.")
    assert printed == "Đây là nhà của tôi.\r\n\r\n\nĐây là nhà của tôi.\n"


@pytest.mark.parametrize("system", ["best", "sublemma"])
def test_a_line_does_not_depend_on_its_neighbours(sample, system):
    translator = Translator.load(sample / f"results/translate/ru-vi/{system}/model")
    lines = [*SOURCES, "Совсем другие слова " * 9, "@@ \uffe8 x\uffe8y"]
    assert translator.translate(lines) == [translator.translate(line) for line in lines]


def test_sentences_are_split_and_joined(best):
    assert best.translate(" ".join(SOURCES[:6])) == " ".join(best.translate(SOURCES[:6]))


def test_nothing_is_cut_or_unknown_and_numbers_arrive(best):
    source = (
        ", ".join(f"кот видит {1000 + number} квазаров" for number in range(150))
        + " на https://a.org/b у Zoë "
        + "я" * 3000
    )
    output = best.translate(source)
    assert all(part in output for part in [*map(str, range(1000, 1150)), "https://a.org/b", "Zoë"])
    assert not any(mark in output for mark in ("<unk>", "@@", "⟦", "\uffed"))


def test_translating_does_not_import_torch(model):
    code = "import sys, lexloom; lexloom.Translator.load(sys.argv[1]).translate('дом'); print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code, model]).strip() == b"False"
