"""Raw text to raw text beside CTranslate2 alone: `translate_speed.py MODEL [SUBTOKEN_MODEL]`.

The baseline decodes input that is already segmented, at CTranslate2's defaults with beam 5 and batches of 32. Without a
trained `subtoken`, it is that network after one step, made to write exactly as many pieces as each reference has.
"""

import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import ctranslate2
import yaml
from measure import LEXLOOM, WORK, one_line_seconds, timed

from lexloom import Translator
from lexloom.config.plan import Plan
from lexloom.corpus.readers import read_pairs
from lexloom.files import read_json, write_text
from lexloom.training.state import checkpoints_in
from lexloom.translate.export import export
from lexloom.translate.segmenter import Segmenter
from lexloom.translate.train import train_transformer
from lexloom.translate.words import mark_joins, normalize, plain_words

CONFIG, LINES = Path("benchmarks/ru-vi.yaml"), 10_000


def untrained_subtoken() -> Path:
    task, folder = Plan(yaml.safe_load(CONFIG.read_text())).of()[0], WORK / "untrained"
    segments, settings = task.folder / "subtoken/segments", task.settings("subtoken", "train") | {"steps": 1}
    timed([*LEXLOOM, "run", segments, "--quiet", "all", "--configfile", CONFIG])
    train_transformer(segments, settings, folder / "state", folder)
    export(checkpoints_in(folder)[1], settings, read_json(segments / "vocabularies.json"), folder / "network")
    shutil.copyfile(segments / "segmenter.json", folder / "segmenter.json")
    return folder


def baseline_speed(pairs: Sequence[Sequence[str]], trained: Path | None) -> float:
    folder = trained or untrained_subtoken()
    segmenter, by_length = Segmenter(read_json(folder / "segmenter.json")), defaultdict(list)
    for _, source, target in pairs:
        length = 0 if trained else len(segmenter.target(mark_joins(normalize(target))))
        by_length[length].append([unit[0] for unit in segmenter.source(plain_words(normalize(source)))])
    alone, started = ctranslate2.Translator(str(folder / "network")), time.perf_counter()
    for length, sources in by_length.items():
        limits = {"min_decoding_length": length, "max_decoding_length": length} if length else {}
        alone.translate_batch(sources, beam_size=5, max_batch_size=32, **limits)
    return len(pairs) / (time.perf_counter() - started)


def main(model: Path, trained_baseline: Path | None = None) -> None:
    paths = [Path("data/ru-vi") / name for name in ("test.tsv", "dev.tsv", "test-ted.tsv", "train.tsv.xz")]
    pairs = list(islice((pair for path in paths for pair in read_pairs(path, "utf-8", ["ru", "vi"])), LINES))
    lines = [pair[1] for pair in pairs]
    write_text(WORK / "ru.txt", "".join(f"{line}\n" for line in lines))
    baseline = baseline_speed(pairs, trained_baseline)
    print(f"CTranslate2 alone: {baseline:.1f} sentences/s")

    command = [*LEXLOOM, "translate", "--model", model]
    cost, start = timed([*command, WORK / "ru.txt"]), one_line_seconds(command, lines[0])
    speed = len(lines) / cost.seconds
    print(
        f"command: {speed:.1f} sentences/s, {speed / baseline:.1f}x, {cost.megabytes:.0f} MB; one line in {start:.2f} s"
    )
    translator, started = Translator.load(model), time.perf_counter()
    translator.translate(lines[0])
    one, started = time.perf_counter() - started, time.perf_counter()
    translator.translate(lines)
    print(f"Python: {len(lines) / (time.perf_counter() - started):.1f} sentences/s; one line in {1000 * one:.0f} ms")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
