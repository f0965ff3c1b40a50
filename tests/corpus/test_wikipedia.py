import bz2
import re

import pytest
from support.projects import SAMPLE

from lexloom.corpus import wikipedia
from lexloom.corpus.extract import extract
from lexloom.corpus.wikipedia import read_dump
from lexloom.errors import LexloomError

PACKED = (SAMPLE / "hywiki.xml.bz2").read_bytes()
XML = bz2.decompress(PACKED).decode()


def dump(*pages):
    revisions = ("".join(f"<revision><text>{text}</text></revision>" for text in page) for page in pages)
    return (
        "<mediawiki>"
        + "".join(f"<page><ns>0</ns><id>{i}</id>{r}</page>" for i, r in enumerate(revisions))
        + "</mediawiki>"
    )


def test_keeps_articles_without_markup():
    records = list(read_dump(SAMPLE / "hywiki.xml.bz2", 1))
    assert len({document for document, _ in records}) == 24
    assert not [text for _, text in records if re.search(r"[\[\]{}|<>=\xa0]|''|formula_|\(\s*\)|REDIRECT", text)]


def test_takes_the_last_revision_and_tidies_what_the_cleaner_leaves(tmp_path):
    (tmp_path / "a.xml").write_text(
        dump(["Old.", "'''New''' ({{x}}, ) [[a|b]]&amp;nbsp;&lt;math&gt;x&lt;/math&gt;c. __NOTOC__"])
    )
    assert list(read_dump(tmp_path / "a.xml", 1)) == [["page-0", "New b c."]]


def test_the_shortcut_before_the_cleaner_changes_no_text(monkeypatch):
    quick = list(read_dump(SAMPLE / "hywiki.xml.bz2", 1))
    monkeypatch.setattr(wikipedia, "_simplified", lambda text: text)
    assert quick == list(read_dump(SAMPLE / "hywiki.xml.bz2", 1))


def test_a_multistream_dump_is_read_whole(tmp_path):
    middle, path = XML.rindex("<page>"), tmp_path / "վիքի dump.xml.BZ2"
    path.write_bytes(bz2.compress(XML[:middle].encode()) + bz2.compress(XML[middle:].encode()))
    assert list(read_dump(path, 1)) == list(read_dump(SAMPLE / "hywiki.xml.bz2", 1))


def test_utf16_and_several_workers_give_the_same(tmp_path):
    (tmp_path / "wide.xml").write_text(re.sub(r"<\?xml.*?\?>\s*", "", XML), encoding="utf-16")
    assert list(read_dump(tmp_path / "wide.xml", 1)) == list(read_dump(SAMPLE / "hywiki.xml.bz2", 1))
    (tmp_path / "long.xml").write_text(dump(*([f"Page {number}. " * 9000] for number in range(30))))
    assert list(read_dump(tmp_path / "long.xml", 2)) == list(read_dump(tmp_path / "long.xml", 1))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("cut.xml.bz2", PACKED[:-200]),
        ("damaged.xml.bz2", PACKED[:900] + b"xx" + PACKED[902:]),
        ("cut.xml", XML[: XML.rindex("<page>")].encode()),
        ("empty.xml", b""),
        ("empty.xml.bz2", b""),
        ("page.xml", b"<html><body>Too many requests</body></html>"),
        ("plain.xml.bz2", b"not packed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_dump_fails_by_name(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(LexloomError, match=name):
        list(read_dump(tmp_path / name, 2))


def test_a_dump_without_articles_extracts_to_nothing(tmp_path):
    (tmp_path / "a.xml").write_text(dump(["Talk."]).replace("<ns>0", "<ns>1"))
    extract("train", [tmp_path / "a.xml"], [], [], "utf-8", tmp_path / "out.tsv")
    assert (tmp_path / "out.tsv").read_text() == ""


def test_an_endless_page_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(wikipedia, "MAX_PAGE_BYTES", 500_000)
    (tmp_path / "a.xml").write_text(dump(["x" * 2_000_000]))
    with pytest.raises(LexloomError, match="limit"):
        list(read_dump(tmp_path / "a.xml", 1))
