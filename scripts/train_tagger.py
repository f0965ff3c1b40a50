from pathlib import Path
from typing import Any

from lexloom.job import device, running, state_folder
from lexloom.translit.train import train_tagger

snakemake: Any
job = snakemake  # noqa: F821

with running(job):
    output = Path(job.output.checkpoints)
    train_tagger(Path(job.input.aligned), job.params.settings, state_folder(output), output, device(job), job.threads)
