"""`state`: seeing and removing saved training runs."""

import shutil
from argparse import Namespace
from pathlib import Path

from filelock import FileLock, Timeout

from lexloom.errors import LexloomError
from lexloom.files import read_json


def state(arguments: Namespace) -> None:
    published = {
        path.parents[1].relative_to(arguments.results).as_posix(): read_json(path)["state"]
        for path in arguments.results.glob("*/*/*/checkpoints/training.json")
    }
    runs = sorted(path.parent for path in arguments.results.glob("state/*/run.json"))
    if not runs:
        print(f"No training state in {arguments.results}.")
    for folder in runs:
        run = read_json(folder / "run.json")
        reached = max((int(path.stem.removeprefix("step-")) for path in folder.glob("step-*.safetensors")), default=0)
        # A run that is under way or was cut short has published nothing, and neither has its system.
        status = (
            "in use"
            if folder.name in published.values()
            else "replaced"
            if run["system"] in published
            else "unpublished"
        )
        megabytes = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
        if arguments.prune and status == "replaced":
            remove_run(folder)
            status = "removed"
        print(f"{folder}\t{run['system']}\tstep {reached} of {run['steps']}\t{megabytes:.0f} MB\t{status}")


def remove_run(folder: Path) -> None:
    try:
        with FileLock(folder / "lock", blocking=False):
            shutil.rmtree(folder)
    except Timeout:
        raise LexloomError(f"a job is training in {folder}; stop it first") from None
