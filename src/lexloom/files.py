"""Reading users' text, and writing files that are either whole or absent."""

import bz2
import gzip
import hashlib
import io
import json
import lzma
import os
import stat
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from lexloom.errors import LexloomError

MAX_LINE = 5_000_000
DECOMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def plain_suffix(path: str | Path) -> str:
    """The suffix that names a file's format: `.tsv` for `a.TSV.xz`."""
    name = Path(str(path).lower())
    return name.with_suffix("").suffix if name.suffix in DECOMPRESSORS else name.suffix


@contextmanager
def naming(name: object) -> Iterator[None]:
    """Turn a failure to read or decompress into an error that names the file."""
    try:
        yield
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise LexloomError(f"{name}: {getattr(error, 'strerror', None) or error}") from error


def open_bytes(path: Path) -> IO[bytes]:
    with naming(path):
        return DECOMPRESSORS.get(path.suffix.lower(), open)(path, "rb")


def decode_lines(stream: IO[bytes], name: object, encoding: str = "utf-8", strict: bool = True) -> Iterator[str]:
    """Yield lines with their own ends. Unless `strict`, bytes that do not decode come as surrogates."""
    text = io.TextIOWrapper(stream, "utf-8-sig" if encoding == "utf-8" else encoding, "surrogateescape", newline="")
    with naming(name), text:
        try:
            for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
                if len(line) > MAX_LINE:
                    raise LexloomError(f"{name}, line {number}: longer than the limit of {MAX_LINE:,} characters")
                if strict and not is_decoded(line):
                    raise LexloomError(f"{name}, line {number}: {not_decoded(encoding)}")
                yield line
        except UnicodeError as error:
            raise LexloomError(f"{name}: {not_decoded(encoding)}") from error


def is_decoded(line: str) -> bool:
    try:
        line.encode()
    except UnicodeEncodeError:
        return False
    return "\0" not in line


def not_decoded(encoding: str) -> str:
    remedy = "save it as UTF-8, or name its encoding (`encoding:` or --encoding)"
    return f"not {encoding.upper()} text, or it holds a NUL; {remedy}"


def read_lines(path: Path, encoding: str = "utf-8", strict: bool = True) -> Iterator[str]:
    return decode_lines(open_bytes(path), path, encoding, strict)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a temporary path that takes the place of `path` only if the block ends well."""
    if path.exists() and not path.is_file():
        yield path  # A device or a pipe, such as /dev/stdout, must not be replaced.
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        temporary.touch()
        if path.exists():
            temporary.chmod(stat.S_IMODE(path.stat().st_mode))
        yield temporary
        with temporary.open("rb") as written:
            os.fsync(written.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as temporary:
        temporary.write_text(text, encoding="utf-8", newline="")


def write_json(path: Path, value: Any) -> None:
    write_text(path, json.dumps(value, ensure_ascii=False, indent=1) + "\n")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def checksum(path: Path, algorithm: str = "sha256") -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, algorithm).hexdigest()
