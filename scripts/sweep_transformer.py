from pathlib import Path
from typing import Any

from lexloom.job import paths, running
from lexloom.translate.sweep import sweep_transformer

snakemake: Any
job = snakemake  # noqa: F821

with running(job):
    sweep_transformer(
        checkpoints=Path(job.input.checkpoints),
        segments=Path(job.input.segments),
        valid=Path(job.input.sets) / "valid.tsv",
        decoding=job.params.decoding,
        languages=job.params.languages,
        annotator=job.params.annotator,
        annotator_models=paths(job.input.models),
        model=Path(job.output.model),
        table=Path(job.output.table),
        threads=job.threads,
    )
