"""The train stage of transliteration."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from lexloom.training.loop import backward, train
from lexloom.translit.network import Tagger
from lexloom.translit.windows import Windows


class TaggingLesson:
    unit = "characters"
    allows_bfloat16 = False  # Autocast would run cuDNN's LSTM in float16, where small gradients vanish.

    def __init__(self, aligned: Path, settings: Mapping[str, Any], device: torch.device) -> None:
        self.windows, self.device = Windows(aligned, settings), device
        alphabet, labels = self.windows.alphabet, self.windows.sampler.label_names
        self.network = Tagger(torch.from_numpy(alphabet.features(settings["habits"])), len(labels), settings).to(device)
        self.steps_per_pass = len(self.windows.text) / (settings["batch"] * settings["window"])
        self.description: dict[str, Any] = {
            "characters": alphabet.characters,
            "labels": labels,
            "vocabulary_sizes": {"input": alphabet.size, "output": len(labels)},
        }

    def learn(self, step: int, random: np.random.Generator) -> tuple[Tensor, int]:
        inputs, labels = (torch.from_numpy(array).to(self.device, torch.int64) for array in self.windows.draw(random))
        loss = torch.nn.functional.nll_loss(self.network(inputs).flatten(0, 1), labels.flatten())
        return backward(loss), inputs.numel()


def train_tagger(
    aligned: Path, settings: Mapping[str, Any], states: Path, output: Path, device: str = "cpu", threads: int = 1
) -> None:
    data = [aligned / name for name in ("text.ids", "rules.json", "words.ids", "foreign.ids")]
    used = data if settings["habits"] else data[:2]
    train(lambda chosen: TaggingLesson(aligned, settings, chosen), used, settings, states, output, device, threads)
