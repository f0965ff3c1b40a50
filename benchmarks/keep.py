"""Keep a run's finished systems in the repository: `keep.py CONFIG`. With `--ship`, their models go in the package.

What is kept are scores, settings and each line's BLEU counts, from which any comparison can be made again, but no text.
"""

import shutil
import sys
from pathlib import Path

import pandas as pd
import yaml

from lexloom.config import outputs
from lexloom.config.plan import Plan, TaskPlan
from lexloom.config.systems import System
from lexloom.files import read_json, write_json
from lexloom.model_folder import MANIFEST
from lexloom.project import SHIPPED_MODELS
from lexloom.scoring.evaluation import read_evaluated_lines

COUNTS = ["length", "reference_length", *(f"{kind}{n}" for kind in ("matched", "total") for n in range(1, 5))]


def keep(task: TaskPlan, system: System, folder: Path) -> None:
    evaluation = task.folder / system.name / "evaluation"
    evaluated = read_json(evaluation / "scores.json")
    kept = {
        "scores": {
            name: {m: round(value, 3) for m, value in found["scores"].items()} for name, found in evaluated.items()
        }
    }
    for checkpoints in outputs.checkpoints(task, system.name):
        training = read_json(checkpoints / "training.json")
        kept["training"] = {key: training[key] for key in ("step", "seconds", "hardware", "precision")}
    write_json(folder / f"{task.name}.{system.name}.json", kept | {"settings": system.recipe.model_dump()})
    if task.branch == "translate":
        rows = [
            [name, line["document"].partition("/")[0], int(line["rare"]), *line["counts"]]
            for name in evaluated
            for line in read_evaluated_lines(evaluation, name)
        ]
        frame = pd.DataFrame(rows, columns=["set", "source", "rare", *COUNTS])
        frame.to_csv(folder / f"{task.name}.{system.name}.tsv", sep="\t", index=False)


def ship(model: Path) -> None:
    manifest = read_json(model / MANIFEST)
    (SHIPPED_MODELS / manifest["language"]).mkdir(parents=True, exist_ok=True)
    for name in (*manifest["files"], MANIFEST):
        shutil.copyfile(model / name, SHIPPED_MODELS / manifest["language"] / name)


def main(config: Path) -> None:
    for task in Plan(yaml.safe_load(config.read_text("utf-8"))).of():
        for system in task.trained:
            if (task.folder / system.name / "evaluation/scores.json").exists():
                keep(task, system, Path(__file__).parent / "scores" / config.stem)
                if "--ship" in sys.argv:
                    ship(task.folder / system.name / "model")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
