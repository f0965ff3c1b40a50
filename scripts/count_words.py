from pathlib import Path
from typing import Any

from lexloom.job import paths, running
from lexloom.translit.language import load_rules
from lexloom.translit.lexicon import build_statistics

snakemake: Any
job = snakemake  # noqa: F821

with running(job):
    rules, output = load_rules(Path(job.input.language)), Path(job.output.lexicon)
    train = Path(job.input.sets) / "train.tsv"
    build_statistics(train, paths(job.input.words), paths(job.input.foreign), rules, output, job.threads)
