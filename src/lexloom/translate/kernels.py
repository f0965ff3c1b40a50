"""The two operations whose stock versions take most of a CPU step after the weight products."""

from typing import Any

import torch
from torch import Tensor

from lexloom.translate.batches import PADDING_ID

_POOL = 1 << 22
_LOGITS_AT_ONCE = 1 << 21  # Small enough to stay in a CPU's cache.
_LOGITS_AT_ONCE_ON_GPU = 1 << 26


class Dropout:
    """On a CPU, drawing masks is slow, so each is a slice at a random place in one drawn beforehand."""

    def __init__(self, rate: float) -> None:
        self.rate = rate
        self.pools: dict[torch.dtype, Tensor] = {}

    def __call__(self, values: Tensor) -> Tensor:
        if not self.rate or values.is_cuda or values.numel() > _POOL // 2:
            return torch.dropout(values, self.rate, train=True) if self.rate else values
        if values.dtype not in self.pools:
            kept = torch.rand(_POOL, generator=torch.Generator().manual_seed(0)) >= self.rate
            self.pools[values.dtype] = (kept / (1 - self.rate)).to(values.dtype)
        start = int(torch.randint(_POOL - values.numel(), ()))
        return values * self.pools[values.dtype][start : start + values.numel()].view(values.shape)


class OutputLoss(torch.autograd.Function):
    """The output layer and label-smoothed cross-entropy in one, taking gradients while the logits are at hand."""

    @staticmethod
    def forward(context: Any, hidden: Tensor, weight: Tensor, bias: Tensor, target: Tensor, smoothing: float) -> Tensor:
        tokens, vocabulary = len(hidden), len(weight)
        device = hidden.device.type
        dtype = torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else weight.dtype
        states, matrix, offsets = hidden.to(dtype), weight.to(dtype), bias.to(dtype)
        loss = weight.new_zeros(())
        hidden_gradient, weight_gradient, bias_gradient = map(torch.zeros_like, (hidden, weight, bias))
        rows = max(256, (_LOGITS_AT_ONCE_ON_GPU if hidden.is_cuda else _LOGITS_AT_ONCE) // vocabulary)
        is_real = (target != PADDING_ID)[:, None]
        for start in range(0, tokens, rows):
            part = slice(start, start + rows)
            chunk, wanted, counted = states[part], target[part, None].clamp(min=0), is_real[part].to(dtype)
            scores = torch.addmm(offsets, chunk, matrix.T).log_softmax(1, dtype=weight.dtype)
            loss -= (scores.gather(1, wanted).lerp(scores.mean(1, keepdim=True), smoothing) * counted).sum()
            slope = scores.exp_().sub_(smoothing / vocabulary)
            slope.scatter_add_(1, wanted, slope.new_full(wanted.shape, smoothing - 1))
            slope = slope.to(dtype)
            hidden_gradient[part] = slope @ matrix * counted
            weight_gradient += slope.T @ (chunk * counted)
            bias_gradient += (counted.T @ slope)[0]
        context.count = is_real.sum()
        context.save_for_backward(hidden_gradient, weight_gradient, bias_gradient)
        return loss / context.count

    @staticmethod
    def backward(context: Any, *outer: Tensor) -> tuple[Tensor | None, ...]:
        scale = outer[0] / context.count
        return (*(gradient * scale for gradient in context.saved_tensors), None, None)
