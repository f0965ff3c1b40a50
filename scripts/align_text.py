from pathlib import Path
from typing import Any

from lexloom.job import paths, running
from lexloom.translit.align import align
from lexloom.translit.language import load_rules

snakemake: Any
job = snakemake  # noqa: F821

with running(job):
    align(
        Path(job.input.sets) / "train.tsv",
        paths(job.input.words),
        paths(job.input.foreign),
        load_rules(Path(job.input.language)),
        Path(job.output.aligned),
    )
