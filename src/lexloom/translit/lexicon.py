"""Word statistics for the `best` recipe, counted from the training text."""

import logging
import re
import string
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from lexloom.corpus.records import read_records
from lexloom.parallel import batched, parallel_map
from lexloom.translit.align import blocks, joinable_pattern
from lexloom.translit.automaton import Automaton, Words, build_lexicon, build_ngrams
from lexloom.translit.context import EDGE, MAX_PAIRS, UNKNOWN, build_pairs, pair_keys
from lexloom.translit.rules import Rules, from_codes
from lexloom.translit.sampler import JOIN_RATE, JOINING_SHARE, Sampler
from lexloom.translit.spans import MAX_WORD

log = logging.getLogger(__name__)
MAX_WORDS, MAX_FOREIGN_WORDS = 400_000, 60_000
LATIN = string.ascii_lowercase + string.digits + "@&'"
_DISCOUNT = 0.6
_KEPT_WORD_PROBABILITY = 0.003
_FOREIGN_WORD = re.compile(r"(?<![\w'’])[a-z]{1,30}\b")


def build_statistics(
    train: Path, word_lists: Sequence[Path], foreign: Sequence[Path], rules: Rules, output: Path, workers: int = 1
) -> None:
    """Write native words, word pairs and letters, foreign words and letters, and the look of romanized words."""
    counts, joined, foreign_counts = _count(train, rules, workers)
    tokens = counts.total()
    native = _with_lists(counts, word_lists, rules)
    rate = JOINING_SHARE * JOIN_RATE
    typed_together = {word: rate * count for word, count in joined.items() if count > 1}
    known = Counter({word: max(count - _DISCOUNT, count * (1 - _DISCOUNT)) for word, count in native.items()})
    known.update(typed_together)
    total = sum(known.values())
    probabilities = {word: count / total for word, count in known.most_common(MAX_WORDS)}

    for block in blocks(*foreign):
        foreign_counts.update(_FOREIGN_WORD.findall(block.lower()))
    foreign_total = max(1, foreign_counts.total())
    foreign_known = {word: n / foreign_total for word, n in foreign_counts.most_common(MAX_FOREIGN_WORDS) if n > 1}
    foreign_known |= {w.lower(): foreign_known.get(w.lower(), 0) + _KEPT_WORD_PROBABILITY for w in rules.table["keep"]}

    # New words resemble rare words, so each word counts once, however common.
    shapes = dict.fromkeys((word for word, _ in native.most_common(2 * MAX_WORDS)), 1.0)
    shapes |= {word: min(1, count) / 2 for word, count in typed_together.items() if word not in shapes}
    lexicon = build_lexicon(probabilities, rules.letters)
    automata = {
        "words": lexicon,
        "pairs": build_pairs(*_count_pairs(train, Automaton(lexicon), rules, workers)),
        "letters": build_ngrams(shapes, rules.letters, order=8, max_arcs=650_000),
        "foreign_words": build_lexicon(foreign_known, LATIN),
        "foreign_letters": build_ngrams(dict.fromkeys([*LATIN[:26], *foreign_counts], 1), LATIN, 5, 40_000),
        "romanized": build_ngrams(_romanized(probabilities, rules), LATIN, 6, 80_000),
    }
    output.mkdir(parents=True, exist_ok=True)
    for name, arrays in automata.items():
        np.savez_compressed(output / f"{name}.npz", **arrays)
    log.info(
        "%s native words from %s tokens; %s foreign",
        f"{len(probabilities):,}",
        f"{tokens:,}",
        f"{len(foreign_known):,}",
    )


def _folded(text: str, rules: Rules) -> str:
    """Text as the lexicon holds it: in lower case and without marks."""
    text = text.lower() if rules.has_case else text
    for mark in rules.marks:
        text = text.replace(mark, "")
    for letter, capital in rules.table["capitals"].items():
        text = re.sub(rf"{re.escape(capital.lower())}(?<!\w{'.' * len(capital)})\b", letter, text)
    return text


