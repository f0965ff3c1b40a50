from pathlib import Path
from typing import Any

from lexloom.job import running
from lexloom.translit.language import load_rules
from lexloom.translit.romanize import romanize_sets

snakemake: Any
job = snakemake  # noqa: F821

with running(job):
    romanize_sets(Path(job.input.sets), load_rules(Path(job.input.language)), job.params.seed, Path(job.output.sets))
