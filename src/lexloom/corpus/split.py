"""The filter stage: drop unfit lines, hold out sets, and keep them out of the training set."""

import logging
import random
import re
import shutil
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import Any

from lexloom.corpus.filters import Judge
from lexloom.corpus.records import read_records, write_records
from lexloom.errors import LexloomError
from lexloom.files import write_json

log = logging.getLogger(__name__)
_BLOCK_LINES = 50
_SENTENCE_END = re.compile(r"(?<=[.:!?\u0589…])\s+")
_NOT_WORD = re.compile(r"\W+")
_TELLING_LENGTH = 30  # A shorter sentence, such as "Yes, of course", recurs without being a copy.
LENGTH_BINS = 60


def filter_and_split(
    train: Mapping[Path, int],
    given: Sequence[Path],
    judge: Judge,
    split: Mapping[str, Any],
    is_parallel: bool,
    output: Path,
) -> None:
    """`train` maps each source to how often it counts. The `given` validation and test sets pass untouched."""
    output.mkdir(parents=True, exist_ok=True)
    dropped: Counter[str] = Counter()
    kept_file = output / "kept.tsv"
    kept = write_records(kept_file, _fit(train, judge, dropped))
    read = kept + dropped.total()
    if not kept:
        raise LexloomError(f"the filters left nothing of {read:,} lines: {_listed(dropped)}")

    for path in given:
        shutil.copyfile(path, output / path.name)
    roles = {path.stem.split(".")[0] for path in given}
    missing = [name for name in ("valid", "test.test") if name.split(".")[0] not in roles]
    chosen = _draw_lines(kept, missing, split) if split["sizes"] else _draw_documents(kept_file, kept, missing, split)
    for name, numbers in chosen.items():
        write_records(output / f"{name}.tsv", (r[1:] for n, r in enumerate(read_records(kept_file)) if n in numbers))

    held_out = sorted(set(output.glob("*.tsv")) - {kept_file})
    seen = {key for record in read_records(*held_out) for text in record[1:] for key in _keys(text, is_parallel)}
    taken = set[int]().union(*chosen.values())
    free = []
    for number, record in enumerate(read_records(kept_file)):
        if number in taken:
            continue
        if any(key in seen for text in record[2:] for key in _keys(text, is_parallel)):
            dropped["also in a held-out set"] += 1
        else:
            free.append(number)
    if split["sizes"]:
        if len(free) < split["sizes"][0]:
            raise LexloomError(
                f"`split.sizes` asks for {split['sizes'][0]:,} training lines, but {len(free):,} are left"
            )
        dropped["not drawn"] = len(free) - split["sizes"][0]
        free = random.Random(split["seed"]).sample(free, split["sizes"][0])
    if not free:
        raise LexloomError(f"no training line is left of {read:,}, after holding out {len(taken)}: {_listed(dropped)}")
    wanted = set(free)
    records = (r[1:] for n, r in enumerate(read_records(kept_file)) if n in wanted for _ in range(int(r[0])))
    write_records(output / "train.tsv", records)
    kept_file.unlink()

    sets = {path.stem.removeprefix("test."): _describe(path) for path in [output / "train.tsv", *held_out]}
    write_json(output / "filter.json", {"read": read, "dropped": dict(dropped.most_common()), "sets": sets})
    log.info("kept %s of %s lines for training; dropped %s", f"{len(free):,}", f"{read:,}", _listed(dropped))


def _fit(train: Mapping[Path, int], judge: Judge, dropped: Counter[str]) -> Iterator[list[str]]:
    digests = set()
    for path, repeat in train.items():
        for record in read_records(path):
            digest = blake2b("\t".join(record[1:]).encode(), digest_size=8).digest()
            if reason := "duplicate" if digest in digests else judge(record[1:]):
                dropped[reason] += 1
            else:
                digests.add(digest)
                yield [str(repeat), *record]


def _keys(text: str, is_parallel: bool) -> list[str]:
    """What makes two texts the same. A paragraph of running text also counts by each of its sentences."""
    sentences = [text] if is_parallel else _SENTENCE_END.split(text)
    keys = [_NOT_WORD.sub("", sentence).casefold() for sentence in sentences]
    telling = [key or part for key, part in zip(keys, sentences, strict=True) if len(part) >= _TELLING_LENGTH]
    return ["".join(keys) or text, *telling]


def _draw_lines(count: int, names: Sequence[str], split: Mapping[str, Any]) -> dict[str, set[int]]:
    sizes = {name: split["sizes"][1 if name == "valid" else 2] for name in names}
    needed = split["sizes"][0] + sum(sizes.values())
    if count < needed:
        raise LexloomError(f"`split.sizes` needs {needed:,} lines, but only {count:,} passed the filters")
    drawn = random.Random(split["seed"]).sample(range(count), sum(sizes.values()))
    return {name: {drawn.pop() for _ in range(size)} for name, size in sizes.items()}


def _draw_documents(path: Path, count: int, names: Sequence[str], split: Mapping[str, Any]) -> dict[str, set[int]]:
    if not names:
        return {}
    goal = max(1, min(split["max_lines"], round(split["share"] * count)))
    block = max(1, min(_BLOCK_LINES, goal // 4))
    # Blocks of lines stand in where there are no documents, or too few small ones.
    for by_document in (True, False):
        groups = [(by_document and record[1]) or number // block for number, record in enumerate(read_records(path))]
        sizes = Counter(groups)
        order = [group for group, size in sizes.items() if size <= min(3 * goal, max(1, count // 4))]
        random.Random(split["seed"]).shuffle(order)
        chosen = {}
        for name in names:
            taken, total = set(), 0
            while order and total < goal:
                taken.add(group := order.pop())
                total += sizes[group]
            chosen[name] = {number for number, group in enumerate(groups) if group in taken}
        if all(2 * len(numbers) >= goal for numbers in chosen.values()):
            return chosen
    raise LexloomError(f"{count} lines are too few to hold out a validation and a test set")


def _describe(path: Path) -> dict[str, Any]:
    """Sizes of a set, for its first and last text column."""
    lines, characters, words = 0, [0, 0], [0, 0]
    lengths = [0] * (LENGTH_BINS + 1)
    for record in read_records(path):
        lines += 1
        counts = [text.count(" ") + 1 for text in (record[1], record[-1])]
        for side, text in enumerate((record[1], record[-1])):
            characters[side] += len(text)
            words[side] += counts[side]
        lengths[min(counts[0], LENGTH_BINS)] += 1
    return {"lines": lines, "characters": characters, "words": words, "lengths": lengths}


def _listed(dropped: Counter[str]) -> str:
    return ", ".join(f"{count:,} ({reason})" for reason, count in dropped.most_common()) or "none"
