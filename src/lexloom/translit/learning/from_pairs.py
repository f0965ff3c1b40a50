"""Rules from romanized and native pairs: align them by EM, then look for letters that are spelled together."""

import logging
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from lexloom.corpus.tokens import main_script, script_of
from lexloom.errors import LexloomError
from lexloom.translit.learning.tables import Counts, probabilities

log = logging.getLogger(__name__)
MAX_WORD_PAIRS = 20_000
_LENGTH_PRIOR = (0.003, 1 / 26, 0.2 / 26**2, 0.05 / 26**3, 0.02 / 26**4)
_LONGEST_WORD = 24
_ROUNDS = 7
_WORTH_A_RULE = 20.0
"""The gain in log-likelihood that a rule for two letters, or for a place in the word, must bring."""
Alignment = list[tuple[str, str]]


class Learned(NamedTuple):
    counts: Counts
    has_case: bool


def learn_from_pairs(pairs: Sequence[tuple[str, str]]) -> Learned:
    script = main_script(native for _, native in pairs)
    has_case = any(c.isupper() and script_of(c) == script for _, native in pairs for c in native)
    # Georgian has capitals in Unicode, but not in use; a text in small letters alone may just be informal.
    has_case |= not any(typed[1:] != typed[1:].lower() for line, _ in pairs for typed in line.split()) and any(
        c != c.title() and script_of(c) == script for c in pairs[0][1]
    )
    words = Counter(_word_pairs(pairs, script, has_case))
    if not words:
        raise LexloomError("no pair has the same number of words on both sides, with native words on the second")
    words = Counter(dict(words.most_common(MAX_WORD_PAIRS)))

    units: list[str] = []
    for _ in range(3):
        log.info("aligning %d words, with %d rules of several letters", len(words), len(units))
        cut = re.compile("|".join([*map(re.escape, sorted(units, key=len, reverse=True)), "."]))
        alignments = _align([(typed, cut.findall(native)) for typed, native in words])
        if not (new := _bound_letters(alignments)):
            break
        units += new
    return Learned(_count(alignments, list(words.values())), has_case)


def _word_pairs(pairs: Iterable[tuple[str, str]], script: str, has_case: bool) -> Iterator[tuple[str, str]]:
    """Words without the punctuation that both sides share."""
    for romanized, native in pairs:
        sides = [(text.lower() if has_case else text).split() for text in (romanized, native)]
        for typed, word in zip(*sides, strict=True) if len(sides[0]) == len(sides[1]) else ():
            letters = "".join(c for c in word if script_of(c) == script and c.isalpha() and c not in typed)
            others = set(word) - set(letters)
            spelled = "".join(c for c in typed if c not in others).strip(".,!?;:")
            if 0 < len(letters) <= _LONGEST_WORD and spelled and not any(c.isalnum() or c == "-" for c in others):
                yield spelled, letters


def _align(words: Sequence[tuple[str, list[str]]]) -> list[Alignment]:
    """Each word's likeliest alignment under probabilities that EM finds; empty if it has none."""
    table: Mapping[str, Mapping[str, float]] | None = None
    for _ in range(_ROUNDS):
        counts: Counts = defaultdict(Counter)
        best = [_expect(typed, units, table, counts) for typed, units in words]
        # Discounting starves the spellings that only one odd word needs.
        table = {
            unit: {spelling: n * n / (n + 0.5) / found.total() for spelling, n in found.items() if n > 1e-3}
            for unit, found in counts.items()
        }
    return best


