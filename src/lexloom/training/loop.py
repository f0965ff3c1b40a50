"""The training loop.

Everything random in a step is seeded from the run's seed and the step's number, so a resumed run needs no stored
random state to end with the weights of an unbroken one.
"""

import logging
import math
import time
from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import torch
from torch import Tensor, nn

from lexloom.errors import LexloomError
from lexloom.files import write_json
from lexloom.training import state
from lexloom.training.devices import claim_device, has_fast_bfloat16
from lexloom.training.optimizers import learning_rate, make_optimizers

log = logging.getLogger(__name__)
HISTORY_POINTS = 200
SECONDS_BETWEEN_REPORTS = 10
SECONDS_BETWEEN_SAVES = 120


class Lesson(Protocol):
    """A network and the data that it learns from."""

    @property
    def network(self) -> nn.Module: ...

    unit: str
    """What speed is counted in."""
    allows_bfloat16: bool
    steps_per_pass: float
    description: dict[str, Any]
    """What later stages need, besides weights, to rebuild the network."""

    def learn(self, step: int, random: np.random.Generator) -> tuple[Tensor, int]:
        """Set the gradients for this step's batch, and give its mean loss and how many units it holds."""


def backward(loss: Tensor) -> Tensor:
    with torch.autocast(loss.device.type, enabled=False):
        loss.backward()
    return loss.detach()


def budget(settings: Mapping[str, Any], steps_per_pass: float) -> int:
    if settings["steps"]:
        return settings["steps"]
    steps = max(settings["min_steps"], math.ceil(settings["passes"] * steps_per_pass))
    return min(steps, settings["max_steps"] or steps)


class Stepper:
    def __init__(self, lesson: Lesson, settings: Mapping[str, Any], device: torch.device) -> None:
        self.lesson, self.settings, self.device = lesson, settings, device
        self.steps = budget(settings, lesson.steps_per_pass)
        self.optimizers = make_optimizers(lesson.network, settings)
        self.bfloat16 = lesson.allows_bfloat16 and has_fast_bfloat16(device)
        torch.set_flush_denormal(True)  # Tiny gradients would otherwise slow a CPU several times.

    def take(self, step: int) -> tuple[Tensor, int]:
        random = np.random.default_rng([self.settings["seed"], step])
        torch.manual_seed(int(random.integers(2**62)))
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.bfloat16, cache_enabled=False):
            loss, units = self.lesson.learn(step, random)
        if self.settings["clip"]:
            nn.utils.clip_grad_norm_(self.lesson.network.parameters(), self.settings["clip"])
        for optimizer in self.optimizers:
            optimizer.param_groups[0]["lr"] = learning_rate(self.settings, step, self.steps)
            optimizer.step()
            optimizer.zero_grad()
        return loss, units


def train(
    make_lesson: Callable[[torch.device], Lesson],
    data: Sequence[Path],
    settings: Mapping[str, Any],
    states: Path,
    output: Path,
    device_choice: str = "cpu",
    threads: int = 1,
) -> None:
    """Train, or go on training, and publish the checkpoints and `training.json` in `output`."""
    folder = states / state.run_key(data, settings)
    with state.locked(folder), claim_device(device_choice, threads) as device:
        torch.manual_seed(settings["seed"])
        lesson = make_lesson(device)
        stepper = Stepper(lesson, settings, device)
        progress = state.load_resume(folder, lesson.network, stepper.optimizers)
        if progress:
            log.info("resuming at step %d of %d", progress["step"], stepper.steps)
        else:
            hardware = torch.cuda.get_device_name(device) if device.type == "cuda" else f"{threads} CPU thread(s)"
            progress = {"step": 0, "seconds": 0.0, "history": [], "hardware": hardware}
            progress["precision"] = "bfloat16" if stepper.bfloat16 else "float32"
            system = "/".join(output.parent.parts[-3:])
            write_json(folder / "run.json", {"system": system, "steps": stepper.steps, "settings": dict(settings)})
        try:
            _run(stepper, progress, folder)
        finally:
            torch.set_flush_denormal(False)
        state.publish_checkpoints(folder, output)
    parameters = sum(weight.numel() for weight in lesson.network.parameters())
    summary = {"state": folder.name, "settings": dict(settings), "parameters": parameters, "unit": lesson.unit}
    write_json(output / "training.json", summary | progress | {"network": lesson.description})


def _run(stepper: Stepper, progress: dict[str, Any], folder: Path) -> None:
    steps, network = stepper.steps, stepper.lesson.network
    checkpoint_every = stepper.settings["save_every"] or math.ceil(steps / 5)
    point_every = min(100, math.ceil(steps / HISTORY_POINTS))
    losses, units = [], 0
    first = progress["step"]
    started = marked = reported = saved = time.monotonic()
    for step in range(first + 1, steps + 1):
        loss, batch_units = stepper.take(step)
        losses.append(loss)
        units += batch_units
        is_checkpoint = step % checkpoint_every == 0 or step == steps
        if step % point_every and not is_checkpoint:
            continue

        # Reading a loss waits for the GPU, so it is done only here.
        mean = torch.stack(losses).mean().item()
        if not math.isfinite(mean):
            raise LexloomError(f"the loss became {mean} by step {step}; lower `learning_rate`")
        now = time.monotonic()
        progress["step"] = step
        progress["seconds"] += now - marked
        progress["history"].append({"step": step, "loss": mean, "seconds": progress["seconds"]})
        if now > reported + SECONDS_BETWEEN_REPORTS or step == steps:
            left = timedelta(seconds=round((now - started) / (step - first) * (steps - step)))
            speed = f"{units / (now - marked):,.0f} {stepper.lesson.unit}/s"
            log.info("step %d of %d, loss %.4f, %s, %s left", step, steps, mean, speed, left)
            reported = now
        if is_checkpoint:
            state.save_checkpoint(folder, step, network)
        if is_checkpoint or now > saved + SECONDS_BETWEEN_SAVES:
            state.save_resume(folder, network, stepper.optimizers, progress)
            saved = now
        losses, units, marked = [], 0, now
