from pathlib import Path
from typing import Any

from lexloom.config.plan import Plan
from lexloom.job import running
from lexloom.translate.annotators import download_stanza

snakemake: Any
job = snakemake  # noqa: F821

with running(job):
    download_stanza(job.wildcards["name"], Plan(job.config).config.downloads.stanza, Path(job.output.folder))
