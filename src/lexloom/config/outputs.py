"""The files that each stage makes for a plan."""

from pathlib import Path

from lexloom.config.plan import Plan, TaskPlan, download_name
from lexloom.config.recipes import Outside
from lexloom.config.tasks import TranslateTask
from lexloom.project import SHIPPED_MODELS

# What a stage leaves in a task's folder, or in a system's.
TASK_OUTPUTS = {"filter": "filtered", "romanize": "romanized", "align": "aligned"}
SYSTEM_OUTPUTS = {"segment": "segments", "train": "checkpoints", "sweep": "model", "evaluate": "evaluation"}


def stage_outputs(plan: Plan, stage: str) -> list[Path]:
    return list(dict.fromkeys(path for task in plan.of() for path in task_outputs(task, stage)))


def task_outputs(task: TaskPlan, stage: str) -> list[Path]:
    trained = [system.name for system in task.trained]
    match task.branch, stage:
        case _, "download":
            requests = [
                request for source in task.task.sources().values() for request in task.requests(source).values()
            ]
            folders = [task.results / "downloads" / download_name(request) for request in requests]
            return folders + [path for name in trained for path in annotator_models(task, name)]
        case _, "extract":
            return task.extracted("train", "valid", "test", "words", "foreign")
        case (_, "filter") | ("translit", "romanize"):
            return [task.folder / TASK_OUTPUTS[stage]]
        case "translit", "align":
            return [task.folder / "aligned", *(path for name in trained for path in lexicon(task, name))]
        case "translate", "annotate":
            return [path for name in trained for path in annotations(task, name)]
        case "translate", "segment":
            return [shared_output(task, name, stage) for name in trained]
        case _, "train":
            return [path for name in trained for path in checkpoints(task, name)]
        case _, "sweep":
            return [task.folder / name / "model" for name in trained]
        case _, "evaluate":
            return [task.folder / system.name / "evaluation" for system in task.systems]
    return []


def report_inputs(task: TaskPlan) -> list[Path]:
    stages = ["filter", "romanize", *["align"] * bool(task.trained), "segment", "train", "sweep", "evaluate"]
    ratings = getattr(task.task, "ratings", None)
    rated = [ratings.key, *ratings.sheets] if ratings else []
    return [*(path for stage in stages for path in task_outputs(task, stage)), *map(Path, rated)]


def shared_output(task: TaskPlan, system: str, stage: str) -> Path:
    return task.owner(system, stage) / SYSTEM_OUTPUTS[stage]


def checkpoints(task: TaskPlan, system: str) -> list[Path]:
    return [shared_output(task, system, "train")] if getattr(task.resolved[system].recipe, "depth", 1) else []


def lexicon(task: TaskPlan, system: str) -> list[Path]:
    return [task.folder / "lexicon"] if getattr(task.resolved[system].recipe, "lexicon", False) else []


def annotations(task: TaskPlan, system: str) -> list[Path]:
    if not (isinstance(task.task, TranslateTask) and getattr(task.resolved[system].recipe, "annotated", False)):
        return []
    return [task.folder / "annotated" / f"{shard}-of-{task.task.shards}.jsonl" for shard in range(task.task.shards)]


def annotator_models(task: TaskPlan, system: str) -> list[Path]:
    return task.stanza_models if annotations(task, system) else []


def scored_model(task: TaskPlan, system: str) -> list[Path]:
    recipe = task.resolved[system].recipe
    if not isinstance(recipe, Outside):
        return [task.folder / system / "model"]
    if recipe.model is None:
        return []
    return [Path(recipe.model) if Path(recipe.model).is_dir() or "/" in recipe.model else SHIPPED_MODELS / recipe.model]


def scored_files(task: TaskPlan, system: str) -> dict[str, str]:
    return getattr(task.resolved[system].recipe, "outputs", {})
