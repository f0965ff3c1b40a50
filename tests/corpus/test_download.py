import hashlib
import random
import time

import pytest
from support.site import Site

from lexloom.corpus.download import download
from lexloom.errors import LexloomError
from lexloom.files import read_json

DATA = random.Random(0).randbytes(200_000)


@pytest.fixture
def site():
    with Site() as running:
        running.files["/a.txt"] = DATA
        yield running


def fetch(site, location, folder, sha256=None, max_gigabytes=1):
    request = {"location": location.replace("SITE", site.url), "sha256": sha256, "languages": ["ru", "vi"]}
    download(request, {"wikipedia": site.url, "opus": site.url, "max_gigabytes": max_gigabytes}, folder / "out")
    return {name: (folder / "out" / name).read_bytes() for name in read_json(folder / "out/download.json")["files"]}


def test_takes_the_newest_whole_export_or_the_pinned_one(site, tmp_path):
    site.add_wiki("hywiki", "2026-10-01", [b"old"])
    site.add_wiki("hywiki", "2026-11-01", [b"one", b"two"])
    site.add_wiki("hywiki", "2026-12-01", [b"unfinished"], whole=False)
    assert list(fetch(site, "wikipedia:hywiki", tmp_path).values()) == [b"one", b"two"]
    assert "2026-11-01" in (tmp_path / "out/download.json").read_text()
    assert list(fetch(site, "wikipedia:hywiki@2026-10-01", tmp_path).values()) == [b"old"]
    with pytest.raises(LexloomError, match="no whole export of 'hywiki' of 2026-12-01"):
        fetch(site, "wikipedia:hywiki@2026-12-01", tmp_path)
    assert all(headers["User-Agent"].startswith("lexloom/") for _, headers in site.requests)


def test_a_legacy_date_uses_the_legacy_layout(site, tmp_path):
    name = "hywiki-20261101-pages-articles.xml.bz2"
    sums = f"{hashlib.sha1(DATA).hexdigest()}  {name}\n{'0' * 40}  hywiki-20261101-pages-meta-history.xml.bz2\n"
    site.files |= {f"/hywiki/20261101/{name}": DATA, "/hywiki/20261101/hywiki-20261101-sha1sums.txt": sums.encode()}
    assert fetch(site, "wikipedia:hywiki@20261101", tmp_path) == {name: DATA}


def test_resumes_after_a_cut_and_waits_after_429(site, tmp_path):
    site.faults["/a.txt"] = ["cut", 429]
    started = time.monotonic()
    assert fetch(site, "SITE/a.txt", tmp_path) == {"a.txt": DATA}
    assert site.requests[-1][1]["Range"] == "bytes=100000-"
    assert time.monotonic() - started >= 1


@pytest.mark.parametrize("later", [DATA, DATA[::-1]], ids=["same", "changed"])
def test_a_later_run_goes_on_unless_the_file_changed(site, tmp_path, later):
    site.faults["/a.txt"] = ["cut", 403]
    with pytest.raises(LexloomError, match="403"):
        fetch(site, "SITE/a.txt", tmp_path)
    assert not (tmp_path / "out").exists()
    site.files["/a.txt"] = later
    assert fetch(site, "SITE/a.txt", tmp_path) == {"a.txt": later}
    assert "Range" in site.requests[-1][1]


@pytest.mark.parametrize(
    ("location", "options", "cause"),
    [
        ("SITE/a.txt", {"sha256": "0" * 64}, "checksum"),
        ("SITE/a.txt", {"max_gigabytes": 1e-5}, "max_gigabytes"),
        ("SITE/page.txt", {}, "web page"),
        ("opus:Missing", {}, "404"),
        ("wikipedia:hywiki", {}, "checksum"),
    ],
)
def test_publishes_nothing_doubtful(site, tmp_path, location, options, cause):
    site.files["/page.txt"] = b"\n<!DOCTYPE html><html>Too many requests</html>"
    site.files[site.add_wiki("hywiki", "2026-11-01", [b"listed"])] = b"served"
    with pytest.raises(LexloomError, match=cause):
        fetch(site, location, tmp_path, **options)
    assert not (tmp_path / "out").exists()
