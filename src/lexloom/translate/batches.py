"""Batches without padding: sentences lie end to end, and only attention sees them as a grid."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from lexloom.arrays import ranges

START_ID, END_ID = 1, 2
_POOL_BATCHES = 100
_CELLS_AT_ONCE = 10_000


@dataclass
class Layout:
    """Where each of T packed tokens stands in a grid of B sentences by L places."""

    sentences: int
    longest: int
    positions: Tensor  # [T]
    cells: Tensor  # [T], indices into the flattened grid
    padding: Tensor  # [B, L], true where the grid is empty

    @classmethod
    def of(cls, lengths: np.ndarray, device: torch.device) -> "Layout":
        filled = np.arange(lengths.max()) < lengths[:, None]
        cells = np.flatnonzero(filled)
        arrays = (cells % filled.shape[1], cells, ~filled)
        return cls(*filled.shape, *(_to(array, device) for array in arrays))


@dataclass
class Batch:
    source: Tensor  # [S, columns]
    source_layout: Layout
    previous: Tensor  # [T], the target shifted right
    target: Tensor  # [T], each sentence followed by its end mark
    target_layout: Layout


class Pairs:
    """A segmented training set."""

    def __init__(self, folder: Path, columns: list[int], batch: int, seed: int) -> None:
        self.source = np.load(folder / "source.npy", mmap_mode="r")
        self.target = np.load(folder / "target.npy", mmap_mode="r")
        self.lengths = np.load(folder / "lengths.npy").astype(np.int64)  # [pairs, 2]
        self.starts = np.cumsum(self.lengths, axis=0) - self.lengths
        self.columns, self.size, self.seed = columns, batch, seed
        self.steps_per_pass = -(-len(self.lengths) // batch)
        self._pass: tuple[int, list[np.ndarray]] = (-1, [])

    def chosen(self, step: int) -> np.ndarray:
        """The pairs of a step, counted from 1. Each pass shuffles, then groups like lengths within pools."""
        number, place = divmod(step - 1, self.steps_per_pass)
        if self._pass[0] != number:
            random = np.random.default_rng([self.seed, number, 0])
            order = random.permutation(len(self.lengths))
            pools = np.arange(len(order)) // (self.size * _POOL_BATCHES)
            order = order[np.lexsort((self.lengths[order].max(axis=1), pools))]
            batches = np.split(order, range(self.size, len(order), self.size))
            self._pass = number, [batches[index] for index in random.permutation(len(batches))]
        return self._pass[1][place]

    def parts(self, pairs: np.ndarray) -> list[np.ndarray]:
        """A batch of long sentences goes through the network in parts, so that they do not set the peak memory."""
        cells = len(pairs) * int(self.lengths[pairs].max(axis=0).sum())
        return np.array_split(pairs, min(len(pairs), -(-cells // _CELLS_AT_ONCE)))

    def batch(self, pairs: np.ndarray, device: torch.device) -> Batch:
        lengths, starts = self.lengths[pairs].T, self.starts[pairs].T
        source = self.source[ranges(starts[0], lengths[0])][:, self.columns]
        words, ends = self.target[ranges(starts[1], lengths[1])], np.cumsum(lengths[1])
        previous, target = np.insert(words, ends - lengths[1], START_ID), np.insert(words, ends, END_ID)
        source_ids, previous_ids, target_ids = (_to(ids.astype(np.int64), device) for ids in (source, previous, target))
        return Batch(
            source_ids, Layout.of(lengths[0], device), previous_ids, target_ids, Layout.of(lengths[1] + 1, device)
        )


def _to(array: np.ndarray, device: torch.device) -> Tensor:
    return torch.from_numpy(array).to(device, non_blocking=True)
