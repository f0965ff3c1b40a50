"""What a config asks for: the jobs' folders, inputs and settings. The workflow's rules only ask this."""

import glob
import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lexloom.config.base import Settings, check
from lexloom.config.recipes import (
    BeamSearch,
    Outside,
    Segmentation,
    TaggerDecoding,
    TaggerTraining,
    TransformerTraining,
    TranslateRecipe,
)
from lexloom.config.systems import System, check_unused, resolve
from lexloom.config.tasks import Config, Source, Task, TranslateTask, TranslitTask
from lexloom.errors import LexloomError
from lexloom.project import language_file

BRANCHES = ("translit", "translate")

# Snakemake does not see changes to the library: raise a stage's number when a code change alters its output.
REVISIONS = {
    "extract": 1,
    "filter": 1,
    "translit/romanize": 1,
    "translit/align": 1,
    "translit/lexicon": 1,
    "translit/train": 1,
    "translit/sweep": 1,
    "translit/evaluate": 1,
    "translate/annotate": 1,
    "translate/segment": 1,
    "translate/train": 1,
    "translate/sweep": 1,
    "translate/evaluate": 1,
    "report": 1,
}
# Switches that a stage sees only when they are on, so that adding one does not repeat every finished training.
_SWITCHES = {"random_batches", "zero_start"}
# The stages that a system has of its own, in order, and the settings that each reads.
STAGES: dict[str, dict[str, type[Settings]]] = {
    "translit": {"train": TaggerTraining, "sweep": TaggerDecoding},
    "translate": {"segment": Segmentation, "train": TransformerTraining, "sweep": BeamSearch},
}


def is_remote(location: str) -> bool:
    return location.startswith(("wikipedia:", "opus:", "http://", "https://"))


