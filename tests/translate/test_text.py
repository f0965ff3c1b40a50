import io
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from subword_nmt.apply_bpe import BPE
from support.projects import SAMPLE

from lexloom.corpus.tokens import split_sentences
from lexloom.translate.placeholders import find_spans, mask_source, mask_target, restore
from lexloom.translate.segmenter import Segmenter
from lexloom.translate.subwords import Subwords, learn_merges, merge_pieces
from lexloom.translate.words import FACTOR_SEPARATOR, Word, mark_joins, normalize, plain_words, rejoin

WORDS = Counter(token for token in mark_joins(normalize((SAMPLE / "ru-vi.tsv").read_text("utf-8"))))
MERGES = learn_merges(WORDS, 300)
SUBWORDS = Subwords(MERGES)
AWKWARD = st.lists(
    st.sampled_from([*"домnhà1.,-'«»()@\t\xa0\u2028\uffe8\uffed\u0301😀   ", "@@", "http://", "</w>", "..."])
).map("".join)


@given(AWKWARD | st.text())
def test_the_target_survives_tokens_and_pieces(text):
    text = normalize(text)
    pieces = [piece for token in mark_joins(text) for piece in SUBWORDS(token)]
    assert rejoin(merge_pieces(pieces)) == text
    assert not any(FACTOR_SEPARATOR in piece or len(piece.split()) != 1 for piece in pieces)


def test_pieces_agree_with_subword_nmt():
    reference = BPE(io.StringIO("#version: 0.2\n" + "".join(f"{left} {right}\n" for left, right in MERGES)))
    for word in [*WORDS, *(word[::-1] for word in WORDS), "неизвестноеΩслово"]:
        assert SUBWORDS(word) == reference.segment_tokens([word])


def test_factors_are_broadcast_over_sublemmas():
    merges = [["х", "о"], ["хо", "д"], ["и", "т"], ["ит", "ь</w>"]]
    segmenter = Segmenter({"unit": "lemma", "source_merges": merges, "target_merges": None})
    units = segmenter.source([Word(0, "Уходил", "уходить", "VERB", "Tense=Past", "root"), Word(6, ".", ".")])
    assert [unit[:2] for unit in units] == [("у@@", "B"), ("ход@@", "I"), ("ить", "E"), (".", "O")]
    assert {unit[2:5] for unit in units[:3]} == {("VERB", "Tense=Past", "root")}


def test_numbers_addresses_and_foreign_names_go_around_the_network():
    source = "В 5-й раз New York купил 3,5 кг на https://a.org/x?y=1."
    spans = find_spans(source, "CYRILLIC")
    copied = [source[start:end] for start, end in spans]
    assert copied == ["5", "New York", "3,5", "https://a.org/x?y=1"]
    masked = " ".join(word.text for word in mask_source(plain_words(source), source, spans))
    assert masked == "В ⟦0⟧ й раз ⟦1⟧ купил ⟦2⟧ кг на ⟦3⟧ ."
    kept, tokens = mask_target("(New York) mua 3,5 kg.", source, spans)
    assert (kept, rejoin(tokens)) == (spans[1:3], "(⟦0⟧) mua ⟦1⟧ kg.")
    assert restore("⟦1⟧ mua ⟦2⟧ ⟦2⟧ ⟦9⟧ kg.", copied) == "New York mua 3,5 kg 5 https://a.org/x?y=1."
    assert find_spans("Praha má 5 mostů", "LATIN") == [(9, 10)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Это мой дом.", "Он там.", "А где твой?", "«Вот он!»", "Да"],
        ["А. С. Пушкин жил в г. Москве, т. е. дома."],
        ["Цена 3.5 руб. за штуку."],
    ],
)
def test_sentences(sentences):
    assert split_sentences(" ".join(sentences)) == sentences
