from pathlib import Path
from typing import Any

from lexloom.config.plan import Plan
from lexloom.corpus.download import download
from lexloom.job import running

snakemake: Any
job = snakemake  # noqa: F821

with running(job):
    # The sites are no parameter of the rule, since another mirror should not fetch everything again.
    download(job.params.request, Plan(job.config).config.downloads.model_dump(), Path(job.output.folder))
