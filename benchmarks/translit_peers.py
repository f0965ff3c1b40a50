"""Score the converters on PyPI on the Armenian test sets."""

import subprocess
from pathlib import Path

from measure import peer_python

from lexloom.corpus.readers import read_romanized
from lexloom.scoring.edits import edit_scores, line_counts

PEERS = {
    "transliterate": "from transliterate import get_translit_function; convert = get_translit_function('hy')",
    "armenian-latin-to-armenian-hy": "from armenian_transliterate import armenian_latin_to_armenian_hy as convert",
}
# One peer raises on some words, which are then left as typed.
DRIVER = """
import re, sys
def word(found):
    try:
        return convert(found[0])
    except IndexError:
        return found[0]
print(re.sub(r"\\S+", word, sys.stdin.read()), end="")
"""


def main() -> None:
    python = peer_python("converters", list(PEERS))
    for peer, setup in PEERS.items():
        for name in ("synthetic", "mixed", "typed"):
            records = list(read_romanized(Path(f"data/hy/test-{name}.tsv"), "utf-8"))
            typed = "".join(record[1] + "\n" for record in records)
            outputs = subprocess.check_output([python, "-c", setup + DRIVER], input=typed, encoding="utf-8").split(
                "\n"
            )[:-1]
            fold = str.lower if name == "typed" else str
            scores = edit_scores([line_counts(fold(o), [fold(r[2])]) for o, r in zip(outputs, records, strict=True)])
            print(f"{peer}\t{name}\tCER {scores['cer']:.2f}\tWER {scores['wer']:.2f}")


if __name__ == "__main__":
    main()
