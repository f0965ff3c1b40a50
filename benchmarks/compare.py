"""Compare translation systems by the counts that `keep.py` kept, with no model: `compare.py scores/RUN/*.tsv`."""

import sys
from itertools import combinations
from pathlib import Path

import pandas as pd
from keep import COUNTS

from lexloom.scoring.bleu import bleu_from_counts
from lexloom.scoring.significance import interval, paired_p_value, resample


def bleu(lines: pd.DataFrame) -> float:
    return bleu_from_counts(lines[COUNTS].sum().to_numpy())


def main(paths: list[Path]) -> None:
    systems = {f"{path.parent.name}/{path.stem}": pd.read_csv(path, sep="\t", keep_default_na=False) for path in paths}
    for name in next(iter(systems.values()))["set"].unique():
        lines = {system: frame[frame["set"] == name] for system, frame in systems.items()}
        resampled = {system: resample(frame[COUNTS].to_numpy(), bleu_from_counts) for system, frame in lines.items()}
        print(f"\n{name}")
        for system, scores in resampled.items():
            print("{}: {:.2f} BLEU, {:.2f} to {:.2f}".format(system, bleu(lines[system]), *interval(scores)))
        for first, second in combinations(systems, 2):
            print(f"{first} against {second}: p = {paired_p_value(resampled[first], resampled[second]):.3f}")
        for column in ("rare", "source"):
            groups = {system: frame.groupby(column)[COUNTS].apply(bleu) for system, frame in lines.items()}
            print(pd.DataFrame(groups).round(2))


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