def _expect(typed: str, units: list[str], table: Mapping[str, Mapping[str, float]] | None, counts: Counts) -> Alignment:
    """Add one word's expected counts by forward-backward, and give its likeliest alignment."""
    forward: list[dict[int, float]] = [{0: 1.0}]
    arcs: list[list[tuple[int, int, float]]] = []
    for place, unit in enumerate(units):
        chances = None if table is None else table.get(unit, {})
        reached: dict[int, float] = defaultdict(float)
        arcs.append([])
        floor = 1e-5 * max(forward[-1].values(), default=0) if chances is not None else 0
        for start, mass in forward[-1].items():
            for end in range(start, min(start + len(_LENGTH_PRIOR), len(typed) + 1)) if mass >= floor else ():
                chance = _LENGTH_PRIOR[end - start] if chances is None else chances.get(typed[start:end], 0)
                if chance and (end == len(typed) or place + 1 < len(units)):
                    reached[end] += mass * chance
                    arcs[-1].append((start, end, chance))
        forward.append(reached)
    if not (total := forward[-1].get(len(typed))):
        return []
    backward, alignment, at = {len(typed): 1.0}, [], len(typed)
    for unit, before, options in reversed(list(zip(units, forward, arcs, strict=False))):
        earlier: dict[int, float] = defaultdict(float)
        for start, end, chance in options:
            if end in backward:
                earlier[start] += chance * backward[end]
                counts[unit][typed[start:end]] += before[start] * chance * backward[end] / total  # type: ignore[assignment]
        start = max((before[start] * chance, start) for start, end, chance in options if end == at)[1]
        alignment.append((unit, typed[start:at]))
        backward, at = earlier, start
    return alignment[::-1]


def _gain(found: Counter[str], expected: Mapping[str, float]) -> float:
    """How much better some spellings are explained by their own shares than by the expected ones."""
    total = found.total()
    return sum(n * math.log(n / total / (expected.get(spelling, 0) + 0.003)) for spelling, n in found.items())


def _bound_letters(alignments: Sequence[Alignment]) -> list[str]:
    """Neighbours that are not spelled as they are elsewhere, the clearest first and no letter twice."""
    singles: Counts = defaultdict(Counter)
    joint: dict[tuple[str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
    for alignment in alignments:
        for unit, spelling in alignment:
            singles[unit][spelling] += 1
        for (left, first), (right, second) in pairwise(alignment[1:]):
            joint[left, right][first, second] += 1  # Not at the start, which may have a rule of its own.
    gains = {}
    for (left, right), found in joint.items():
        together, outside = Counter[str](), [singles[left].copy(), singles[right].copy()]
        for (first, second), n in found.items():
            together[first + second] += n
            outside[0][first] -= n
            outside[1][second] -= n
        expected: dict[str, float] = defaultdict(float)
        for first, p in probabilities(outside[0] if outside[0].total() > 5 else singles[left]).items():
            for second, q in probabilities(outside[1] if outside[1].total() > 5 else singles[right]).items():
                expected[first + second] += p * q
        gain = _gain(together, expected)
        if gain > _WORTH_A_RULE and gain > 0.25 * together.total():
            gains[left, right] = gain
    bound, used = [], set[str]()
    for pair in sorted(gains, key=lambda pair: -gains[pair]):
        if not used & set(pair):
            bound.append("".join(pair))
            used.update(pair)
    return bound


def _count(alignments: Sequence[Alignment], times: Sequence[int]) -> Counts:
    """Spellings by letter, with a rule of its own for a word's start or end where that differs."""
    counts: Counts = defaultdict(Counter)
    placed: Counts = defaultdict(Counter)
    for alignment, n in zip(alignments, times, strict=True):
        for place, (unit, spelling) in enumerate(alignment):
            counts[unit][spelling] += n
            if place in (0, len(alignment) - 1):
                placed[f"{unit}$" if place else f"^{unit}"][spelling] += n
    for key, found in sorted(placed.items(), key=lambda item: not item[0].startswith("^")):
        unit = key.strip("^$")
        elsewhere = counts[unit] - found
        if elsewhere.total() > 5 and _gain(found, probabilities(elsewhere)) > max(_WORTH_A_RULE, 0.25 * found.total()):
            counts[key], counts[unit] = found, elsewhere
    return counts
