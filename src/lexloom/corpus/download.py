"""The download stage: from `wikipedia:NAME`, `opus:NAME` or a URL to a folder of checked files."""

import logging
import re
import shutil
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

from lexloom.corpus.http import Client
from lexloom.errors import LexloomError
from lexloom.files import checksum, write_json

log = logging.getLogger(__name__)
Listing = dict[str, str | None]
"""URLs with their published checksums."""


def download(request: Mapping[str, Any], sites: Mapping[str, Any], output: Path) -> None:
    client = Client(sites["max_gigabytes"] * 1e9)
    scheme, _, rest = request["location"].partition(":")
    name, _, version = rest.partition("@")
    if scheme == "wikipedia":
        listing = _wikipedia(client, sites["wikipedia"].rstrip("/"), name, version)
    elif scheme == "opus":
        pair = "-".join(request["languages"])
        listing = {f"{sites['opus'].rstrip('/')}/OPUS-{name}/{version or 'v1'}/moses/{pair}.txt.zip": request["sha256"]}
    else:
        listing = {request["location"]: request["sha256"]}

    # Snakemake deletes a failed job's output, so unfinished files wait beside it.
    waiting = output.with_name(f".{output.name}.unfinished")
    waiting.mkdir(parents=True, exist_ok=True)
    files = {}
    for url, expected in listing.items():
        file = PurePosixPath(unquote(urlsplit(url).path)).name.lstrip(".") or "download.txt"
        log.info("downloading %s", url)
        client.save(url, waiting / file, expected)
        files[file] = {"url": url, "sha256": checksum(waiting / file)}
    output.mkdir(exist_ok=True)
    for file in files:
        (waiting / file).replace(output / file)
    write_json(output / "download.json", {"location": request["location"], "files": files})
    shutil.rmtree(waiting)


def _wikipedia(client: Client, site: str, wiki: str, pinned: str) -> Listing:
    """The shards of the pinned or newest export. Its list of checksums appears only once it is whole."""
    root = f"{site}/other/mediawiki_content_current/{wiki}"
    dates = [pinned] if pinned else re.findall(r'href="(\d{4}-\d\d-\d\d)/"', client.text(f"{root}/") or "")
    for date in sorted(set(dates), reverse=True):
        if re.fullmatch(r"\d{8}", date):
            folder, sums, wanted = f"{site}/{wiki}/{date}", f"{wiki}-{date}-sha1sums.txt", r"-pages-articles\.xml\.bz2"
        else:
            folder, sums, wanted = f"{root}/{date}/xml/bzip2", "SHA256SUMS", r"\.xml\.bz2"
        pattern = rf"^([0-9a-f]{{40}}|[0-9a-f]{{64}})\s+\*?(?:\./)?(\S+{wanted})\s*$"
        if shards := re.findall(pattern, client.text(f"{folder}/{sums}") or "", re.MULTILINE):
            log.info("taking the export of %s", date)
            return {f"{folder}/{name}": expected for expected, name in sorted(shards, key=lambda shard: shard[1])}
    hint = f" of {pinned}; old dates get deleted" if pinned else ""
    raise LexloomError(f"{site} has no whole export of '{wiki}'{hint}")
