from pathlib import Path
from typing import Any

from lexloom.job import device, running, state_folder
from lexloom.translate.train import train_transformer

snakemake: Any
job = snakemake  # noqa: F821

with running(job):
    output = Path(job.output.checkpoints)
    train_transformer(
        Path(job.input.segments), job.params.settings, state_folder(output), output, device(job), job.threads
    )
