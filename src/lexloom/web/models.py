"""The models that a server offers, and the work that it asks of them."""

import io
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from lexloom.errors import LexloomError
from lexloom.files import decode_lines
from lexloom.model_folder import read_manifest
from lexloom.project import SHIPPED_MODELS
from lexloom.translit.streams import Conversion
from lexloom.translit.transliterator import Transliterator, shipped_languages


class Model(NamedTuple):
    folder: Path
    branch: str
    title: str


def find_models(folders: Sequence[Path]) -> Mapping[str, Model]:
    """By name, the given models first. A model of a language that is already there gets a number."""
    models: dict[str, Model] = {}
    shipped = {name: SHIPPED_MODELS / name for name in sorted(shipped_languages(), key=lambda name: name != "hy")}
    for folder in folders:
        manifest = read_manifest(folder)
        language = manifest.get("language") or "-".join(manifest["languages"])
        names = (language, *(f"{language}-{number}" for number in range(2, len(folders) + 3)))
        name = next(name for name in names if name not in models and name not in shipped)
        place = folder.resolve()
        models[name] = Model(
            folder, manifest["branch"], f"{language} ({(place.parent if place.name == 'model' else place).name})"
        )
    for name, folder in shipped.items():
        models[name] = Model(folder, "translit", load(Model(folder, "translit", "")).rules.table["name"] or name)
    return models


def load(model: Model) -> Any:
    return _load(model.folder, model.branch)


@cache
def _load(folder: Path, branch: str) -> Any:
    if branch == "translit":
        return Transliterator.load(folder)
    from lexloom.translate.translator import Translator

    return Translator.load(folder)


def transliterate(model: Model, texts: list[str], counts: list[int]) -> list[dict[str, Any]]:
    """Each text's result, with as many alternatives as its count asks for."""
    transliterator: Transliterator = load(model)
    if not any(counts) or not transliterator.has_alternatives:
        return [{"text": text, "words": []} for text in transliterator.transliterate(texts)]
    return [
        {"text": reading.text, "words": [word.as_json(count) for word in reading.words if count]}
        for reading, count in zip(transliterator.read(texts, max(counts)), counts, strict=True)
    ]


def translate(model: Model, text: str) -> str:
    return load(model).translate(text)


def convert_file(model: Model, name: str, content: bytes, field: str | None) -> bytes:
    if not field and name.lower().endswith((".csv", ".tsv", ".jsonl", ".ndjson")):
        raise LexloomError(f"{name}: name the column or key to convert, as `field`")
    lines = decode_lines(io.BytesIO(content), name)
    converted = "".join(Conversion(load(model), field or None).run([(name, lines)]))
    return converted.encode("utf-8-sig" if content.startswith(b"\xef\xbb\xbf") else "utf-8")
