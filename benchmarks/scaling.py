"""Each stage's time and memory as the corpus grows: `scaling.py dump 1 10 100`, or `scaling.py pairs 1 10`.

Training has a small, fixed budget, so that only the corpus varies.
"""

import bz2
import lzma
import re
import shutil
import sys
from pathlib import Path

import yaml
from measure import LEXLOOM, WORK, timed

from lexloom.files import read_json, write_text
from lexloom.parallel import usable_cores

FOLDER = WORK / "scaling"


def distinct(text: str, copy: int, letters: str) -> str:
    """Swap two letters, so that a copy brings new lines and new words, as more text would."""
    first, second = letters[copy % len(letters)], letters[(copy + 1 + copy // len(letters)) % len(letters)]
    return text.replace(first, "\0").replace(second, first).replace("\0", second) if copy else text


def dump(times: int) -> dict[str, object]:
    xml = bz2.decompress(Path("data/dumps/hywiki-sample.xml.bz2").read_bytes()).decode()
    start, end = xml.index("  <page>"), xml.rindex("</mediawiki>")
    path = FOLDER / ("dump.xml.bz2" if times <= 10 else "dump.xml")  # Packing the largest would take longest of all.
    with (bz2.open if times <= 10 else open)(path, "wt", encoding="utf-8") as stream:
        stream.write(xml[:start])
        for copy in range(times):
            stream.write(re.sub("<id>", f"<id>{copy}", distinct(xml[start:end], copy, "աեինորսվտկմլյ")))
        stream.write(xml[end:])
    if times == 10:
        command = [
            sys.executable,
            "-m",
            "wikiextractor.WikiExtractor",
            "-q",
            "--no-templates",
            "--processes",
            usable_cores(),
        ]
        print("the wikiextractor command:", timed([*command, "-o", FOLDER / "peer", path]))
    return {
        "translit": {"hy": {"train": str(path), "systems": ["best"], "settings": {"steps": 100, "save_every": 100}}}
    }


def pairs(times: int) -> dict[str, object]:
    header, _, rows = lzma.decompress(Path("data/ru-vi/train.tsv.xz").read_bytes()).decode().partition("\n")
    write_text(
        FOLDER / "pairs.tsv", header + "\n" + "".join(distinct(rows, copy, "бгдзжкпфцчш") for copy in range(times))
    )
    task = {"train": str(FOLDER / "pairs.tsv"), "annotator": "natasha", "systems": ["best"]}
    small = {"split": {"max_lines": 100}, "settings": {"steps": 10, "save_every": 10}}
    return {"translate": {"ru-vi": {**task, **small}}}


def main(kind: str, sizes: list[int]) -> None:
    for times in sizes:
        shutil.rmtree(FOLDER, ignore_errors=True)
        FOLDER.mkdir(parents=True)
        config = {"results": str(FOLDER), **(dump if kind == "dump" else pairs)(times)}
        write_text(FOLDER / "config.yaml", yaml.safe_dump(config))
        timed([*LEXLOOM, "run", "all", "--nolock", "--quiet", "all", "--configfile", FOLDER / "config.yaml"])
        for path in sorted(FOLDER.glob("logs/**/*.json"), key=lambda path: path.stat().st_mtime):
            cost = read_json(path)
            print(
                f"{kind} x{times}\t{path.parent.name} {path.stem}\t{cost['seconds']:.1f} s\t{cost['peak_mb']:.0f} MB",
                flush=True,
            )
    shutil.rmtree(FOLDER)


if __name__ == "__main__":
    main(sys.argv[1], [int(size) for size in sys.argv[2:]])
