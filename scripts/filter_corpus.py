from pathlib import Path
from typing import Any

from lexloom.corpus.filters import check_languages, pair_judge, text_judge
from lexloom.corpus.records import read_records
from lexloom.corpus.split import filter_and_split
from lexloom.job import paths, running

snakemake: Any
job = snakemake  # noqa: F821

with running(job):
    train, given = paths(job.input.train), paths(job.input.given)
    is_parallel = job.wildcards.branch == "translate"
    if is_parallel:
        judge = pair_judge(job.params["filter"])
        for path in train + given:
            check_languages(read_records(path), job.params.languages, f"{job.wildcards.task}'s source {path.stem}")
    else:
        from lexloom.translit.language import load_rules

        judge = text_judge(load_rules(Path(job.input.language)).letters, job.params["filter"])
    repeats = dict(zip(train, job.params.repeats, strict=True))
    filter_and_split(repeats, given, judge, job.params.split, is_parallel, Path(job.output.sets))
