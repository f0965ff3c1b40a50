"""A pre-norm Transformer whose source embedding is a concatenation of factors.

It only trains: decoding is CTranslate2's. T counts tokens, B sentences, L places, H heads and D the width.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from lexloom.translate.batches import Batch, Layout
from lexloom.translate.kernels import Dropout, OutputLoss

MAX_POSITIONS = 1024
NORM_EPSILON = 1e-6
FACTOR_WIDTHS = {"tag": 11, "pos": 22, "morphology": 22, "dependency": 22, "lemma": 48}


def embedding_widths(factors: Sequence[str], width: int) -> list[int]:
    """The pieces get what the factors leave: 179 of 256 in the paper."""
    widths = [max(2, round(FACTOR_WIDTHS[factor] * width / 256)) for factor in factors]
    return [width - sum(widths), *widths]


def position_table(width: int) -> Tensor:
    angles = torch.arange(MAX_POSITIONS)[:, None] * 10000 ** -torch.linspace(0, 1, width // 2)
    return torch.cat([angles.sin(), angles.cos()], dim=1)


class Attention(nn.Module):
    def __init__(self, width: int, heads: int, is_cross: bool, dropout: Dropout) -> None:
        super().__init__()
        self.heads, self.dropout = heads, dropout
        self.norm = nn.LayerNorm(width, NORM_EPSILON)
        # Queries, keys and values in one product; across, queries alone and then the memory's keys and values.
        self.inputs = nn.ModuleList(nn.Linear(width, parts * width) for parts in ((1, 2) if is_cross else (3,)))
        self.merge = nn.Linear(width, width)

    def forward(
        self, states: Tensor, layout: Layout, mask: Tensor, memory: tuple[Tensor, Layout] | None = None
    ) -> Tensor:
        size = states.shape[1] // self.heads
        parts = self._grid(self.inputs[0](self.norm(states)), layout, size)
        if memory:
            parts += self._grid(self.inputs[1](memory[0]), memory[1], size)
        query, key, value = parts  # [B * H, L, D / H] if packed, and else [B, H, L, D / H]
        if layout.cells is None:
            with sdpa_kernel([SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]):  # cuDNN's compiles for each shape.
                grid = nn.functional.scaled_dot_product_attention(query, key, value, mask, self.dropout.rate)
            return self.merge(grid.transpose(1, 2).reshape(states.shape))
        # In float32: small bfloat16 products are slower on a CPU.
        with torch.autocast(states.device.type, enabled=False):
            weights = torch.baddbmm(mask, query, key.mT, alpha=size**-0.5).softmax(2)
            mixed = self.dropout(weights) @ value
        grid = mixed.view(layout.sentences, self.heads, layout.longest, -1).transpose(1, 2)
        return self.merge(_Pack.apply(grid, layout.cells))

    def _grid(self, tokens: Tensor, layout: Layout, size: int) -> tuple[Tensor, ...]:
        if layout.cells is None:
            parts = tokens.view(layout.sentences, layout.longest, -1, self.heads, size).unbind(2)
            return tuple(part.transpose(1, 2) for part in parts)
        return tuple(_Spread.apply(tokens.to(self.norm.weight.dtype), layout, size, self.heads))


class _Spread(torch.autograd.Function):
    """Packed [T, parts * D] to a [B * H, L, D / H] grid for each part, in one copy each way."""

    @staticmethod
    def forward(context: Any, packed: Tensor, layout: Layout, size: int, heads: int) -> tuple[Tensor, ...]:
        assert layout.cells is not None
        head_starts = torch.arange(heads) * layout.longest
        rows = ((layout.cells - layout.positions) * heads + layout.positions)[:, None] + head_starts  # [T, H]
        parts = packed.shape[1] // (heads * size)
        part_rows = layout.sentences * heads * layout.longest
        context.rows = (rows[:, None] + torch.arange(parts)[:, None] * part_rows).flatten()
        context.shape = packed.shape
        grid = packed.new_zeros(parts * part_rows, size).index_copy_(0, context.rows, packed.view(-1, size))
        return grid.view(parts, -1, layout.longest, size).unbind()

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        return torch.cat(gradients).flatten(0, 1).index_select(0, context.rows).view(context.shape), None, None, None


class _Pack(torch.autograd.Function):
    """A [B, L, H, D / H] grid to packed [T, D]. No cell is taken twice, so the gradient is a copy and not a sum."""

    @staticmethod
    def forward(context: Any, grid: Tensor, cells: Tensor) -> Tensor:
        context.cells, context.shape = cells, grid.shape
        return grid.flatten(2).flatten(0, 1).index_select(0, cells)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        grid = gradients[0].new_zeros(context.shape)
        grid.view(-1, gradients[0].shape[1]).index_copy_(0, context.cells, gradients[0])
        return grid, None


class FeedForward(nn.Module):
    def __init__(self, width: int, inner: int, dropout: Dropout) -> None:
        super().__init__()
        self.dropout = dropout
        self.norm = nn.LayerNorm(width, NORM_EPSILON)
        self.expand, self.reduce = nn.Linear(width, inner), nn.Linear(inner, width)

    def forward(self, states: Tensor) -> Tensor:
        return self.reduce(self.dropout(self.expand(self.norm(states)).relu_()))


class Layer(nn.Module):
    def __init__(self, settings: Mapping[str, Any], is_decoder: bool, dropout: Dropout, inner_dropout: Dropout) -> None:
        super().__init__()
        width, heads = settings["width"], settings["heads"]
        self.dropout = dropout
        self.attention = Attention(width, heads, False, inner_dropout)
        self.cross = Attention(width, heads, True, inner_dropout) if is_decoder else None
        self.feed_forward = FeedForward(width, settings["feed_forward"], inner_dropout)

    def forward(
        self,
        states: Tensor,
        layout: Layout,
        mask: Tensor,
        memory: tuple[Tensor, Layout] | None = None,
        memory_mask: Tensor | None = None,
    ) -> Tensor:
        states = states + self.dropout(self.attention(states, layout, mask))
        if self.cross:
            states = states + self.dropout(self.cross(states, layout, memory_mask, memory))
        return states + self.dropout(self.feed_forward(states))


class Transformer(nn.Module):
    positions: Tensor

    def __init__(self, settings: Mapping[str, Any], source_sizes: Sequence[int], target_size: int) -> None:
        super().__init__()
        width = settings["width"]
        self.heads, self.smoothing, self.scale = settings["heads"], settings["label_smoothing"], math.sqrt(width)
        self.dropout, inner_dropout = Dropout(settings["dropout"]), Dropout(settings["inner_dropout"])
        is_lazy = settings["optimizer"] == "lazy_adam"
        self.source_embeddings = nn.ModuleList(
            nn.Embedding(size, part, sparse=is_lazy)
            for size, part in zip(source_sizes, embedding_widths(settings["factors"], width), strict=True)
        )
        self.target_embedding = nn.Embedding(target_size, width, sparse=is_lazy)
        self.encoder, self.decoder = (
            nn.ModuleList(
                Layer(settings, side == "decoder", self.dropout, inner_dropout)
                for _ in range(settings[f"{side}_layers"])
            )
            for side in ("encoder", "decoder")
        )
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width, NORM_EPSILON), nn.LayerNorm(width, NORM_EPSILON)
        self.output_matrix = None if settings["tied"] else nn.Parameter(torch.empty(target_size, width))
        self.output_bias = nn.Parameter(torch.zeros(target_size))
        self.register_buffer("positions", position_table(width), persistent=False)
        for name, weight in self.named_parameters():
            if settings["tied"] and "embedding" in name:
                nn.init.normal_(weight, std=width**-0.5)
            elif settings.get("zero_start") and name.endswith(("merge.weight", "reduce.weight")):
                nn.init.zeros_(weight)
            elif weight.ndim == 2:
                # Glorot, as in OpenNMT-tf, where queries, keys and values are matrices of their own.
                for matrix in weight.data.split(width) if ".inputs." in name else [weight]:
                    nn.init.xavier_uniform_(matrix)
            elif "norm" not in name:
                nn.init.zeros_(weight)

    @property
    def output_weight(self) -> Tensor:
        return self.target_embedding.weight if self.output_matrix is None else self.output_matrix

    def forward(self, batch: Batch) -> Tensor:
        """The decoder's last states, [T, D]."""
        source, target = batch.source_layout, batch.target_layout
        blocked = self.positions.new_zeros(source.padding.shape).masked_fill_(source.padding, -math.inf)
        is_packed = source.cells is not None
        source_mask = blocked.repeat_interleave(self.heads, 0)[:, None] if is_packed else blocked[:, None, None]
        # Padding follows a sentence's tokens, so hiding the future hides it too.
        future_mask = self.positions.new_full((target.longest, target.longest), -math.inf).triu_(1)

        factors = [_look_up(table, batch.source[:, column]) for column, table in enumerate(self.source_embeddings)]
        states = self._placed(torch.cat(factors, dim=1), source)
        for layer in self.encoder:
            states = layer(states, source, source_mask)
        memory = self.encoder_norm(states), source
        states = self._placed(_look_up(self.target_embedding, batch.previous), target)
        for layer in self.decoder:
            states = layer(states, target, future_mask, memory, source_mask)
        return self.decoder_norm(states)

    def loss(self, batch: Batch) -> Tensor:
        return OutputLoss.apply(self(batch), self.output_weight, self.output_bias, batch.target, self.smoothing)

    def _placed(self, embedded: Tensor, layout: Layout) -> Tensor:
        return self.dropout(torch.add(self.positions[layout.positions], embedded, alpha=self.scale))


def _look_up(table: Any, ids: Tensor) -> Tensor:
    # A sparse gradient's size depends on the ids, which a CUDA graph cannot record.
    return table.weight.index_select(0, ids) if ids.is_cuda else table(ids)
