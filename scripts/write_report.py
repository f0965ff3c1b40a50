from pathlib import Path
from typing import Any

from lexloom.config.plan import Plan
from lexloom.job import running
from lexloom.report.page import write_report

snakemake: Any
job = snakemake  # noqa: F821

with running(job):
    write_report(
        Plan(job.config), list(job.wildcards), Path(job.output.page), Path(job.output.scores), Path(job.output.files)
    )
