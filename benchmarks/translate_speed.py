"""Raw text to raw text beside CTranslate2 alone: `translate_speed.py MODEL BASELINE_MODEL [LINES]`.

The baseline decodes input that is already segmented, at CTranslate2's defaults with beam 5 and batches of 32.
"""

import sys
import time
from itertools import islice
from pathlib import Path

import ctranslate2
from measure import LEXLOOM, WORK, one_line_seconds, timed

from lexloom import Translator
from lexloom.corpus.readers import read_pairs
from lexloom.files import write_text


def main(model: Path, baseline: Path, count: int) -> None:
    names = ("test.tsv", "dev.tsv", "test-ted.tsv", "train.tsv.xz")
    lines = list(
        islice((r[1] for name in names for r in read_pairs(Path("data/ru-vi") / name, "utf-8", ["ru", "vi"])), count)
    )
    write_text(WORK / "ru.txt", "".join(f"{line}\n" for line in lines))

    segmented = [sentence.units for line in Translator.load(baseline).prepare(lines) for sentence in line]
    alone, started = ctranslate2.Translator(str(baseline / "network")), time.perf_counter()
    alone.translate_batch(segmented, beam_size=5, max_batch_size=32)
    slowest = len(lines) / (time.perf_counter() - started)
    print(f"CTranslate2 alone: {slowest:.1f} sentences/s")

    command = [*LEXLOOM, "translate", "--model", model]
    cost, start = timed([*command, WORK / "ru.txt"]), one_line_seconds(command, lines[0])
    speed = len(lines) / cost.seconds
    print(
        f"command: {speed:.1f} sentences/s, {speed / slowest:.1f}x, {cost.megabytes:.0f} MB; one line in {start:.2f} s"
    )
    translator, started = Translator.load(model), time.perf_counter()
    translator.translate(lines[0])
    one, started = time.perf_counter() - started, time.perf_counter()
    translator.translate(lines)
    print(f"Python: {len(lines) / (time.perf_counter() - started):.1f} sentences/s; one line in {1000 * one:.0f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int([*sys.argv, "10000"][3]))
