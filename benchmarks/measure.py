"""What the benchmarks share: timing a command, and peers in environments of their own."""

import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

LEXLOOM = [sys.executable, "-m", "lexloom"]
WORK = Path("results/benchmarks")


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the whole process tree, with shared pages counted once."""


def timed(command: Sequence[object], **options: Any) -> Cost:
    started, peak = time.perf_counter(), 0
    process = subprocess.Popen(list(map(str, command)), **{"stdout": subprocess.DEVNULL, **options})
    while process.poll() is None:
        with suppress(psutil.Error):
            root = psutil.Process(process.pid)
            peak = max(peak, sum(part.memory_full_info().pss for part in (root, *root.children(recursive=True))))
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.3)
    if process.returncode:
        sys.exit(f"failed: {command}")
    return Cost(time.perf_counter() - started, peak / 1e6)


def one_line_seconds(command: Sequence[object], text: str, runs: int = 5) -> float:
    """The median time to answer one line, start-up included."""
    seconds = []
    for _ in range(runs):
        started = time.perf_counter()
        subprocess.run(list(map(str, command)), input=text.encode(), stdout=subprocess.DEVNULL, check=True)
        seconds.append(time.perf_counter() - started)
    return sorted(seconds)[runs // 2]


def peer_python(name: str, *installs: Sequence[str]) -> Path:
    python = WORK.resolve() / "peers" / name / "bin/python"
    if not (python.parent / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", python.parents[1]], check=True)
        for packages in installs:
            subprocess.run([python, "-m", "pip", "install", "--quiet", *packages], check=True)
        (python.parent / "ready").touch()
    return python
