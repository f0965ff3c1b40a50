"""The align stage: the training text as native-letter ids, from which aligned spellings are drawn at each step."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from lexloom.corpus.records import read_records
from lexloom.errors import LexloomError
from lexloom.files import write_json
from lexloom.parallel import batched
from lexloom.translit.check import sample_spellings, uncovered
from lexloom.translit.rules import FIRST_RULE, JOINABLE_SPACE, Rules, to_codes

log = logging.getLogger(__name__)
MAX_FOREIGN_CHARACTERS = 20_000_000
_BLOCK = 2_000_000


def align(train: Path, word_lists: Sequence[Path], foreign: Sequence[Path], rules: Rules, output: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    counts = np.zeros(FIRST_RULE + len(rules.natives), np.int64)
    with (output / "text.ids").open("wb") as stream:
        for block in blocks(train):
            ids = mark_joinable(rules, block)
            counts += np.bincount(ids, minlength=len(counts))
            stream.write(ids.tobytes())
    if not counts[FIRST_RULE:].any():
        raise LexloomError(f"no rule of the language file covers any letter of {train}")
    with (output / "words.ids").open("wb") as stream:
        for path in word_lists:
            stream.write(rules.encode(_listed_words(path)).tobytes())
    with (output / "foreign.ids").open("wb") as stream:
        for block in blocks(*foreign):
            stream.write(to_codes(block).tobytes())
            if stream.tell() > 4 * MAX_FOREIGN_CHARACTERS:
                break

    counts[ord(" ")] += counts[JOINABLE_SPACE]
    others = Counter({chr(code): int(counts[code]) for code in np.flatnonzero(counts[:JOINABLE_SPACE])})
    write_json(output / "rules.json", rules.table)
    by_row = counts[FIRST_RULE:].reshape(-1, 3).sum(axis=1)
    write_json(output / "counts.json", {"rows": by_row.tolist(), "others": dict(others.most_common(300))})
    for letter in uncovered(rules, others):
        log.warning("no rule covers %s, which occurs %d times and will be left as it is", letter, others[letter])
    for line in sample_spellings(rules, (record[1] for record in read_records(train))):
        log.info("%s", line)
    log.info("%s letters and %s other characters", f"{by_row.sum():,}", f"{others.total():,}")


def blocks(*paths: Path) -> Iterator[str]:
    lines = (record[1] + "\n" for record in read_records(*paths))
    return ("".join(batch) for batch in batched(lines, _BLOCK, len))


def joinable_pattern(rules: Rules) -> str:
    """Matches the space before a word that may be typed without it."""
    words = "|".join(map(re.escape, rules.table["joined"])) or "(?!)"
    return rf" (?<=[{re.escape(rules.letters)}] )(?=(?:{words})\b)"


def mark_joinable(rules: Rules, text: str) -> np.ndarray:
    # Records hold no tabs, so one can stand for the joinable space until the text is ids.
    ids = rules.encode(re.sub(joinable_pattern(rules), "\t", text))
    return np.where(ids == ord("\t"), JOINABLE_SPACE, ids).astype(np.int32)


def _listed_words(path: Path) -> str:
    """A word list as shuffled text, so that the tagger also meets words that the corpus lacks."""
    records = list(read_records(path))
    words = np.array([record[1] for record in records], object)
    counts = np.array([int(record[2]) for record in records], float)
    times = np.minimum(np.sqrt(counts / max(1, counts.min())), 30).astype(int)
    return " ".join(np.random.default_rng(0).permutation(np.repeat(words, times))) + "\n"
