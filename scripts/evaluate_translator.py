from pathlib import Path
from typing import Any

from lexloom.job import optional_path, paths, running
from lexloom.translate.evaluate import evaluate_translator

snakemake: Any
job = snakemake  # noqa: F821

with running(job):
    evaluate_translator(
        sets=Path(job.input.sets),
        model=optional_path(job.input.model),
        outputs=dict(zip(job.params.scored, paths(job.input.files), strict=True)),
        folder=Path(job.output.evaluation),
        threads=job.threads,
    )
