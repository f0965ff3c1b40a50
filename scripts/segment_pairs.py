from pathlib import Path
from typing import Any

from lexloom.job import paths, running
from lexloom.translate.segment import segment

snakemake: Any
job = snakemake  # noqa: F821

with running(job):
    segment(Path(job.input.sets), paths(job.input.annotations), job.params.settings, Path(job.output.segments))