def _count_pairs(train: Path, lexicon: Automaton, rules: Rules, workers: int) -> tuple[np.ndarray, np.ndarray]:
    """Each pair of neighbouring words, as states of the lexicon, and how many distinct lines hold it."""
    token = re.compile(f"[{re.escape(rules.letters)}]+|[^ {re.escape(rules.letters)}]+")

    def in_block(block: str) -> tuple[np.ndarray, np.ndarray]:
        tokens = token.findall(_folded(block, rules))
        distinct = list(dict.fromkeys(tokens))
        scores, states = lexicon.walk(Words.of(distinct))
        is_word = [found[0] in rules.letters for found in distinct]
        states = np.where(is_word, np.where(scores > -np.inf, states, UNKNOWN), EDGE)
        line = np.array([EDGE, *map(dict(zip(distinct, states.tolist(), strict=True)).get, tokens)])
        return np.unique(pair_keys(line[:-1], line[1:])[(line[:-1] != EDGE) | (line[1:] != EDGE)], return_counts=True)

    # A source that counts several times has its lines repeated, which says nothing new about pairs.
    lines = (line + "\n" for line, _ in groupby(record[1] for record in read_records(train)))
    keys: np.ndarray = np.zeros(0, np.int64)
    counts: np.ndarray = np.zeros(0)
    for new, times in parallel_map(in_block, map("".join, batched(lines, 4_000_000, len)), workers):
        # Both are sorted, so they merge without sorting all again.
        places = keys.searchsorted(new)
        is_known = np.append(keys, -1)[places] == new
        counts[places[is_known]] += times[is_known]
        keys = np.insert(keys, places[~is_known], new[~is_known])
        counts = np.insert(counts, places[~is_known], times[~is_known])
        if len(keys) > 20 * MAX_PAIRS:
            commonest = np.sort(np.argsort(-counts, kind="stable")[: 10 * MAX_PAIRS])
            keys, counts = keys[commonest], counts[commonest]
    return keys, counts


def _count(train: Path, rules: Rules, workers: int) -> tuple[Counter[str], Counter[str], Counter[str]]:
    """Native words, words run together with a joinable one, and Latin words."""
    letters = re.escape(rules.letters)
    word, joinable = re.compile(f"[{letters}]+"), re.compile(joinable_pattern(rules))
    pair = re.compile(f"(?<![{letters}])([{letters}]+)\t(?=([{letters}]+))")

    def in_block(block: str) -> list[Counter[str]]:
        block = _folded(block, rules)
        together = map("".join, pair.findall(joinable.sub("\t", block)))
        return [Counter(found) for found in (word.findall(block), together, _FOREIGN_WORD.findall(block))]

    counts, joined, latin = Counter[str](), Counter[str](), Counter[str]()
    for parts in parallel_map(in_block, blocks(train), workers):
        for total, part in zip((counts, joined, latin), parts, strict=True):
            total.update(part)
        if len(counts) > 10 * MAX_WORDS:
            counts, joined = (Counter(dict(counter.most_common(5 * MAX_WORDS))) for counter in (counts, joined))
    return Counter({word: n for word, n in counts.items() if n and len(word) <= MAX_WORD}), joined, latin


def _with_lists(counts: Counter[str], word_lists: Sequence[Path], rules: Rules) -> Counter[str]:
    """Add the word lists. One with large counts weighs as much as the corpus, and no more."""
    is_word = re.compile(f"[{re.escape(rules.letters)}]{{1,{MAX_WORD}}}").fullmatch
    merged = counts.copy()
    for path in word_lists:
        listed = Counter[str]()
        for _, word, count in read_records(path):
            if is_word(word := word.lower() if rules.has_case else word) and int(count):
                listed[word] += int(count)
        scale = min(1, counts.total() / max(1, listed.total()))
        merged.update({word: count * scale for word, count in listed.items()})
    return merged


def _romanized(probabilities: dict[str, float], rules: Rules, draws: int = 400_000) -> Counter[str]:
    random, sampler = np.random.default_rng(0), Sampler(rules)
    weights = np.fromiter(probabilities.values(), float)
    words = random.choice(
        np.array(list(probabilities), object), min(draws, 50 * len(weights)), p=weights / weights.sum()
    )
    spelled = sampler.spell(rules.encode(" ".join(words)), rules.weights(True)[None], random)
    return Counter(from_codes(spelled.codes).lower().split())
