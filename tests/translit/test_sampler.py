from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.projects import SAMPLE, lexloom
from support.recipes import stage_settings, write_sets

from lexloom.project import language_file
from lexloom.translit.align import align
from lexloom.translit.alphabet import PAD, PLACEHOLDER
from lexloom.translit.language import load_rules
from lexloom.translit.sampler import CONTINUE, COPY, Sampler
from lexloom.translit.windows import Windows

SAMPLERS = {name: Sampler(load_rules(language_file(name))) for name in ("hy", "hyw", "el", "ru")}


@pytest.mark.parametrize("language", SAMPLERS)
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_labels_always_join_back_to_the_text(language, data, seed):
    sampler, random = SAMPLERS[language], np.random.default_rng(seed)
    pieces = st.sampled_from([*sampler.rules.natives, *"    \n4@'a՞"]) | st.characters()
    text = "".join(data.draw(st.lists(pieces, max_size=60)))
    for weights in (*map(sampler.style, sampler.rules.styles), sampler.writers(1, random)):
        spelled = sampler.spell(sampler.rules.encode(text), weights, random)
        assert len(spelled.labels) == len(spelled.codes)
        assert "".join(sampler.native(spelled)) == text


def test_spellings_follow_the_2016_table():
    def shares(word, style="default"):
        drawn = SAMPLERS["hy"].romanize(f"{word} " * 5000, style, np.random.default_rng(0)).split()
        return {spelling: count / 5000 for spelling, count in Counter(drawn).items()}

    assert shares("ծ") == pytest.approx({"ts": 0.6, "c": 0.3, "&": 0.1}, abs=0.03)
    assert shares("Ծ") == pytest.approx({"Ts": 0.3, "TS": 0.3, "C": 0.3, "&": 0.1}, abs=0.03)
    assert shares("ոսպով,ուր") == {"vospov,ur": 1}
    assert shares("շ", "germany")["sch"] > 0.8


def test_the_command_is_seeded_and_keeps_lines():
    text = "Շատ շնորհակալություն, ծաղիկ\r\n\n" * 5
    first, again, other = (lexloom("romanize", "--seed", seed, stdin=text) for seed in (1, 1, 2))
    assert first == again != other
    assert first.isascii() and first.count("\r\n\n") == 5
    assert "did you mean 'germany'" in lexloom("romanize", "--style", "german", fails=True)


def test_the_papers_windows_hold_whole_words_of_mostly_native_text(tmp_path):
    lines = (SAMPLE / "hy-stories.txt").read_text("utf-8").splitlines()
    sets = write_sets(tmp_path, [[line] for line in lines + ["only (some) English-words; " * 20] * 20], [])
    align(sets / "train.tsv", [], [], SAMPLERS["hy"].rules, tmp_path)
    windows = Windows(tmp_path, stage_settings("translit", "paper")("train"))
    inputs, labels = windows.draw(np.random.default_rng(0))
    assert inputs.shape == (350, 30) and windows.alphabet.size == 72
    assert (inputs[:, -1] == PAD).all() and (labels != COPY).any(axis=1).mean() > 0.97
    assert (labels[inputs == PLACEHOLDER] == COPY).all()
    # Hardly a word of the stories ends in these letters, but a window cut at random often would.
    last = [windows.sampler.label_names[row[row > CONTINUE][-1]] for row in labels if (row > CONTINUE).any()]
    assert sum(letter in ("հ", "պ", "բ", "ո") for letter in last) < 0.03 * len(last)
