from pathlib import Path
from typing import Any

from lexloom.corpus.extract import extract
from lexloom.job import paths, running

snakemake: Any
job = snakemake  # noqa: F821

with running(job):
    extract(
        role=job.wildcards["name"].split(".")[0],
        paths=paths(job.input.files),
        targets=paths(job.input.targets),
        languages=job.params.languages,
        encoding=job.params.encoding,
        output=Path(job.output.records),
        workers=job.threads,
    )
