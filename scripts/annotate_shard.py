from pathlib import Path
from typing import Any

from lexloom.job import device, optional_path, running
from lexloom.translate.annotate import annotate_shard

snakemake: Any
job = snakemake  # noqa: F821

with running(job):
    annotate_shard(
        pairs=Path(job.input.sets) / "train.tsv",
        shard=int(job.wildcards.shard),
        shards=int(job.wildcards.shards),
        annotator=job.params.annotator,
        language=job.params.language,
        models=optional_path(job.input.models),
        output=Path(job.output.words),
        device=device(job),
        threads=job.threads,
    )
