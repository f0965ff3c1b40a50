"""HTTP downloads that resume, wait when told to, and are checked before they are published."""

import logging
import time
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import HTTPError
from urllib3.util import Retry

from lexloom import __version__
from lexloom.errors import LexloomError
from lexloom.files import checksum, read_json, write_json

log = logging.getLogger(__name__)
ATTEMPTS = 6
TIMEOUT = (15, 120)
ALGORITHMS = {40: "sha1", 64: "sha256"}


class Client:
    def __init__(self, max_bytes: float) -> None:
        self.max_bytes = max_bytes
        self.session = requests.Session()
        self.session.headers["User-Agent"] = f"lexloom/{__version__} (research corpus downloader) python-requests"
        retry = Retry(total=ATTEMPTS, connect=2, backoff_factor=1, status_forcelist=(429, 500, 502, 503, 504))
        for scheme in ("http://", "https://"):
            self.session.mount(scheme, HTTPAdapter(max_retries=retry))

    def text(self, url: str) -> str | None:
        """A small page, or None if there is no such page."""
        with self._get(url, {}, also=404) as response:
            return None if response.status_code == 404 else response.text

    def save(self, url: str, path: Path, expected: str | None) -> None:
        """Bring `url` to `path`, going on from what an earlier attempt left beside it."""
        if path.exists() and expected and checksum(path, ALGORITHMS[len(expected)]) == expected.lower():
            return
        partial = path.with_name(path.name + ".partial")
        failures = 0
        while True:
            before = partial.stat().st_size if partial.exists() else 0
            try:
                self._append(url, partial, before)
                break
            except HTTPError as error:
                failures = 0 if partial.exists() and partial.stat().st_size > before else failures + 1
                if failures == ATTEMPTS:
                    raise LexloomError(f"{url}: the connection keeps breaking; run again to go on ({error})") from None
        if expected and (found := checksum(partial, ALGORITHMS[len(expected)])) != expected.lower():
            partial.unlink()
            raise LexloomError(f"{url}: its checksum is {found}, not the expected {expected}")
        with partial.open("rb") as stream:
            is_page = stream.read(512).lstrip().lower().startswith((b"<!doctype html", b"<html"))
        if is_page:
            partial.unlink()
            raise LexloomError(f"{url}: the server sent a web page, not a data file")
        partial.replace(path)

    def _append(self, url: str, partial: Path, offset: int) -> None:
        origin_file = partial.with_suffix(".origin")
        origin = read_json(origin_file) if origin_file.exists() else {}
        headers = {"Accept-Encoding": "identity"}
        if offset and origin.get("url") == url:
            # With If-Range, a file that has changed comes whole instead of being spliced to the old one.
            headers |= {"Range": f"bytes={offset}-"} | ({"If-Range": origin["version"]} if origin["version"] else {})
        with self._get(url, headers, also=416 if "Range" in headers else 200) as response:
            if response.status_code == 416:
                partial.unlink()
                return self._append(url, partial, 0)
            size = offset if response.status_code == 206 else 0
            total = size + int(response.headers.get("Content-Length", 0))
            version = response.headers.get("ETag") or response.headers.get("Last-Modified")
            reported = time.monotonic()
            with partial.open("ab" if size else "wb") as stream:
                write_json(origin_file, {"url": url, "version": version})
                while max(size, total) <= self.max_bytes and (block := response.raw.read1(1 << 20)):
                    size += stream.write(block)
                    if time.monotonic() > reported + 10:
                        log.info("%s: %.0f of %.0f MB", url, size / 1e6, total / 1e6)
                        reported = time.monotonic()
            if max(size, total) > self.max_bytes:
                partial.unlink()
                raise LexloomError(f"{url} is larger than `downloads.max_gigabytes`, {self.max_bytes / 1e9:g}")
        return None

    def _get(self, url: str, headers: dict[str, str], also: int) -> requests.Response:
        try:
            response = self.session.get(url, headers=headers, stream=True, timeout=TIMEOUT)
        except requests.RequestException as error:
            raise LexloomError(f"cannot download {url}: {error}") from None
        if response.status_code not in (200, 206, also):
            raise LexloomError(f"cannot download {url}: the server answered {response.status_code} {response.reason}")
        return response
