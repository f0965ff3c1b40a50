"""The recipes that every config can name. Unlisted settings have the defaults in `recipes.py`."""

from typing import Any

_PAPER_2016 = {"passes": 5.1, "batch": 350, "optimizer": "adagrad", "learning_rate": 0.01, "clip": 0.1}
_PAPER_2021 = {
    "steps": 15000,
    "optimizer": "lazy_adam",
    "learning_rate": 2.0,
    "schedule": "noam",
    "warmup": 8000,
    "save_every": 1000,
}

BUILTIN: dict[str, dict[str, dict[str, Any]]] = {
    "translit": {
        "rules": {"depth": 0, "steps": 1},
        "paper": _PAPER_2016,
        "best": {
            "width": 64,
            "embedding": 32,
            "window": 48,
            "punctuation": 14,
            "habits": True,
            "lexicon": True,
            "passes": 6,
            "min_steps": 1000,
            "max_steps": 10000,
            "optimizer": "muon",
            "learning_rate": 0.006,
            "weight_decay": 0.02,
            "schedule": "linear",
            "warmup": 100,
            "clip": 1,
        },
    },
    "translate": {
        "mixed": {**_PAPER_2021, "target_merges": 0},
        "subtoken": _PAPER_2021,
        "decomposed": {
            **_PAPER_2021,
            "unit": "lemma",
            "source_merges": 0,
            "target_merges": 0,
            "factors": ["pos", "morphology", "dependency"],
        },
        "sublemma": {**_PAPER_2021, "unit": "lemma", "factors": ["tag", "pos", "morphology", "dependency"]},
        "best": {
            "unit": "lemma",
            "factors": ["tag", "pos", "morphology"],
            "target_merges": 2000,
            "placeholders": True,
            "encoder_layers": 4,
            "decoder_layers": 2,
            "width": 192,
            "heads": 4,
            "feed_forward": 576,
            "tied": True,
            "inner_dropout": 0,
            "passes": 11,
            "min_steps": 1500,
            "max_steps": 20000,
            "batch": 128,
            "optimizer": "muon",
            "learning_rate": 0.005,
            "weight_decay": 0.1,
            "schedule": "linear",
            "warmup": 200,
            "beam": 4,
            "length_penalty": 1.5,
            "allow_unknown": False,
            "split_sentences": True,
        },
    },
}
