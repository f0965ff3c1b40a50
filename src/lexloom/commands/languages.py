"""`check-language` and `learn-rules`."""

import unicodedata
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from lexloom.commands.streams import write_output
from lexloom.corpus.readers import read_romanized
from lexloom.errors import LexloomError
from lexloom.files import read_lines
from lexloom.parallel import batched
from lexloom.project import language_file
from lexloom.translit.check import sample_spellings, uncovered_in
from lexloom.translit.language import read_language
from lexloom.translit.learning.from_pairs import learn_from_pairs
from lexloom.translit.learning.from_text import learn_from_text
from lexloom.translit.learning.tables import language_text


def _lines(paths: Sequence[Path], encoding: str) -> Iterator[str]:
    return (unicodedata.normalize("NFC", line) for path in paths for line in read_lines(path, encoding))


def check(arguments: Namespace) -> None:
    path = language_file(arguments.language)
    language, remarks = read_language(path)
    rules = language.compile()
    samples = (
        _lines(arguments.corpus, arguments.encoding) if arguments.corpus else [" ".join(dict.fromkeys(rules.units))]
    )
    print(*remarks, *sample_spellings(rules, samples, 3), sep="\n")
    faults: dict[str, str] = {}
    for corpus in arguments.corpus:
        for lines in batched(enumerate(_lines([corpus], arguments.encoding), 1), 5000):
            for letter in set(uncovered_in(rules, "".join(line for _, line in lines))) - set(faults):
                number = next(n for n, line in lines if letter in line and letter in uncovered_in(rules, line))
                faults[letter] = f"{corpus}, line {number}: no rule of {path} covers '{letter}'"
    if faults:
        raise LexloomError("\n".join(faults[letter] for letter in sorted(faults)))
    print(f"{path}: {len(language.rules)} rules and {len(language.styles)} styles, with no faults.")


def learn(arguments: Namespace) -> None:
    if arguments.output and arguments.output.is_file():
        raise LexloomError(f"{arguments.output} already exists, and may hold your edits; name a new file")
    if arguments.pairs:
        records = list(read_romanized(arguments.pairs, arguments.encoding))
        if not records or len(records[0]) < 3:
            raise LexloomError(f"{arguments.pairs}: expected two columns, romanized and native")
        learned = learn_from_pairs([(record[1], record[2]) for record in records])
        text = language_text(
            learned.counts, {} if learned.has_case else {"case": "none"}, f"Learned from {len(records)} pairs."
        )
    elif arguments.corpus and arguments.start:
        start = read_language(language_file(arguments.start))[0]
        romanized, corpus = (_lines(paths, arguments.encoding) for paths in ([arguments.romanized], arguments.corpus))
        counts = learn_from_text(romanized, corpus, start)
        text = language_text(
            counts, start.model_dump(exclude={"rules"}, exclude_defaults=True), "Learned from romanized text."
        )
    else:
        raise LexloomError("--romanized needs --corpus and --start")
    write_output([text], arguments.output)
