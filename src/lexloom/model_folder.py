"""The manifest that makes a folder a model: its kind, format version and checksums."""

from pathlib import Path
from typing import Any

from lexloom.errors import LexloomError
from lexloom.files import checksum, read_json, write_json

FORMAT = 1
MANIFEST = "model.json"


def write_manifest(folder: Path, branch: str, description: dict[str, Any]) -> None:
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    checksums = {path.relative_to(folder).as_posix(): checksum(path) for path in files}
    write_json(folder / MANIFEST, {"format": FORMAT, "branch": branch, **description, "files": checksums})


def read_manifest(folder: Path, branch: str | None = None) -> dict[str, Any]:
    """Read a model's description, refusing one that is damaged, too new or of the other branch."""
    if not (folder / MANIFEST).is_file():
        raise LexloomError(f"{folder} is not a model folder: it has no {MANIFEST}")
    try:
        manifest = read_json(folder / MANIFEST)
        if manifest["format"] > FORMAT:
            raise LexloomError(f"{folder} has format {manifest['format']}, newer than {FORMAT}: upgrade lexloom")
        if branch not in (None, manifest["branch"]):
            raise LexloomError(f"{folder} is a model for `lexloom {manifest['branch']}`, not `lexloom {branch}`")
        for name, expected in manifest["files"].items():
            if not (folder / name).is_file() or checksum(folder / name) != expected:
                raise LexloomError(f"{folder} is damaged: {name} is missing or changed")
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise LexloomError(f"{folder} is damaged: {MANIFEST} cannot be read ({error})") from error
    return manifest
