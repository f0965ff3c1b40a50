"""Running lexloom as a user does."""

import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import yaml

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "resources/sample"
COMMAND = [sys.executable, "-m", "lexloom"]
TINY_TAGGER = {"width": 16, "batch": 8, "steps": 20, "save_every": 10}
TINY_TRANSFORMER = {"width": 32, "heads": 2, "feed_forward": 32, "encoder_layers": 1, "decoder_layers": 1}
TINY_TRANSFORMER |= {"batch": 8, "steps": 20, "save_every": 10, "warmup": 10, "beam": 1}


def lexloom(*arguments, cwd=None, stdin=b"", fails=False, env=None):
    """Standard output, or everything that was printed if the command is Snakemake's or should fail."""
    stdin = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run([*COMMAND, *map(str, arguments)], cwd=cwd, input=stdin, capture_output=True, env=env)
    printed = (done.stdout + done.stderr).decode(errors="replace")
    assert bool(done.returncode) == fails, printed[-4000:]
    return printed if fails or arguments[0] in ("run", "rerun") else done.stdout.decode(errors="surrogateescape")


def write_config(folder, config, name="config/config.yaml"):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(yaml.safe_dump(config, allow_unicode=True, sort_keys=False), encoding="utf-8")


def planned_jobs(folder, *arguments):
    """What a run would do, as the stage and name of each job's log."""
    printed = lexloom("run", *arguments, "--dry-run", cwd=folder)
    return set(re.findall(r"log: .*/logs/(\w+/.*)\.log", printed))


def scores(results):
    table = pd.read_csv(results / "scores.tsv", sep="\t")
    return table.set_index(["branch", "system", "set", "metric"])["value"]
