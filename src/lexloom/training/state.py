"""Resume state: a folder for each distinct training run, which no rerun of a rule deletes."""

import hashlib
import json
import logging
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from filelock import FileLock, Timeout
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn

from lexloom.errors import LexloomError
from lexloom.files import checksum, replacing

log = logging.getLogger(__name__)
RESUME = "resume.safetensors"


def run_key(data: Sequence[Path], settings: Mapping[str, Any]) -> str:
    """Runs share a key only if they would train the same weights."""
    described = json.dumps([[checksum(path) for path in data], settings], sort_keys=True)
    return hashlib.sha256(described.encode()).hexdigest()[:16]


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        log.info("waiting for another job that trains in %s", folder)
        lock.acquire()
    try:
        for abandoned in folder.glob(".*.part"):
            abandoned.unlink()
        yield
    finally:
        lock.release()


def save_checkpoint(folder: Path, step: int, network: nn.Module) -> None:
    _write(folder / f"step-{step:07}.safetensors", network.state_dict(), None)


def save_resume(
    folder: Path, network: nn.Module, optimizers: Sequence[torch.optim.Optimizer], progress: Mapping[str, Any]
) -> None:
    tensors = {f"network/{name}": weight for name, weight in network.state_dict().items()}
    numbers: dict[str, Any] = {}
    for place, optimizer in enumerate(optimizers):
        for index, state in optimizer.state_dict()["state"].items():
            for name, value in state.items():
                (tensors if isinstance(value, Tensor) else numbers)[f"{place}/{index}/{name}"] = value
    _write(folder / RESUME, tensors, {"json": json.dumps({"progress": progress, "numbers": numbers})})


def load_resume(folder: Path, network: nn.Module, optimizers: Sequence[torch.optim.Optimizer]) -> dict[str, Any] | None:
    """Restore the last save, and give its progress. None if there is none."""
    if not (folder / RESUME).exists():
        return None
    try:
        with safe_open(folder / RESUME, "pt") as file:
            saved = json.loads(file.metadata()["json"])
            values = {name: file.get_tensor(name) for name in file.keys()} | saved["numbers"]  # noqa: SIM118
    except SafetensorError as error:
        raise LexloomError(f"{folder / RESUME} is damaged ({error}); delete it to train again") from None
    network.load_state_dict({name: values.pop(f"network/{name}") for name in network.state_dict()})
    states: list[dict[int, dict[str, Any]]] = [{} for _ in optimizers]
    for key, value in values.items():
        place, index, name = key.split("/")
        states[int(place)].setdefault(int(index), {})[name] = value.clone() if isinstance(value, Tensor) else value
    for optimizer, state in zip(optimizers, states, strict=True):
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    return saved["progress"]


def publish_checkpoints(folder: Path, output: Path) -> None:
    """Link the checkpoints into the rule's output, where they cost no space and outlive the state."""
    output.mkdir(parents=True, exist_ok=True)
    for checkpoint in folder.glob("step-*.safetensors"):
        (output / checkpoint.name).unlink(missing_ok=True)
        try:
            os.link(checkpoint, output / checkpoint.name)
        except OSError:
            shutil.copyfile(checkpoint, output / checkpoint.name)


def checkpoints_in(folder: Path) -> dict[int, Path]:
    return {int(path.stem.removeprefix("step-")): path for path in sorted(folder.glob("step-*.safetensors"))}


def _write(path: Path, tensors: Mapping[str, Tensor], metadata: dict[str, str] | None) -> None:
    # Copies, since cuDNN keeps an LSTM's weights in one shared buffer.
    copies = {name: tensor.detach().to("cpu", copy=True).contiguous() for name, tensor in tensors.items()}
    with replacing(path) as temporary:
        temporary.write_bytes(save(copies, metadata))
