import json
import random

import pytest
from support.projects import TINY_TRANSFORMER
from support.recipes import make_translator

from lexloom import LexloomError, Translator
from lexloom.translate import translator
from lexloom.translate.words import plain_words

BUDGET = TINY_TRANSFORMER | {"steps": 250, "save_every": 250, "batch": 32, "warmup": 60, "learning_rate": 0.5}
ANIMALS = {"кот": "mèo", "слон": "voi", "тигр": "hổ", "бык": "bò"}


def annotate(sentences):
    """The plural ending is in no lemma, so only the morphology tells of it."""
    return [
        [
            word._replace(lemma=word.text.removesuffix("ы"), morphology=f"Plural={word.text[-1] == 'ы'}")
            for word in plain_words(sentence)
        ]
        for sentence in sentences
    ]


@pytest.mark.parametrize(
    ("factors", "lowest", "highest"), [(["tag", "morphology"], 0.95, 1), (["tag", "pos"], 0, 0.45)]
)
def test_only_a_factor_solves_the_plural(tmp_path, monkeypatch, factors, lowest, highest):
    monkeypatch.setattr(translator, "load_annotator", lambda *arguments: annotate)
    draw, pairs = random.Random(0), []
    for _ in range(700):
        words = [(draw.choice(list(ANIMALS)), draw.random() < 0.5) for _ in range(2)]
        pairs.append(
            [" ".join(w + "ы" * many for w, many in words), " ".join(ANIMALS[w] + "s" * many for w, many in words)]
        )
    train, test = pairs[:600], pairs[600:]
    (tmp_path / "words").write_text("".join(json.dumps(words) + "\n" for words in annotate(pair[0] for pair in train)))
    model = make_translator(tmp_path, train, train[:20], "sublemma", [tmp_path / "words"], factors=factors, **BUDGET)
    outputs = Translator.load(model).translate([source for source, _ in test])
    assert (
        lowest
        <= sum(output == target for output, (_, target) in zip(outputs, test, strict=True)) / len(test)
        <= highest
    )


def test_a_validation_set_in_other_languages_stops_before_training(tmp_path):
    with pytest.raises(LexloomError, match="100% of the validation set's source tokens are unknown"):
        make_translator(tmp_path, list(ANIMALS.items()), [("mèo", "кот")], "subtoken", **BUDGET)
