"""How often `--lang hy,ru` picks the right language, on an equal mix of held-out Armenian, Russian and English."""

import random
from pathlib import Path

from lexloom import Multilingual
from lexloom.corpus.readers import read_romanized
from lexloom.corpus.tokens import split_sentences

LINES = 400


def main() -> None:
    pools = {
        name: [r[1] for r in read_romanized(Path(f"data/{name}/test-synthetic.tsv"), "utf-8")] for name in ("hy", "ru")
    }
    pools[""] = english()
    chooser, draw = Multilingual.load(["hy", "ru"]), random.Random(0)
    for words in (None, 5, 4, 3, 2, 1):
        shares = []
        for language, pool in pools.items():
            lines = draw.sample([line for line in pool if len(real_words(line)) >= 5], LINES)
            found = chooser.languages([" ".join(real_words(line)[:words]) if words else line for line in lines])
            shares.append(100 * found.count(language) / LINES)
        length = f"first {words} words" if words else "five words or more"
        print(f"{length}: {sum(shares) / 3:.1f}% (hy, ru, English: {shares})")


def real_words(line: str) -> list[str]:
    return [word for word in line.split() if any(map(str.isalpha, word))]


def english() -> list[str]:
    """No model saw this: the sentences of Python's own manual."""
    from pydoc_data.topics import topics

    paragraphs = [
        " ".join(part.split()) for topic in topics.values() for part in topic.split("\n\n") if part[:1].isupper()
    ]
    return sorted({sentence for paragraph in paragraphs for sentence in split_sentences(paragraph)})


if __name__ == "__main__":
    main()
