"""`init`, `run` and `rerun`."""

import os
import shutil
import sys
from argparse import Namespace
from pathlib import Path
from typing import NoReturn

from lexloom.commands.state import remove_run
from lexloom.config.outputs import SYSTEM_OUTPUTS
from lexloom.errors import LexloomError
from lexloom.files import read_json
from lexloom.project import LANGUAGES, PROJECT

_PRESETS = {"sample": "config.yaml", "full": "full.yaml", "paper": "paper.yaml"}


def init(arguments: Namespace) -> None:
    """Copy what is the user's to edit. The rules stay in the package, so that an upgrade reaches them."""
    copies = {Path("config/config.yaml"): Path("config") / _PRESETS[arguments.preset]}
    folders = [LANGUAGES, *([Path("resources")] if arguments.preset == "sample" else [])]
    for path in [PROJECT / "config/README.md", *(path for folder in folders for path in (PROJECT / folder).rglob("*"))]:
        if path.is_file() and path.suffix != ".pyc":
            copies[path.relative_to(PROJECT)] = path.relative_to(PROJECT)
    for target in copies:
        if (arguments.folder / target).exists():
            raise LexloomError(f"{arguments.folder / target} already exists; nothing was written")
    for target, source in copies.items():
        (arguments.folder / target).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(PROJECT / source, arguments.folder / target)
    print(f"Wrote {arguments.folder}. Edit its config/config.yaml, then run `lexloom run` there.")


def run(arguments: Namespace) -> None:
    _snakemake(arguments.snakemake)


def rerun(arguments: Namespace) -> None:
    output = arguments.system / SYSTEM_OUTPUTS[arguments.stage]
    if not output.is_dir():
        raise LexloomError(f"there is no {output}: the system has not run this stage, or shares its parent's")
    is_dry = {"-n", "--dry-run", "--dryrun"} & set(arguments.snakemake)
    if arguments.stage == "train" and not is_dry:
        remove_run(output.parents[3] / "state" / read_json(output / "training.json")["state"])
    _snakemake([*arguments.snakemake, "--forcerun", str(output)])


def _snakemake(given: list[str]) -> NoReturn:
    def has(*options: str) -> bool:
        return any(word.split("=")[0] in options or (word[:2] in options and word[2:].isalnum()) for word in given)

    if (
        not has("--configfile", "--configfiles", "-d", "--directory", "-h", "--help")
        and not Path("config/config.yaml").exists()
    ):
        raise LexloomError("there is no config/config.yaml here; start a project with `lexloom init DIR`")
    defaults = []
    if not has("-s", "--snakefile") and not Path("workflow/Snakefile").exists():
        defaults += ["--snakefile", str(PROJECT / "workflow/Snakefile")]
    if not has("-c", "--cores", "-j", "--jobs", "--profile", "--workflow-profile"):
        defaults += ["--cores=all"]
    # Snakemake runs scripts with the `python` that it finds first.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *defaults, *given])
