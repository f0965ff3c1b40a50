"""Conversion speed and memory beside the 2016 network's forward pass. `--gigabyte` streams 1 GB instead."""

import sys
import time
from pathlib import Path

import numpy as np
import torch
from measure import LEXLOOM, WORK, one_line_seconds, timed

from lexloom import Transliterator
from lexloom.files import read_lines, write_text
from lexloom.parallel import usable_cores
from lexloom.training.devices import has_fast_bfloat16
from lexloom.translit.network import Tagger
from lexloom.translit.sampler import Sampler

CHARACTERS = 4_000_000
STYLES = {"hy": "passport", "el": "default", "ru": "default"}


def baseline() -> float:
    """Characters a second, in the faster precision of this CPU."""
    torch.set_num_threads(usable_cores())
    dtype = torch.bfloat16 if has_fast_bfloat16(torch.device("cpu")) else torch.float32
    settings = {"width": 1024, "depth": 2, "embedding": 0, "shortcut": True, "optimizer": "adagrad"}
    network, ids = Tagger(torch.eye(72), 152, settings).to(dtype), torch.randint(72, (350, 30))
    with torch.inference_mode():
        network(ids[:8])
        started = time.perf_counter()
        network(ids), network(ids)
    speed = 2 * ids.numel() / (time.perf_counter() - started)
    print(f"2016 network, {dtype}: {speed:,.0f} characters/s")
    return speed


def romanized(language: str) -> Path:
    """Text that does not repeat, which would flatter the cache. Modern prose first, as it has more rare words."""
    paths = sorted(Path(f"data/{language}/train").iterdir(), key=lambda path: ("fiction" in path.name, path.name))
    text = "".join(dict.fromkeys(line for path in paths for line in read_lines(path)))[:CHARACTERS]
    typed = Sampler(Transliterator.load(language).rules).romanize(text, STYLES[language], np.random.default_rng(0))
    write_text(WORK / f"{language}.txt", typed)
    return WORK / f"{language}.txt"


def main() -> None:
    slowest = baseline()
    for language in STYLES:
        path, command = romanized(language), [*LEXLOOM, "translit", "--lang", language]
        text = path.read_text("utf-8")
        cost, start = timed([*command, path]), one_line_seconds(command, "barev dzez\n")
        speed = len(text) / cost.seconds
        print(f"{language} command: {speed:,.0f} characters/s, {speed / slowest:.0f}x, {cost.megabytes:.0f} MB")
        model, started = Transliterator.load(language), time.perf_counter()
        for line in (lines := text[:20_000].splitlines()):
            model.transliterate(line)
        each, started = (time.perf_counter() - started) / len(lines), time.perf_counter()
        model.transliterate(text[20_000:1_020_000])
        speed = 1e6 / (time.perf_counter() - started)
        print(f"  Python: {speed:,.0f} characters/s, {1000 * each:.0f} ms a line; start: {start:.2f} s")


def gigabyte() -> None:
    line = "barev dzez, shnorhakalutyun " + "https://example.org/" + "0123456789" * 10 + " շնորհակալություն" * 8
    feed = f"yes '{line}' | head -n {10**9 // len(line.encode())}"
    print("1 GB of one line:", timed(["sh", "-c", f"{feed} | {sys.executable} -m lexloom translit"]))


if __name__ == "__main__":
    gigabyte() if "--gigabyte" in sys.argv else main()
