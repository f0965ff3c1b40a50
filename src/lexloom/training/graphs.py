"""CUDA graphs. A small network's step is a thousand short kernels, which take longer to launch than to run."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn


class _Recording(NamedTuple):
    graph: torch.cuda.CUDAGraph
    batch: Tensor
    loss: Tensor
    gradients: list[Tensor | None]


class Replayer:
    """Runs `learn`, which takes a batch on any device, sets the network's gradients and gives the loss.

    The first batch of each shape runs plainly, which readies the libraries. The second is recorded for all the rest.
    """

    def __init__(self, learn: Callable[[Tensor], Tensor], network: nn.Module, device: torch.device) -> None:
        self.learn, self.weights, self.device = learn, list(network.parameters()), device
        self.recordings: dict[torch.Size, _Recording | None] = {}
        # The graphs can share memory, since each one's results are used up before the next runs.
        self.memory = torch.cuda.graph_pool_handle()

    def __call__(self, batch: Tensor) -> Tensor:
        if batch.shape not in self.recordings:
            self.recordings[batch.shape] = None
            return self.learn(batch)
        recording = self.recordings[batch.shape] = self.recordings[batch.shape] or self._record(batch.to(self.device))
        recording.batch.copy_(batch, non_blocking=True)
        recording.graph.replay()
        for weight, gradient in zip(self.weights, recording.gradients, strict=True):
            weight.grad = gradient
        return recording.loss.clone()

    def _record(self, batch: Tensor) -> _Recording:
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, self.memory):
            loss = self.learn(batch)
        return _Recording(graph, batch, loss, [weight.grad for weight in self.weights])
