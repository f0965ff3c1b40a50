from pathlib import Path
from typing import Any

from lexloom.job import optional_path, running
from lexloom.translit.sweep import sweep_tagger

snakemake: Any
job = snakemake  # noqa: F821

with running(job):
    sweep_tagger(
        checkpoints=optional_path(job.input.checkpoints),
        aligned=Path(job.input.aligned),
        lexicon=optional_path(job.input.lexicon),
        valid=Path(job.input.sets) / "valid.tsv",
        decoding=job.params.decoding,
        language=job.params.language,
        model=Path(job.output.model),
        table=Path(job.output.table),
        threads=job.threads,
    )
