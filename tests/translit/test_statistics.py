import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexloom.translit.automaton import Automaton, Words, build_lexicon, build_ngrams
from lexloom.translit.context import UNKNOWN, WordPairs, build_pairs, pair_keys
from lexloom.translit.edges import Edges
from lexloom.translit.habits import Habits
from lexloom.translit.language import Language
from lexloom.translit.sampler import label_names
from lexloom.translit.search import Search

COUNTS = st.dictionaries(st.text("абв", min_size=1, max_size=5), st.integers(1, 20), min_size=1, max_size=30)
RULES = Language(rules={"а": {"a": 3, "aa": 1}, "б": {"b": 1, "a": 1}, "в": {"b": 1, "v": 1}}).compile()
LABELS = label_names(RULES, keep_case=False)[0]
EDGES = Edges(RULES, [1, 1, 1], LABELS)


@given(COUNTS)
def test_a_lexicon_gives_back_its_probabilities(counts):
    probabilities = {word: count / 1000 for word, count in counts.items()}
    scores = Automaton(build_lexicon(probabilities, "абв")).score(Words.of([*counts, "аааааа", "x"]))
    assert scores[:-2] == pytest.approx(np.log(list(probabilities.values())), abs=0.2)
    assert (scores[-2:] == -np.inf).all()


@given(COUNTS, st.integers(2, 5), st.integers(6, 200))
def test_letter_probabilities_add_up_in_every_state(counts, order, max_arcs):
    arrays = build_ngrams(counts, "абв", order, max_arcs)
    states = np.arange(len(arrays["children"]))
    costs = Automaton(arrays).step(np.repeat(states, 5), np.tile(np.arange(5), len(states)))[1]
    assert np.exp(-costs).reshape(-1, 5).sum(axis=1) == pytest.approx(1, abs=0.12)


def best_spelling(word, typed):
    if not word or not typed:
        return float(not word and not typed)
    options = zip(
        RULES.spellings[RULES.keys.index(word[0])], RULES.weights(True)[RULES.keys.index(word[0])], strict=True
    )
    return max((p * best_spelling(word[1:], typed[len(s) :]) for s, p in options if typed.startswith(s)), default=0)


@given(COUNTS, st.lists(st.text("abv", min_size=1, max_size=5), min_size=1, max_size=8))
def test_the_search_finds_what_brute_force_finds(counts, typed):
    lexicon = Automaton(build_lexicon({word: count / 1000 for word, count in counts.items()}, "абв"))
    paths = Search(RULES, EDGES, LABELS).paths(Words.of(typed), lexicon)
    texts = ["".join(LABELS[label] for label in row) for row in EDGES.labels[paths.edges]]
    found = dict(zip(zip(paths.word, texts, strict=True), np.exp(paths.spelling), strict=True))
    wanted = {(i, word): p for i, spelled in enumerate(typed) for word in counts if (p := best_spelling(word, spelled))}
    assert found == pytest.approx(wanted)


def test_a_word_fits_better_beside_its_usual_neighbour():
    pairs = WordPairs(build_pairs(pair_keys(np.array([1, 1, 2]), np.array([3, 4, 4])), np.array([20.0, 1, 20])))
    fits = pairs.fit(np.array([1, 1, 2, 2]), np.array([3, 4, 3, 4]), np.full(4, UNKNOWN))
    assert fits[0] > fits[1] and fits[3] > fits[2]


def test_a_writer_is_expected_to_keep_to_one_spelling():
    edge = {
        (spelling, units): number
        for number, (spelling, units) in enumerate(zip(EDGES.spellings, EDGES.units, strict=True))
    }
    v, b = edge["v", ("в",)], edge["b", ("в",)]
    # Words 0 to 4 are on one line, and word 5 is alone on the next. A word's own reading is no evidence.
    seen, paths, lines = np.array([v, v, v, v, b, b]), np.array([[v], [b], [b]]), np.array([0, 0, 0, 0, 0, 1])
    same, other, alone = Habits(EDGES).fit(seen, np.arange(6), paths, np.array([4, 4, 5]), lines)
    assert same > 0 > other and alone == pytest.approx(0)
