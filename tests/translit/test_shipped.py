import subprocess
import sys
import unicodedata

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.projects import SAMPLE, lexloom

from lexloom import LexloomError, Multilingual, Transliterator
from lexloom.project import SHIPPED_MODELS
from lexloom.translit import transliterator
from lexloom.translit.sampler import Sampler


@pytest.fixture(scope="module")
def hy():
    return Transliterator.load("hy")


@pytest.fixture(scope="module")
def typed(hy):
    text = (SAMPLE / "hy-valid.txt").read_text("utf-8") + (SAMPLE / "english.txt").read_text("utf-8")
    return Sampler(hy.rules).romanize(text, "default", np.random.default_rng(0)).splitlines()


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("barev, vonc es", "բարև, ոնց ես"),
        ("  Barev\tdzez \r\n\n", "  Բարև\tձեզ \r\n\n"),
        ("ES U DU ENQ @NKERNER@", "ԵՍ ՈՒ ԴՈՒ ԵՆՔ ԸՆԿԵՐՆԵՐԸ"),
        ("Ev na ekav, EV GNAC", "Եվ նա եկավ, ԵՎ ԳՆԱՑ"),
        ("4em uzum 4 hat, 2014 tvin", "չեմ ուզում 4 հատ, 2014 թվին"),
        ("@aram_99 @ntaniqum girq@.isk du", "@aram_99 ընտանիքում գիրքը.իսկ դու"),
        ("barev @aram, nayir 90%@", "բարև @aram, նայիր 90%ը"),
        (
            "grir ani@mail.am kam https://a.org/barev?x=tun 😀 տուն",
            "գրիր ani@mail.am կամ https://a.org/barev?x=tun 😀 տուն",
        ),
        ("es YouTube em nayum iPhone-ov", "ես YouTube եմ նայում iPhone-ով"),
        ("The weather is nice and Anna is at home", "The weather is nice and Anna is at home"),
        ("schat lav, wat lav", "շատ լավ, շատ լավ"),
        ("p.s. mi mtacir, don't worry", "p.s. մի մտածիր, don't worry"),
        ("@nker, ari tun. Shut ari.", "Ընկեր, արի տուն. Շուտ արի."),
        # The kinds of failure that the 2016 paper reports.
        ("Joghovurd@ havaqvec", "Ժողովուրդը հավաքվեց"),
        ("Jur@ sarn e", "Ջուրը սառն է"),
        ("shat MERSI dzez", "շատ ՄԵՐՍԻ ձեզ"),
        ("commentner em grum", "commentներ եմ գրում"),
    ],
)
def test_armenian(hy, text, wanted):
    assert hy.transliterate(text) == wanted


@pytest.mark.parametrize(
    ("language", "text", "wanted"),
    [
        ("el", "Kalhmera, ti kaneis? 8elw ena kafe k nero", "Καλημέρα, τι κάνεις; Θέλω ένα καφέ και νερό"),
        ("el", "O KOSMOS einai mikros", "Ο ΚΟΣΜΟΣ είναι μικρός"),
        ("ru", "Privet, kak dela? Ya o4en' ho4u spat", "Привет, как дела? Я очень хочу спать"),
        ("ru", "Bolshoe spasibo za obyavlenie", "Большое спасибо за объявление"),
    ],
)
def test_other_languages(language, text, wanted):
    assert Transliterator.load(language).transliterate(text) == wanted


def test_models_are_small_and_have_cards():
    for folder in SHIPPED_MODELS.iterdir():
        assert sum(path.stat().st_size for path in folder.iterdir()) <= 10_000_000
        assert (folder / "README.md").is_file()


def test_a_line_depends_on_neither_its_neighbours_nor_the_block_size(hy, typed, monkeypatch):
    alone = [Transliterator.load("hy").transliterate(typed[0])] + [hy.transliterate(line) for line in typed[1:]]
    assert hy.transliterate(typed) == hy.transliterate(typed[::-1])[::-1] == alone
    monkeypatch.setattr(transliterator, "BLOCK", 100)
    assert hy.transliterate("\n".join(typed)).split("\n") == alone


@given(
    st.lists(
        st.sampled_from(["barev", "e", "U", "ch", *"@4&'.-_/ \t\r\n\xa0\u2028é՞ß😀\0", "\ud83d"]) | st.characters()
    ).map("".join)
)
def test_any_text_keeps_its_spacing_and_alternatives_agree(hy, text):
    text = unicodedata.normalize("NFC", text)
    output = hy.transliterate(text)
    assert [c for c in output if c.isspace()] == [c for c in text if c.isspace()]
    for word in reversed(hy.alternatives(text, 50)):
        assert text[word.start : word.end] == word.typed
        assert 0 < sum(candidate.probability for candidate in word.candidates) <= 1 + 1e-6
        text = text[: word.start] + word.candidates[0].text + text[word.end :]
    assert text == output


def test_very_long_lines_and_words(hy):
    assert hy.transliterate("barev dzez " * 5000) == "բարև ձեզ " * 5000
    assert len(hy.transliterate("c" * 30_000)) == 30_000


def test_any_iterable_works_and_missing_values_pass(hy):
    column = pd.Series(["barev", None, "tun\ndzez", float("nan")], index=[9, 8, 7, 6], name="text")
    converted = hy.transliterate(column)
    assert converted.dropna().to_dict() == {9: "բարև", 7: "տուն\nձեզ"} and len(converted) == 4
    assert hy.transliterate(line for line in ("barev", pd.NA, "")) == ["բարև", pd.NA, ""]


def test_a_word_list_adds_and_protects(hy):
    text = "Tarzik@ barev e asum Tun"
    assert (
        Transliterator.load("hy", ["Թառձիքը", "tun"]).transliterate(text)
        == "Թառձիքը բարև է ասում Tun"
        != hy.transliterate(text)
    )


def test_each_line_goes_to_its_language():
    lines = [
        "barev dzez, inchpes eq aysor",
        "privet, kak u tebya dela segodnya",
        "how are you doing today my friend",
        "",
        "Wie geht es dir heute, mein Freund",
    ]
    both = Multilingual.load(["hy", "ru"])
    assert both.languages(lines) == ["hy", "ru", "", "", ""]
    assert both.transliterate(lines) == ["բարև ձեզ, ինչպես եք այսօր", "привет, как у тебя дела сегодня", *lines[2:]]
    printed = lexloom("translit", "--lang", "hy,ru", "--field", "t", stdin=f"id;t\n1;{lines[1]}\n")
    assert printed.splitlines()[0] == "id;t;t_native;t_lang" and printed.endswith(";ru\n")


def test_an_unknown_language_names_the_shipped_ones():
    with pytest.raises(LexloomError, match="Shipped: el, hy, ru"):
        Transliterator.load("xx")


def test_the_command_needs_only_the_short_list_of_packages():
    heavy = "torch snakemake pandas matplotlib stanza wikiextractor rapidfuzz safetensors filelock requests"
    code = f"import sys; sys.modules.update(dict.fromkeys({heavy.split()})); from lexloom.cli import main; main()"
    for command, text, wanted in (("translit", "barev dzez\n", "բարև ձեզ\n"), ("romanize", "տուն\n", "tun\n")):
        assert subprocess.check_output([sys.executable, "-c", code, command], input=text.encode()).decode() == wanted
