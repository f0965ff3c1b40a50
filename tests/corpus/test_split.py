import pytest

from lexloom.config.tasks import PairFilter, Split
from lexloom.corpus.filters import check_languages, pair_judge, text_judge
from lexloom.corpus.records import read_records, write_records
from lexloom.corpus.split import filter_and_split
from lexloom.errors import LexloomError
from lexloom.files import read_json

PAPER = PairFilter(min_tokens=10, max_tokens=30, final_punctuation=True, words_only=True).model_dump()


def split(folder, train, given=None, **settings):
    for name, records in {"train": train, **(given or {})}.items():
        write_records(folder / f"{name}.tsv", records)
    judge, paths = text_judge("аб", {"native_share": 0.33}), [folder / f"{name}.tsv" for name in given or {}]
    filter_and_split({folder / "train.tsv": 1}, paths, judge, Split(**settings).model_dump(), False, folder / "out")
    sets = {path.stem: list(read_records(path)) for path in (folder / "out").glob("*.tsv")}
    return sets, read_json(folder / "out/filter.json")["dropped"]


def lines(count, per_document=None):
    return [[f"d{n // per_document}" if per_document else "", f"абабабаб {n}"] for n in range(count)]


def test_documents_are_never_divided(tmp_path):
    sets, _ = split(tmp_path, lines(1000, per_document=10))
    assert {name: len(records) for name, records in sets.items()} == {"train": 900, "valid": 50, "test.test": 50}
    assert sum(len({record[0] for record in records}) for records in sets.values()) == 100


@pytest.mark.parametrize("per_document", [None, 1000])
def test_blocks_stand_in_for_missing_or_huge_documents(tmp_path, per_document):
    numbers = [int(record[1].split()[1]) for record in split(tmp_path, lines(1000, per_document))[0]["valid"]]
    assert 50 <= len(numbers) <= 62
    assert sum(number + 1 not in numbers for number in numbers) <= 6


def test_given_sets_are_untouched_and_leave_the_training_set(tmp_path):
    sentence = "Баба" + " абаб" * 8 + "."
    valid = [["", "only Latin"], ["", "only Latin"], ["", sentence], ["", "АБАБАБАБ 3!"]]
    train = [*lines(10), ["", "абабабаб 0"], ["", "mostly Latin аб"], ["", f"Аб аб. {sentence} Аб."]]
    sets, dropped = split(tmp_path, train, {"valid": valid, "test.a": [["", "x"]]})
    assert sets["valid"] == valid
    assert dropped == {"duplicate": 1, "too few native letters": 1, "also in a held-out set": 2}
    assert len(sets["train"]) == 9


def test_exact_sizes_are_seeded_and_fail_on_a_shortfall(tmp_path):
    first, _ = split(tmp_path / "a", lines(100), sizes=(60, 10, 5))
    assert [len(first[name]) for name in ("train", "valid", "test.test")] == [60, 10, 5]
    assert first == split(tmp_path / "b", lines(100), sizes=(60, 10, 5))[0]
    assert first != split(tmp_path / "c", lines(100), sizes=(60, 10, 5), seed=2)[0]
    with pytest.raises(LexloomError, match="needs 105 lines, but only 100"):
        split(tmp_path / "d", lines(100), sizes=(90, 10, 5))


def test_a_corpus_that_filters_to_nothing_says_why(tmp_path):
    with pytest.raises(LexloomError, match=r"left nothing of 1 lines: 1 .too few native letters"):
        split(tmp_path, [["", "English"]])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("a " * 9 + ".", None),
        ("a " * 8 + ".", "too short"),
        ("a " * 30 + ".", "too long"),
        ("a " * 12 + "b", "no final punctuation"),
        ("a " * 9 + "♫ .", "symbols"),
    ],
)
def test_the_papers_filter_tests_both_sides(text, reason):
    good = "слово, " * 6 + "да!"
    assert pair_judge(PAPER)([good, text]) == pair_judge(PAPER)([text, good]) == reason
    assert pair_judge(PairFilter().model_dump())([good, text]) is None


def test_swapped_languages_are_refused():
    check_languages([["", "Мой дом", "Nhà tôi"]], ["ru", "vi"], "a")
    with pytest.raises(LexloomError, match="swapped"):
        check_languages([["", "Nhà tôi", "Мой дом"]], ["ru", "vi"], "a")
