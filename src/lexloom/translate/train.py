"""The train stage of translation."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from lexloom.files import read_json
from lexloom.training.loop import train
from lexloom.translate.batches import Pairs
from lexloom.translate.network import Transformer


class TranslationLesson:
    unit = "tokens"
    allows_bfloat16 = True

    def __init__(self, segments: Path, settings: Mapping[str, Any], device: torch.device) -> None:
        vocabularies = read_json(segments / "vocabularies.json")
        names = ["piece", *settings["factors"]]
        columns = [list(vocabularies).index(name) for name in names]
        self.pairs = Pairs(segments, columns, settings["batch"], settings["seed"])
        self.steps_per_pass: float = self.pairs.steps_per_pass
        sizes = {name: len(vocabularies[name]) for name in [*names, "target"]}
        self.description: dict[str, Any] = {"vocabulary_sizes": sizes}
        self.network = Transformer(settings, [sizes[name] for name in names], sizes["target"]).to(device)
        self.device = device

    def losses(self, step: int, random: np.random.Generator) -> Iterator[tuple[Tensor, int]]:
        chosen = self.pairs.chosen(step)
        targets = int(self.pairs.lengths[chosen, 1].sum()) + len(chosen)
        for part in self.pairs.parts(chosen):
            batch = self.pairs.batch(part, self.device)
            yield self.network.loss(batch) * (len(batch.target) / targets), len(batch.source) + len(batch.target)


def train_transformer(
    segments: Path, settings: Mapping[str, Any], states: Path, output: Path, device: str = "cpu", threads: int = 1
) -> None:
    data = [segments / name for name in ("source.npy", "target.npy", "lengths.npy", "vocabularies.json")]
    train(lambda chosen: TranslationLesson(segments, settings, chosen), data, settings, states, output, device, threads)
