"""The romanize stage: each held-out set as romanized text with its references."""

import zlib
from pathlib import Path

import numpy as np

from lexloom.corpus.records import held_out_sets, read_records, write_records
from lexloom.translit.rules import DEFAULT_STYLE, Rules
from lexloom.translit.sampler import Sampler


def romanize_sets(sets: Path, rules: Rules, seed: int, output: Path) -> None:
    """Pairs pass as they are. The first test set's text is also romanized in each of the language's styles."""
    sampler = Sampler(rules)

    def write(name: str, records: list[list[str]], style: str) -> None:
        random = np.random.default_rng([seed, zlib.crc32(name.encode())])
        typed = sampler.romanize("\n".join(record[1] for record in records), style, random).split("\n")
        write_records(output / name, ([r[0], line, r[1]] for r, line in zip(records, typed, strict=True)))

    for place, path in enumerate(held_out_sets(sets).values()):
        records = list(read_records(path))
        natives = [[record[0], record[min(2, len(record) - 1)]] for record in records]
        if all(len(record) > 2 for record in records):
            write_records(output / path.name, records)
        else:
            write(path.name, natives, DEFAULT_STYLE)
        for style in rules.styles if place == 1 and len(rules.styles) > 1 else ():
            write(f"test.style-{style}.tsv", natives, style)
