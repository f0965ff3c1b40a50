from pathlib import Path
from typing import Any

from lexloom.job import optional_path, paths, running
from lexloom.translit.evaluate import evaluate_transliterator

snakemake: Any
job = snakemake  # noqa: F821

with running(job):
    evaluate_transliterator(
        sets=Path(job.input.sets),
        model=optional_path(job.input.model),
        outputs=dict(zip(job.params.scored, paths(job.input.files), strict=True)),
        lowercase=job.params.lowercase,
        folder=Path(job.output.evaluation),
    )
