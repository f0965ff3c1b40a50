"""Choosing a checkpoint on validation text."""

import logging
from collections.abc import Callable
from pathlib import Path

from lexloom.files import write_text
from lexloom.training.state import checkpoints_in

log = logging.getLogger(__name__)


def choose_checkpoint(
    folder: Path, score: Callable[[Path], float], metric: str, higher_wins: bool, table: Path
) -> Path:
    """Score every checkpoint, write the scores, and give the best. A tie goes to the later one."""
    checkpoints = checkpoints_in(folder)
    scores = {}
    for step, checkpoint in checkpoints.items():
        scores[step] = score(checkpoint)
        log.info("step %d: validation %s %.3f", step, metric, scores[step])
    best = max(scores, key=lambda step: (scores[step] if higher_wins else -scores[step], step))
    rows = [f"{step}\t{value:.4f}\t{int(step == best)}\n" for step, value in scores.items()]
    write_text(table, "".join([f"step\t{metric}\tchosen\n", *rows]))
    return checkpoints[best]