@dataclass(frozen=True)
class TaskPlan:
    branch: str
    name: str
    task: Task
    results: Path
    resolved: dict[str, System]

    @property
    def folder(self) -> Path:
        return self.results / self.branch / self.name

    @property
    def systems(self) -> list[System]:
        families = dict.fromkeys(self.task.systems)
        return [system for family in families for system in self.resolved.values() if system.family == family]

    @property
    def trained(self) -> list[System]:
        return [system for system in self.systems if not isinstance(system.recipe, Outside)]

    @property
    def languages(self) -> list[str]:
        """The source and target of a translation task."""
        if not isinstance(self.task, TranslateTask):
            return []
        named = [*self.name.split("-"), ""]
        return [self.task.source or named[0], self.task.target or named[1]]

    @property
    def language_file(self) -> Path:
        assert isinstance(self.task, TranslitTask)
        return language_file(self.task.language or self.name)

    def settings(self, system: str, stage: str) -> dict[str, Any]:
        """Only what the stage reads, so that no other change reruns it."""
        recipe = self.resolved[system].recipe
        unused = {name for name in _SWITCHES if not getattr(recipe, name, False)}
        settings = recipe.model_dump(include=set(STAGES[self.branch][stage].model_fields) - unused)
        if isinstance(recipe, TranslateRecipe) and stage == "segment":
            settings["annotated"] = recipe.annotated
        return settings | {"revision": REVISIONS[f"{self.branch}/{stage}"]}

    def owner(self, system: str, stage: str) -> Path:
        """The folder of the eldest relative whose work up to this stage is the same."""
        stages = list(STAGES[self.branch])
        shared = stages[: stages.index(stage) + 1]
        for relative in self.resolved[system].kin:
            if all(self.settings(relative, earlier) == self.settings(system, earlier) for earlier in shared):
                return self.folder / relative
        raise AssertionError("a system is its own relative")

    def extracted(self, *roles: str) -> list[Path]:
        names = [name for name in self.task.sources() if name.split(".")[0] in roles]
        return [self.folder / "extracted" / f"{name}.tsv" for name in names]

    def requests(self, source: Source) -> dict[str, dict[str, Any]]:
        """The downloads that a source needs, by location."""
        return {
            location: {
                "location": location,
                "sha256": sha256,
                "languages": sorted(self.languages) if location.startswith("opus:") else [],
            }
            for location, sha256 in ((source.path, source.sha256), (source.target, None))
            if location and is_remote(location)
        }

    def files(self, name: str, side: str) -> list[Path]:
        """The local files or download folder of a source's `path` or `target`."""
        source = self.task.sources()[name]
        location = getattr(source, side)
        if location is None:
            return []
        if is_remote(location):
            return [self.results / "downloads" / download_name(self.requests(source)[location])]
        path = Path(location).expanduser()
        matches = [path] if path.is_file() else sorted(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207
        if not (files := [match for match in matches if match.is_file()]):
            raise LexloomError(f"in the config, {self.branch}.{self.name}.{name}: no file matches '{location}'")
        return files

    @property
    def lowercase_sets(self) -> list[str]:
        return [name.removeprefix("test.") for name, source in self.task.sources().items() if source.lowercase]

    def is_dump(self, name: str) -> bool:
        return bool(re.search(r"^wikipedia:|\.xml\b", self.task.sources()[name].path))

    @property
    def stanza_models(self) -> list[Path]:
        if not isinstance(self.task, TranslateTask) or self.task.annotator != "stanza":
            return []
        return [Path(self.task.stanza_models or self.results / "annotators" / f"stanza-{self.languages[0]}")]


def download_name(request: dict[str, Any]) -> str:
    readable = re.sub(r"[^A-Za-z0-9.]+", "-", "-".join([request["location"].rsplit("/")[-1], *request["languages"]]))
    return f"{readable[:60]}-{hashlib.sha256(repr(request).encode()).hexdigest()[:8]}"


class Plan:
    def __init__(self, given: Any) -> None:
        self.config = check(Config, given)
        check_unused(self.config)
        self.results = Path(self.config.results).expanduser()
        self.tasks = {
            (branch, name): TaskPlan(branch, name, task, self.results, resolve(self.config, branch, task))
            for branch in BRANCHES
            for name, task in getattr(self.config, branch).items()
        }
        self.downloads = {
            download_name(request): request
            for plan in self.tasks.values()
            for source in plan.task.sources().values()
            for request in plan.requests(source).values()
        }
        for plan in self.tasks.values():
            _check_task(plan)

    def of(self, *branches: str) -> list[TaskPlan]:
        return [plan for plan in self.tasks.values() if plan.branch in (branches or BRANCHES)]

    def resolved_config(self, *branches: str) -> dict[str, Any]:
        """Every setting with its default filled in, and each system's whole recipe."""
        resolved = self.config.model_dump(mode="json", include={"results", "device", "note"})
        for plan in self.of(*branches):
            systems = {system.name: system.recipe.model_dump(mode="json") for system in plan.systems}
            task = plan.task.model_dump(mode="json", exclude={"settings"})
            resolved.setdefault(plan.branch, {})[plan.name] = task | {"systems": systems}
        return resolved

    def training_threads(self, cores: int) -> int:
        """Small networks use cores best side by side, so the trainings divide them."""
        trainings = {
            plan.owner(system.name, "train")
            for plan in self.of()
            for system in plan.trained
            if getattr(system.recipe, "depth", 1)
        }
        return min(16, max(1, cores // max(1, len(trainings))))


def _check_task(plan: TaskPlan) -> None:
    where = f"in the config, {plan.branch}.{plan.name}"
    for name in plan.task.sources():
        plan.files(name, "path")
        plan.files(name, "target")
    if isinstance(plan.task, TranslateTask):
        source, target = plan.languages
        if not target:
            raise LexloomError(f"{where}: name the task SOURCE-TARGET, as in ru-vi, or set `source` and `target`")
        is_annotated = any(getattr(system.recipe, "annotated", False) for system in plan.systems)
        if is_annotated and plan.task.annotator == "natasha" and source != "ru":
            raise LexloomError(f"{where}: natasha annotates only Russian, not '{source}'; use `annotator: stanza`")
    elif not plan.language_file.is_file():
        raise LexloomError(f"{where}: there is no language file {plan.language_file}")
    sets = ["valid", *(plan.task.test or ["test"])]
    for system in plan.systems:
        for name in set(getattr(system.recipe, "outputs", ())) - set(sets):
            raise LexloomError(f"in the config, recipes.{system.name}.outputs: '{name}' is not one of the sets {sets}")
