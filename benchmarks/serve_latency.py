"""The API's latency for 20 clients on loopback that each send 200-character lines without a pause."""

import asyncio
import json
import re
import subprocess
import time
from pathlib import Path

import numpy as np
from measure import LEXLOOM

from lexloom import Transliterator
from lexloom.files import read_lines
from lexloom.translit.sampler import Sampler

CLIENTS, REQUESTS = 20, 60


async def client(port: int, texts: list[str], alternatives: int) -> list[float]:
    """A bare HTTP client, since a full one would take more of the two cores than the server does."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    seconds = []
    for text in texts:
        body, started = json.dumps({"text": text, "alternatives": alternatives}).encode(), time.perf_counter()
        writer.write(
            b"POST /api/translit HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
            b"Content-Length: %d\r\n\r\n%b" % (len(body), body)
        )
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(head.lower().partition(b"content-length:")[2].split()[0]))
        assert head.startswith(b"HTTP/1.1 200"), head
        seconds.append(time.perf_counter() - started)
    writer.close()
    return seconds


async def measure(port: int, text: str) -> None:
    lines = (text[start : start + 200] for start in range(0, len(text), 200))
    for label, alternatives, large in (
        ("text", 0, []),
        ("with alternatives", 5, []),
        ("beside a large request", 0, [text[:600_000]]),
    ):
        clients = [client(port, [next(lines) for _ in range(REQUESTS)], alternatives) for _ in range(CLIENTS)]
        *small, _ = await asyncio.gather(*clients, client(port, large, 0))
        median, slow = 1000 * np.percentile(small, [50, 95])
        print(f"{label}: median {median:.0f} ms, 95th percentile {slow:.0f} ms, no errors in {np.size(small)} requests")


def main() -> None:
    native = " ".join(line.strip() for line in read_lines(Path("data/hy/train/wiki_pioner.txt.xz")))
    text = Sampler(Transliterator.load("hy").rules).romanize(native, "default", np.random.default_rng(0))
    with subprocess.Popen([*LEXLOOM, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            port = next(
                int(found[1]) for line in server.stderr or () if (found := re.search(r"127\.0\.0\.1:(\d+)", line))
            )
            asyncio.run(measure(port, text))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
