"""Rules from romanized text alone: EM over the native words that it could spell."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from lexloom.errors import LexloomError
from lexloom.translit.automaton import Automaton, Words, build_lexicon, build_ngrams
from lexloom.translit.edges import Edges
from lexloom.translit.language import Language
from lexloom.translit.learning.tables import Counts, probabilities
from lexloom.translit.sampler import label_names
from lexloom.translit.search import Search

log = logging.getLogger(__name__)
MAX_TYPED_WORDS, MAX_NATIVE_WORDS = 6000, 200_000
_ROUNDS, _EXPLORING_ROUNDS = 9, 5
_NEW_SPELLING = 3e-4
_NEW_DIGRAPHS = 90
_UNKNOWN_SHARE = 0.2
_WORTH_ADDING = 0.04
"""The least share of a spelling that the starting table lacks; rarer ones are mostly other words' endings."""


def learn_from_text(romanized: Iterable[str], corpus: Iterable[str], start: Language) -> Counts:
    """The starting table may lack spellings: at first every letter may be any character or common pair of them."""
    rules = start.compile()
    fold = str.lower if rules.has_case else str
    native_word, unmarked = re.compile(f"[{re.escape(rules.letters)}]+"), dict.fromkeys(map(ord, rules.marks))
    native = Counter(
        word for line in corpus for word in native_word.findall(fold(line).translate(unmarked)) if len(word) < 30
    )
    typed_word = re.compile(rf"[A-Za-z0-9@&'{re.escape(rules.typed_characters(False))}]+")
    typed = Counter(
        word
        for line in romanized
        for word in typed_word.findall(fold(line).translate(unmarked))
        if len(word) < 24 and any(map(str.isalpha, word))
    )
    if not native or not typed:
        raise LexloomError(
            "the corpus has no word in the table's letters" if typed else "the romanized text has no word"
        )
    total = native.total()
    lexicon = Automaton(build_lexicon({w: n / total for w, n in native.most_common(MAX_NATIVE_WORDS)}, rules.letters))
    typed = Counter(dict(typed.most_common(MAX_TYPED_WORDS)))
    words, times = Words.of(list(typed)), np.sqrt(list(typed.values()))
    row_counts = np.bincount(rules.rows_of(rules.encode(" ".join(native))), minlength=len(rules.keys)).tolist()

    # A typed word that the corpus lacks must have an explanation of its own, or it would bend the rules to fit another.
    look = Automaton(build_ngrams(dict.fromkeys(typed, 1), "".join(sorted(set("".join(typed)))), 4, 20_000))
    unknown = np.log(_UNKNOWN_SHARE) + look.score(words)

    table = {key: probabilities(spellings) for key, spellings in start.rules.items()}
    short_words = [word for word, _ in typed.most_common(50) if len(word) == 2]
    guesses = dict.fromkeys([*sorted(set("".join(typed))), *_sticky_pairs(typed), *short_words], _NEW_SPELLING)
    for number in range(_ROUNDS):
        tried = {
            key: guesses | spellings if number < _EXPLORING_ROUNDS else spellings for key, spellings in table.items()
        }
        rules = Language(case=start.case, rules=tried).compile()
        labels = label_names(rules, keep_case=False)[0]
        edges = Edges(rules, row_counts, labels)
        paths = Search(rules, edges, labels).paths(words, lexicon)
        scores = paths.spelling + paths.prior
        totals = unknown.copy()
        np.logaddexp.at(totals, paths.word, scores)
        weights = np.exp(scores - totals[paths.word]) * times[paths.word]
        log.info(
            "round %d of %d: %.0f%% of the words are explained", number + 1, _ROUNDS, 100 * weights.sum() / times.sum()
        )

        counts: Counts = defaultdict(Counter)
        for path, weight in zip(paths.edges[weights > 1e-3].tolist(), weights[weights > 1e-3].tolist(), strict=True):
            steps = [
                step for edge in path for step in zip(edges.units[edge], (edges.spellings[edge], ""), strict=False)
            ]
            for place, (unit, spelling) in enumerate(steps):
                first, last = "^" * (place == 0), "$" * (place == len(steps) - 1)
                key = next(key for key in (first + unit + last, first + unit, unit + last, unit) if key in table)
                counts[key][spelling] += weight
        # The starting table counts as a few examples, so that a rare letter keeps its rule.
        for key, spellings in start.rules.items():
            counts[key].update({spelling: 2 * share for spelling, share in probabilities(spellings).items()})
        table = {
            key: {s: p for s, p in probabilities(found).items() if p > 2 * _NEW_SPELLING}
            for key, found in counts.items()
        }
    return {
        key: Counter({s: n for s, n in found.items() if s in start.rules[key] or n > _WORTH_ADDING * found.total()})
        for key, found in counts.items()
    }


def _sticky_pairs(typed: Iterable[str]) -> list[str]:
    """The pairs of characters that stand together most often beyond chance."""
    singles = Counter("".join(typed))
    pairs = Counter(word[i : i + 2] for word in typed for i in range(len(word) - 1))
    total = singles.total()
    surprise = {pair: n * np.log(n * total / singles[pair[0]] / singles[pair[1]]) for pair, n in pairs.items()}
    return sorted(surprise, key=lambda pair: -surprise[pair])[:_NEW_DIGRAPHS]
