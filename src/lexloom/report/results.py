"""A finished task's files, as the report reads them."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lexloom.config import outputs
from lexloom.config.plan import TaskPlan
from lexloom.config.recipes import Outside
from lexloom.config.systems import System
from lexloom.files import read_json
from lexloom.scoring.bleu import bleu_from_counts
from lexloom.scoring.edits import cer_from_counts
from lexloom.scoring.evaluation import read_evaluated_lines
from lexloom.scoring.significance import resample

METRIC_NAMES = {
    "cer": "CER %",
    "wer": "WER %",
    "edits": "Edits",
    "characters": "Characters",
    "latin_kept": "Latin words kept %",
    "calibration_error": "Calibration error %",
    "top3": "Right in top 3 %",
    "bleu": "BLEU",
    "chrf": "chrF",
    "bleu_tokenized": "Tokenized BLEU (the paper's)",
    "copied": "Copied %",
}


@dataclass
class SystemResults:
    task: "TaskResults"
    system: System

    @property
    def name(self) -> str:
        return self.system.name

    @property
    def folder(self) -> Path:
        return self.task.plan.folder / self.name

    @cached_property
    def evaluated(self) -> dict[str, Any]:
        return read_json(self.folder / "evaluation/scores.json")

    @cached_property
    def lines(self) -> dict[str, list[dict[str, Any]]]:
        return {name: read_evaluated_lines(self.folder / "evaluation", name) for name in self.evaluated}

    @cached_property
    def resampled(self) -> dict[str, np.ndarray]:
        return {name: resample(self.counts(name), self.task.from_counts) for name in self.evaluated}

    def counts(self, name: str) -> np.ndarray:
        return np.array([line["counts"] for line in self.lines[name]])

    def score(self, name: str) -> float:
        return self.evaluated[name]["scores"][self.task.metric]

    @property
    def checkpoints(self) -> Path | None:
        is_trained = not isinstance(self.system.recipe, Outside)
        return next(iter(outputs.checkpoints(self.task.plan, self.name)), None) if is_trained else None

    @cached_property
    def training(self) -> dict[str, Any]:
        return read_json(self.checkpoints / "training.json") if self.checkpoints else {}

    @cached_property
    def sweep(self) -> pd.DataFrame:
        return pd.read_csv(self.folder / "sweep.tsv", sep="\t")

    @property
    def chosen_step(self) -> int:
        return int(self.sweep["step"][self.sweep["chosen"] == 1].iloc[0])


class TaskResults:
    def __init__(self, plan: TaskPlan) -> None:
        self.plan = plan
        self.is_translation = plan.branch == "translate"
        self.metric = "bleu" if self.is_translation else "cer"
        self.from_counts = bleu_from_counts if self.is_translation else cer_from_counts
        self.label = METRIC_NAMES[self.metric]
        self.title = f"{'Translation' if self.is_translation else 'Transliteration'}: {plan.name}"
        self.systems = [SystemResults(self, system) for system in plan.systems]
        self.trained = [system for system in self.systems if system.checkpoints]
        self.filtered = read_json(plan.folder / "filtered/filter.json")

        found = list(dict.fromkeys(name for system in self.systems for name in system.evaluated))
        self.sets = [name for name in [*(plan.task.test or ["test"]), "valid"] if name in found]
        self.style_sets = [name for name in found if name not in self.sets]
        self.main_set = (self.sets or found)[0]

    def scored_on(self, name: str) -> list[SystemResults]:
        return [system for system in self.systems if name in system.evaluated]

    def ranked(self, name: str) -> list[SystemResults]:
        return sorted(self.scored_on(name), key=lambda system: system.score(name), reverse=self.is_translation)
