"""What every workflow script needs around its one library call."""

import logging
import os
import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lexloom.errors import LexloomError
from lexloom.files import write_json

log = logging.getLogger("lexloom")


@contextmanager
def running(job: Any) -> Iterator[None]:
    """Log to both the job's file and the terminal, and record its time and memory beside the log."""
    log_file = Path(job.log[0])
    terminal = logging.StreamHandler()
    terminal.setFormatter(
        logging.Formatter(f"[{log_file.parent.name} {log_file.stem}] ".replace("%", "%%") + "%(message)s")
    )
    log.handlers = [terminal, logging.FileHandler(log_file, "w", "utf-8")]
    log.setLevel(logging.INFO)
    log.propagate = False
    os.environ["RAYON_NUM_THREADS"] = str(job.threads)
    started = time.monotonic()
    try:
        yield
    except (LexloomError, OSError) as error:
        log.error("error: %s", error)
        sys.exit(1)
    except Exception:
        log.exception("failed")
        sys.exit(1)
    write_json(log_file.with_suffix(".json"), {"seconds": time.monotonic() - started, "peak_mb": peak_megabytes()})


def peak_megabytes() -> float:
    """Of this process, or of its largest worker."""
    own, workers = (resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    if sys.platform != "linux":
        return max(own, workers) / 2**20
    # On Linux a process inherits the peak of the one that started it, except in this file.
    own = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
    return max(own, workers) / 2**10


def paths(files: Any) -> list[Path]:
    return [Path(files)] if isinstance(files, str | Path) else [Path(file) for file in files]


def optional_path(files: Any) -> Path | None:
    return next(iter(paths(files)), None)


def device(job: Any) -> str:
    """Read from the config and not from `params`, since moving to another device should rerun nothing."""
    return job.config.get("device", "auto")


def state_folder(output: Path) -> Path:
    """`RESULTS/state`, for an output in `RESULTS/BRANCH/TASK/SYSTEM`."""
    return output.parents[3] / "state"
