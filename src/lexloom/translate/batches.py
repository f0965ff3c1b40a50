"""Batches in two forms.

A CPU pays for each token, so its sentences are packed end to end, and only attention sees them as a grid. A GPU pays
for each new shape, so its sentences are padded to one of a few.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from lexloom.arrays import ranges

START_ID, END_ID, PADDING_ID = 1, 2, -1
_POOL_BATCHES = 100
_CELLS_AT_ONCE = 10_000
_PADDING_WORTH_A_PART = 1_000


@dataclass
class Layout:
    """Where each of T tokens stands in a grid of B sentences by L places."""

    sentences: int
    longest: int
    positions: Tensor  # [T]
    cells: Tensor | None  # [T], indices into the flattened grid; None if padding fills it
    padding: Tensor  # [B, L], true where the grid is empty

    @classmethod
    def packed(cls, lengths: np.ndarray) -> "Layout":
        filled = np.arange(lengths.max()) < lengths[:, None]
        cells = np.flatnonzero(filled)
        return cls(*filled.shape, *map(torch.from_numpy, (cells % filled.shape[1], cells, ~filled)))

    @classmethod
    def padded(cls, ids: Tensor) -> "Layout":
        sentences, longest = ids.shape
        positions = torch.arange(longest, device=ids.device).repeat(sentences)
        return cls(sentences, longest, positions, None, ids == PADDING_ID)


@dataclass
class Batch:
    source: Tensor  # [S, columns]
    source_layout: Layout
    previous: Tensor  # [T], the target shifted right
    target: Tensor  # [T], each sentence followed by its end mark
    target_layout: Layout

    @classmethod
    def padded(cls, grid: Tensor) -> "Batch":
        """From what `Pairs.grid` gives."""
        ids = grid.flatten(0, 1)
        inputs = ids.clamp(min=0)
        return cls(inputs[:, :-2], Layout.padded(grid[..., 0]), inputs[:, -2], ids[:, -1], Layout.padded(grid[..., -1]))


class Pairs:
    """A segmented training set."""

    def __init__(self, folder: Path, columns: list[int], batch: int, seed: int, is_random: bool = False) -> None:
        self.source = np.load(folder / "source.npy", mmap_mode="r")
        self.target = np.load(folder / "target.npy", mmap_mode="r")
        self.lengths = np.load(folder / "lengths.npy").astype(np.int64)  # [pairs, 2]
        self.starts = np.cumsum(self.lengths, axis=0) - self.lengths
        self.columns, self.size, self.seed, self.is_random = columns, batch, seed, is_random
        self.steps_per_pass = -(-len(self.lengths) // batch)
        self._pass: tuple[int, list[np.ndarray]] = (-1, [])

    def chosen(self, step: int) -> np.ndarray:
        """The pairs of a step, counted from 1, shortest first. Each pass shuffles, then sorts within pools."""
        number, place = divmod(step - 1, self.steps_per_pass)
        if self._pass[0] != number:
            random = np.random.default_rng([self.seed, number, 0])
            order = random.permutation(len(self.lengths))
            pools = np.arange(len(order)) // (self.size * (1 if self.is_random else _POOL_BATCHES))
            order = order[np.lexsort((self.lengths[order].max(axis=1), pools))]
            batches = np.split(order, range(self.size, len(order), self.size))
            self._pass = number, [batches[index] for index in random.permutation(len(batches))]
        return self._pass[1][place]

    def parts(self, pairs: np.ndarray) -> list[np.ndarray]:
        """A batch is learned in parts, so that long sentences neither pad the short ones nor set the peak memory."""
        widths = np.maximum.accumulate(self.lengths[pairs]).sum(axis=1)
        padding = np.arange(1, len(pairs) + 1) * (widths[-1] - widths)  # What a cut after each pair would save.
        if self.is_random and padding.max() > _PADDING_WORTH_A_PART:
            return [part for side in np.split(pairs, [padding.argmax() + 1]) for part in self.parts(side)]
        cells = len(pairs) * int(widths[-1])
        return np.array_split(pairs, min(len(pairs), -(-cells // _CELLS_AT_ONCE)))

    def packed(self, pairs: np.ndarray) -> Batch:
        source, previous, target = (torch.from_numpy(ids.astype(np.int64)) for ids in self._ids(pairs))
        lengths = self.lengths[pairs].T
        return Batch(source, Layout.packed(lengths[0]), previous, target, Layout.packed(lengths[1] + 1))

    def grid(self, pairs: np.ndarray) -> Tensor:
        """[B, L, columns + 2]: the source's columns, the shifted target and the target."""
        lengths = self.lengths[pairs] + np.array([0, 1])
        multiple = 8 if lengths.max() <= 64 else 32
        places = np.arange(-(-lengths.max() // multiple) * multiple)
        grid = np.full((len(pairs), len(places), len(self.columns) + 2), PADDING_ID)
        source, previous, target = self._ids(pairs)
        grid[places < lengths[:, :1], :-2] = source
        grid[places < lengths[:, 1:], -2:] = np.stack([previous, target], axis=1)
        return torch.from_numpy(grid)

    def _ids(self, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        lengths, starts = self.lengths[pairs].T, self.starts[pairs].T
        source = self.source[ranges(starts[0], lengths[0])][:, self.columns]
        words, ends = self.target[ranges(starts[1], lengths[1])], np.cumsum(lengths[1])
        return source, np.insert(words, ends - lengths[1], START_ID), np.insert(words, ends, END_ID)
