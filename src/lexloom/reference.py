"""The JSON schema and the settings page, made from the typed settings. `make reference` writes them."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from lexloom.config import recipes, tasks
from lexloom.config.builtin import BUILTIN
from lexloom.translit.language import Habits, Language

MARKER = "<!-- `make reference` writes the rest of this page. -->\n"
_CONFIG_PARTS: dict[str, type[BaseModel]] = {
    "Top level": tasks.Config,
    "Any task": tasks.Task,
    "A transliteration task": tasks.TranslitTask,
    "A translation task": tasks.TranslateTask,
    "A source": tasks.Source,
    "The text filter": tasks.TextFilter,
    "The pair filter": tasks.PairFilter,
    "The split": tasks.Split,
    "Ratings": tasks.Ratings,
    "Downloads": tasks.Downloads,
    "Recipes: training, in both branches": recipes.Optimization,
    "Recipes: the tagger's training": recipes.TaggerTraining,
    "Recipes: the tagger's decoding": recipes.TaggerDecoding,
    "Recipes: segmentation": recipes.Segmentation,
    "Recipes: the Transformer's training": recipes.TransformerTraining,
    "Recipes: beam search": recipes.BeamSearch,
    "Recipes: outside systems": recipes.Outside,
    "A language file": Language,
    "A language's habits": Habits,
}


def schema() -> dict[str, Any]:
    """For editors. It allows the short forms, such as a string for a source."""
    found = tasks.Config.model_json_schema()
    source, short = {"$ref": "#/$defs/Source"}, [{"type": "string"}, {"type": "array"}]
    found["$defs"]["Source"] = {"anyOf": [found["$defs"]["Source"], *short, {"type": "object", "required": ["source"]}]}
    for name in ("TranslitTask", "TranslateTask", "Ratings"):
        properties = found["$defs"][name]["properties"]
        for key in {"train", "test", "words", "foreign", "systems", "sheets"} & set(properties):
            properties[key] = {"anyOf": [properties[key], source], "description": properties[key]["description"]}
    return found


def _rows(kind: type[BaseModel]) -> Iterator[Sequence[str]]:
    for name in (name for name in kind.model_fields if name in kind.__annotations__):
        field = kind.model_fields[name]
        default = (
            ""
            if isinstance(field.default, BaseModel)
            else "required"
            if field.is_required()
            else f"`{json.dumps(field.default)}`"
        )
        literal = next(
            (part for part in (field.annotation, *get_args(field.annotation)) if get_origin(part) is Literal), None
        )
        choices = f" Choices: {', '.join(f'`{choice}`' for choice in get_args(literal))}." if literal else ""
        yield f"`{name}`", default, f"{field.description}{choices}"


def settings_page() -> str:
    lines = []
    for title, kind in _CONFIG_PARTS.items():
        lines += ["", f"## {title}", "", "| Key | Default | Meaning |", "|---|---|---|"]
        lines += [f"| {' | '.join(row)} |" for row in _rows(kind)]
    lines += ["", "## Built-in recipes", "", "| Recipe | What it changes from the defaults above |", "|---|---|"]
    for branch, named in BUILTIN.items():
        for name, changes in named.items():
            listed = ", ".join(f"{key}: {json.dumps(value)}" for key, value in changes.items()).replace('"', "")
            lines.append(f"| `{branch}/{name}` | `{listed}` |")
    return "\n".join([*lines, ""])


def generated(project: Path) -> dict[Path, str]:
    page = project / "config/README.md"
    return {
        page: page.read_text(encoding="utf-8").partition(MARKER)[0] + MARKER + settings_page(),
        project / "workflow/schemas/config.schema.json": json.dumps(schema(), indent=1) + "\n",
    }


if __name__ == "__main__":
    for path, text in generated(Path()).items():
        path.write_text(text, encoding="utf-8")
