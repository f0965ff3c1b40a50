"""From the names under `systems` to checked recipes: inheritance, overrides and grids."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from lexloom.config.base import check
from lexloom.config.builtin import BUILTIN
from lexloom.config.recipes import Outside, Recipe, TranslateRecipe, TranslitRecipe
from lexloom.config.tasks import Config, Task
from lexloom.errors import LexloomError, unknown

RECIPE_TYPES: dict[str, type[TranslitRecipe] | type[TranslateRecipe]] = {
    "translit": TranslitRecipe,
    "translate": TranslateRecipe,
}
MAX_GRID = 500


@dataclass(frozen=True)
class System:
    name: str
    recipe: Recipe
    family: str
    """The name under `systems`, which a grid expands into several systems."""
    varied: dict[str, Any]
    """This system's place in its family's grid."""
    kin: tuple[str, ...]
    """Ancestors, eldest first, and then the grid's members: those whose stages it may share."""


def resolve(config: Config, branch: str, task: Task) -> dict[str, System]:
    """The task's systems and all their ancestors, by name."""
    systems: dict[str, System] = {}
    for name in task.systems:
        settings, kin = dict[str, Any](), list[str]()
        for ancestor, changes in _lineage(config, branch, task, name):
            settings = _overridden(settings, changes)
            members = dict(_grid(ancestor, settings))
            kin += members
            for member, varied in members.items():
                kind = Outside if {"model", "outputs"} & set(settings) else RECIPE_TYPES[branch]
                recipe: Any = check(kind, settings | varied, ["recipes", ancestor])
                systems[member] = System(member, recipe, ancestor, varied, tuple(kin))
    return systems


def check_unused(config: Config) -> None:
    """A recipe that no task lists is still checked, so that a misspelt name or key cannot pass."""
    known = {"from", *Outside.model_fields, *TranslitRecipe.model_fields, *TranslateRecipe.model_fields}
    builtin = [spelled for branch, names in BUILTIN.items() for name in names for spelled in (name, f"{branch}/{name}")]
    for name, changes in config.recipes.items():
        if name not in builtin and not {"from", "model", "outputs"} & set(changes):
            raise LexloomError(f"in the config, recipes: {unknown('recipe', name, builtin)} A new one needs `from`.")
        for key in set(changes) - known:
            raise LexloomError(f"in the config, recipes.{name}: {unknown('key', key, known)}")


def _lineage(config: Config, branch: str, task: Task, name: str) -> list[tuple[str, dict[str, Any]]]:
    """Each ancestor with the changes that it makes, eldest first."""
    lineage: list[tuple[str, dict[str, Any]]] = []
    while True:
        if name in dict(lineage):
            raise LexloomError(f"in the config, recipes.{name}: its `from` leads back to itself")
        if name not in BUILTIN[branch] and name not in config.recipes:
            raise LexloomError(
                f"in the config, {branch}: {unknown('system', name, [*BUILTIN[branch], *config.recipes])}"
            )
        changes = _overridden(_for_branch(config, branch, name), config.recipes.get(f"{branch}/{name}", {}))
        parent = changes.pop("from", None)
        if parent is not None and parent != name:
            lineage.insert(0, (name, changes))
            name = str(parent)
            continue
        if name in BUILTIN[branch] and not {"model", "outputs"} & set(changes):
            builtin = BUILTIN[branch][name]
            is_trained = builtin.get("depth") != 0
            changes = _overridden(_overridden(builtin, task.settings if is_trained else {}), changes)
        elif not {"model", "outputs"} & set(changes):
            raise LexloomError(f"in the config, {branch}: {unknown('system', name, BUILTIN[branch])}")
        return [(name, changes), *lineage]


def _for_branch(config: Config, branch: str, name: str) -> dict[str, Any]:
    """Both branches have a `best`: each takes the keys that are not the other's alone."""
    changes = config.recipes.get(name, {})
    if not (config.translit and config.translate and all(name in names for names in BUILTIN.values())):
        return changes
    others = {key for kind in RECIPE_TYPES.values() for key in kind.model_fields} - set(
        RECIPE_TYPES[branch].model_fields
    )
    return {key: value for key, value in changes.items() if key not in others}


def _overridden(settings: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    budget = {"steps", "passes"}
    cleared = budget if budget & set(changes) else set()
    return {key: value for key, value in settings.items() if key not in cleared} | changes


def _grid(name: str, settings: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """A list where one value belongs gives a system for each value."""
    axes = {
        key: values
        for key, values in settings.items()
        if isinstance(values, list) and values and (key != "factors" or isinstance(values[0], list))
    }
    for count, point in enumerate(product(*axes.values())):
        if count == MAX_GRID:
            raise LexloomError(f"in the config, recipes.{name}: a grid is limited to {MAX_GRID} systems")
        varied = dict(zip(axes, point, strict=True))
        yield ".".join([name, *(f"{key}-{value_label(value)}" for key, value in varied.items())]), varied


def value_label(value: Any) -> str:
    return ("+".join(map(str, value)) or "none") if isinstance(value, list) else str(value).lower()
