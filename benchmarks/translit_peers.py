"""Score the converters on PyPI on the Armenian test sets."""

import subprocess
from pathlib import Path

from measure import peer_python

from lexloom.corpus.readers import read_romanized
from lexloom.scoring.edits import edit_scores, line_counts

PEERS = {
    "transliterate": "from transliterate import get_translit_function; convert = get_translit_function('hy')",
    "armenian-latin-to-armenian-hy": "IMPORT",
}


def main() -> None:
    python = peer_python("converters", list(PEERS))
    for peer, setup in PEERS.items():
        for name in ("synthetic", "mixed", "typed"):
            records = list(read_romanized(Path(f"data/hy/test-{name}.tsv"), "utf-8"))
            code = f"import sys; {setup}; [print(convert(line.rstrip('\\n'))) for line in sys.stdin]"
            typed = "".join(record[1] + "\n" for record in records)
            outputs = subprocess.check_output([python, "-c", code], input=typed, encoding="utf-8").split("\n")[:-1]
            fold = str.lower if name == "typed" else str
            scores = edit_scores([line_counts(fold(o), [fold(r[2])]) for o, r in zip(outputs, records, strict=True)])
            print(f"{peer}\t{name}\tCER {scores['cer']:.2f}\tWER {scores['wer']:.2f}")


if __name__ == "__main__":
    main()
