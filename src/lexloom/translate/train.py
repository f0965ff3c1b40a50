"""The train stage of translation."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from lexloom.files import read_json
from lexloom.training.graphs import Replayer
from lexloom.training.loop import backward, train
from lexloom.translate.batches import Batch, Pairs
from lexloom.translate.network import Transformer


class TranslationLesson:
    unit = "tokens"
    allows_bfloat16 = True

    def __init__(self, segments: Path, settings: Mapping[str, Any], device: torch.device) -> None:
        vocabularies = read_json(segments / "vocabularies.json")
        names = ["piece", *settings["factors"]]
        columns = [list(vocabularies).index(name) for name in names]
        self.pairs = Pairs(
            segments, columns, settings["batch"], settings["seed"], settings.get("random_batches", False)
        )
        self.steps_per_pass: float = self.pairs.steps_per_pass
        sizes = {name: len(vocabularies[name]) for name in [*names, "target"]}
        self.description: dict[str, Any] = {"vocabulary_sizes": sizes}
        self.network = Transformer(settings, [sizes[name] for name in names], sizes["target"]).to(device)
        self.device = device
        self.learn_grid: Callable[[Tensor], Tensor] = self._learn_grid
        if device.type == "cuda" and os.environ.get("LEXLOOM_CUDA_GRAPHS") == "1":
            self.learn_grid = Replayer(self._learn_grid, self.network, device)

    def learn(self, step: int, random: np.random.Generator) -> tuple[Tensor, int]:
        chosen = self.pairs.chosen(step)
        sources, targets = (self.pairs.lengths[chosen].sum(axis=0) + np.array([0, len(chosen)])).tolist()
        if self.device.type == "cuda":
            # Pinned, or else the copy would wait for the last step.
            return self.learn_grid(self.pairs.grid(chosen).pin_memory()), sources + targets
        loss = torch.zeros(())
        for batch in map(self.pairs.packed, self.pairs.parts(chosen)):
            loss += backward(self.network.loss(batch) * (len(batch.target) / targets))
        return loss, sources + targets

    def _learn_grid(self, grid: Tensor) -> Tensor:
        return backward(self.network.loss(Batch.padded(grid.to(self.device, non_blocking=True))))


def train_transformer(
    segments: Path, settings: Mapping[str, Any], states: Path, output: Path, device: str = "cpu", threads: int = 1
) -> None:
    data = [segments / name for name in ("source.npy", "target.npy", "lengths.npy", "vocabularies.json")]
    train(lambda chosen: TranslationLesson(segments, settings, chosen), data, settings, states, output, device, threads)
