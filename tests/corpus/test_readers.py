import contextlib
import gzip
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexloom import files
from lexloom.corpus import readers
from lexloom.corpus.extract import extract
from lexloom.corpus.records import read_records
from lexloom.errors import LexloomError

PAIRS = [["d1", "Это мой дом, да.", "Đây là nhà của tôi."], ["d2", 'Он сказал "й".', "Anh ấy nói."]]
CLEAN = "ru\tvi\tdocument\n" + "".join(f"{source}\t{target}\t{document}\n" for document, source, target in PAIRS)
SAVED = {
    "clean.tsv": CLEAN,
    "bom-crlf.tsv": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "mac.tsv": CLEAN.replace("\n", "\r"),
    "blank.tsv": "\n" + CLEAN.replace("\n", "\n\t\t\n\n"),
    "title.tsv": "My corpus\t\t\nExported, with care\n" + CLEAN,
    "headerless.txt": CLEAN.partition("\n")[2],
    "nfd.tsv": unicodedata.normalize("NFD", CLEAN),
    "excel.tsv": CLEAN.replace('Он сказал "й".', '"Он сказал ""й""."'),
    "quoted.tsv": "".join('"' + line.replace('"', '""').replace("\t", '"\t"') + '"\n' for line in CLEAN.splitlines()),
    "semicolons.csv": CLEAN.replace("\t", ";"),
    "ordered.csv": ' Document ,VI,Ru\nd1,Đây là nhà của tôi.,"Это мой дом, да."\nd2,Anh ấy nói.,"Он сказал ""й""."',
}


@pytest.mark.parametrize("name", SAVED)
def test_pairs_read_the_same_however_they_were_saved(tmp_path, name):
    (tmp_path / name).write_bytes(SAVED[name].encode())
    assert list(readers.read_pairs(tmp_path / name, "utf-8", ["ru", "vi"])) == PAIRS


def test_odd_spaces_shift_no_line_and_sides_follow_their_suffixes(tmp_path):
    (tmp_path / "a.ru").write_text("раз\u2028два\tтри\x85и\n\nдом\n\n\n", encoding="utf-8")
    (tmp_path / "a.vi.gz").write_bytes(gzip.compress("một\n\nnhà".encode()))
    extract("train", [tmp_path / "a.vi.gz"], [tmp_path / "a.ru"], ["ru", "vi"], "utf-8", tmp_path / "out.tsv")
    assert list(read_records(tmp_path / "out.tsv")) == [["", "раз два три и", "một"], ["", "дом", "nhà"]]


def test_faults_name_the_file_and_line(tmp_path, monkeypatch):
    for name, content in {
        "a": b"1\n2\n3\n",
        "b": b"1\n2\n",
        "c.tsv": b"a\tb\nc\td\ne\n",
        "old": "ok\nдом\n".encode("cp1251"),
    }.items():
        (tmp_path / name).write_bytes(content)
    with pytest.raises(LexloomError, match="differ in length: the second has no line 3"):
        list(readers.read_aligned(tmp_path / "a", tmp_path / "b", "utf-8"))
    with pytest.raises(LexloomError, match=r"c\.tsv, line 3: found 1 columns"):
        list(readers.read_pairs(tmp_path / "c.tsv", "utf-8", ["ru", "vi"]))
    with pytest.raises(LexloomError, match="old, line 2: not UTF-8"):
        list(readers.read_text(tmp_path / "old", "utf-8"))
    assert list(readers.read_text(tmp_path / "old", "cp1251"))[1] == ["", "дом"]
    monkeypatch.setattr(files, "MAX_LINE", 3)
    with pytest.raises(LexloomError, match="line 2: longer than the limit"):
        list(readers.read_text(tmp_path / "old", "cp1251"))


def test_conllu_gives_sentences_with_their_documents(tmp_path):
    def token(number, form, misc="_"):
        return "\t".join([number, form, *"_" * 7, misc])

    lines = ["# newdoc", "# text = Ano.", token("1", "Ano"), "", "# newdoc"]
    lines += [
        token("1-2", "Abych"),
        token("1", "Aby"),
        token("2", "bych"),
        token("3", "šel", "SpaceAfter=No"),
        token("4", "."),
    ]
    (tmp_path / "a.conllu").write_text("\n".join(lines), encoding="utf-8")
    assert list(readers.read_conllu(tmp_path / "a.conllu", "utf-8")) == [
        ["a.conllu:1", "Ano."],
        ["a.conllu:5", "Abych šel."],
    ]


@pytest.mark.parametrize(
    "text", ["տուն\t1200\nես\t3\n", "տուն 1200\r\nես 3", "Top words\nCount;Word\n1 200;տուն\n3;ես\n"]
)
def test_word_counts(tmp_path, text):
    (tmp_path / "words.txt").write_bytes(text.encode())
    assert list(readers.read_word_counts(tmp_path / "words.txt")) == [("տուն", 1200), ("ես", 3)]


PIECES = ["ru", "vi", "word", "romanized", "native", "1", "1-2", "#", *'\t\t;,|"\n\n\r x\0', "\t_" * 9]


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(["a.csv", "a.tsv", "a.txt"]))
def test_any_text_gives_clean_records_or_a_clear_error(tmp_path_factory, text, name):
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(text.encode())
    for read in (readers.read_romanized, readers.read_conllu, lambda *file: readers.read_pairs(*file, ["ru", "vi"])):
        with contextlib.suppress(LexloomError):
            assert not any(set(cell) & set("\t\r\n") for record in read(path, "utf-8") for cell in record)
    with contextlib.suppress(LexloomError):
        assert all(word for word, _ in readers.read_word_counts(path))
