"""Optimizers and learning-rate schedules."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import torch
from torch import Tensor, nn

from lexloom.training.devices import has_fast_bfloat16

ADAM_BETAS = (0.9, 0.998)


class DenseLazyAdam(torch.optim.Optimizer):
    """`SparseAdam` for dense gradients, with the same state. Picking the used rows out would make a GPU wait."""

    def __init__(self, tables: Iterable[Tensor], betas: tuple[float, float]) -> None:
        super().__init__(tables, {"lr": 0.0, "betas": betas})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        first, second = group["betas"]
        for table in group["params"]:
            state = self.state[table]
            if not state:
                state.update(step=0, exp_avg=torch.zeros_like(table), exp_avg_sq=torch.zeros_like(table))
            state["step"] += 1
            used = table.grad.any(1, keepdim=True)
            mean = state["exp_avg"].lerp_(table.grad, used * (1 - first))
            square = state["exp_avg_sq"].lerp_(table.grad.square(), used * (1 - second))
            rate = group["lr"] * math.sqrt(1 - second ** state["step"]) / (1 - first ** state["step"])
            table.addcdiv_(mean * used, square.sqrt().add_(1e-8), value=-rate)


class Muon(torch.optim.Optimizer):
    """Momentum with orthogonalized updates, scaled to the size of Adam's so that both take one learning rate.

    torch's own always works in bfloat16, which a CPU may lack.
    """

    def __init__(self, matrices: Iterable[Tensor], weight_decay: float, momentum: float = 0.95) -> None:
        super().__init__(matrices, {"lr": 0.0, "weight_decay": weight_decay, "momentum": momentum})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        by_shape = defaultdict(list)
        for matrix in group["params"]:
            by_shape[matrix.shape].append(matrix)
        for shape, matrices in by_shape.items():
            directions = []
            for matrix in matrices:
                if not self.state[matrix]:
                    self.state[matrix]["average"] = torch.zeros_like(matrix)
                average = self.state[matrix]["average"].lerp_(matrix.grad, 1 - group["momentum"])
                directions.append(matrix.grad.lerp(average, group["momentum"]))
            for matrix, update in zip(matrices, orthogonalize(torch.stack(directions)), strict=True):
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                matrix.add_(update, alpha=-group["lr"] * 0.2 * math.sqrt(max(shape)))


def orthogonalize(matrices: Tensor) -> Tensor:
    """Push the singular values of each matrix towards 1, by a quintic Newton-Schulz iteration."""
    is_tall = matrices.shape[1] > matrices.shape[2]
    wide = (matrices.mT if is_tall else matrices) / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    if has_fast_bfloat16(wide.device):
        wide = wide.bfloat16()
    for _ in range(5):
        gram = wide @ wide.mT
        wide = torch.baddbmm(wide, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), wide, beta=3.4445)
    return wide.mT if is_tall else wide


def make_optimizers(network: nn.Module, settings: Mapping[str, Any]) -> list[torch.optim.Optimizer]:
    """Optimizers that between them cover the network. Its `embedding` and `output` parts are not hidden matrices."""
    named = dict(network.named_parameters())
    kind = settings["optimizer"]
    if kind == "adagrad":
        return [torch.optim.Adagrad(named.values(), eps=1e-6)]
    optimizers: list[torch.optim.Optimizer] = []
    if kind == "lazy_adam":
        tables = [named.pop(name) for name in list(named) if "embedding" in name]
        if tables:
            lazy_adam = DenseLazyAdam if tables[0].is_cuda else torch.optim.SparseAdam
            optimizers.append(lazy_adam(tables, betas=ADAM_BETAS))
    if kind == "muon":
        hidden = [n for n, weight in named.items() if weight.ndim == 2 and "embedding" not in n and "output" not in n]
        optimizers.append(Muon([named.pop(name) for name in hidden], settings["weight_decay"]))
    betas = (0.9, 0.98) if kind == "muon" else ADAM_BETAS
    return [*optimizers, torch.optim.Adam(named.values(), betas=betas, fused=True)]


def learning_rate(settings: Mapping[str, Any], step: int, steps: int) -> float:
    """The rate for a step, counted from 1."""
    rate, warmup = settings["learning_rate"], settings["warmup"]
    if settings["schedule"] == "noam":
        return rate * settings["width"] ** -0.5 * min(step**-0.5, step * warmup**-1.5)
    if settings["schedule"] == "linear":
        warmup = min(warmup, math.ceil(steps / 10))
        return rate * min(step / warmup, (steps + 1 - step) / (steps + 1 - warmup))
    return rate * min(1, step / warmup)
