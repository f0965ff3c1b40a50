"""The tagger: BiLSTM layers that give one label for each Latin character."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn


class Tagger(nn.Module):
    features: Tensor

    def __init__(self, features: Tensor, labels: int, settings: Mapping[str, Any]) -> None:
        super().__init__()
        width, size = settings["width"], settings["embedding"] or features.shape[1]
        self.shortcut = settings["shortcut"]
        self.register_buffer("features", features)
        self.embedding = nn.Parameter(torch.randn(features.shape[1], size)) if settings["embedding"] else None
        sizes = [size, *[width] * (settings["depth"] - 1)]
        self.lstms = nn.ModuleList(nn.LSTM(inputs, width, batch_first=True, bidirectional=True) for inputs in sizes)
        self.merges = nn.ModuleList(nn.Linear(2 * width, width) for _ in sizes)
        self.output = nn.Linear(width + size * self.shortcut, labels)
        if settings["optimizer"] == "adagrad":
            self._start_large(width)

    def _start_large(self, width: int) -> None:
        """Adagrad at the paper's rate moves a weight very little, so signals must be strong from the first step.

        A narrow network has fewer weights to move, and needs more of this.
        """
        for name, weight in self.lstms.named_parameters():
            if "weight_ih" in name:
                nn.init.normal_(weight, std=1 if name.startswith("0.") and self.embedding is None else width**-0.5)
            elif "bias" in name:
                nn.init.zeros_(weight)
        for name, weight in self.merges.named_parameters():
            if "weight" in name:
                nn.init.normal_(weight, std=min(6, max(1, 48 * width**-0.5)) * (2 * width) ** -0.5)

    def forward(self, ids: Tensor) -> Tensor:
        """From ids, [windows, characters], to log-probabilities, [windows, characters, labels]."""
        table = self.features if self.embedding is None else self.features @ self.embedding
        states = inputs = nn.functional.embedding(ids, table)
        for lstm, merge in zip(self.lstms, self.merges, strict=True):
            states = merge(lstm(states)[0])
        if self.shortcut:
            states = torch.cat([states, inputs], dim=2)
        return self.output(states).log_softmax(2)
