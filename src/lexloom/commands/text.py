"""`translit`, `romanize` and `translate`."""

from argparse import Namespace
from collections import deque
from collections.abc import Iterator

from lexloom.commands.streams import Inputs, write_output
from lexloom.parallel import batched, usable_cores


def translit(arguments: Namespace) -> None:
    from lexloom.corpus.readers import read_word_counts
    from lexloom.translit.multilingual import Multilingual
    from lexloom.translit.streams import Conversion
    from lexloom.translit.transliterator import Transliterator

    inputs = Inputs(arguments.files, arguments.encoding, arguments.output, strict=arguments.field is None)
    words = [word for path in arguments.words for word, _ in read_word_counts(path)]
    names = arguments.model or list(dict.fromkeys(name.strip().lower() for name in arguments.lang.split(",")))
    model = Multilingual.load(names, words) if len(names) > 1 else Transliterator.load(names[0], words)
    conversion = Conversion(model, arguments.field, arguments.alternatives or 0, arguments.keep_broken)
    if inputs.is_typed:
        conversion.block = 1
    else:
        conversion.workers = arguments.jobs or usable_cores()

    def pieces() -> Iterator[str]:
        for number, piece in enumerate(conversion.run(inputs)):
            # Excel reads a table as UTF-8 only if it starts with a byte order mark.
            is_marked = not number and arguments.field and (inputs.had_bom or inputs.encoding != "utf-8")
            yield "\ufeff" + piece if is_marked and not piece.lstrip().startswith("{") else piece

    write_output(pieces(), arguments.output)


def romanize(arguments: Namespace) -> None:
    import unicodedata

    import numpy as np

    from lexloom.project import language_file
    from lexloom.translit.language import load_rules
    from lexloom.translit.sampler import Sampler

    inputs = Inputs(arguments.files, arguments.encoding, arguments.output)
    sampler, random = Sampler(load_rules(language_file(arguments.lang))), np.random.default_rng(abs(arguments.seed))
    sampler.style(arguments.style)
    blocks = map("".join, batched(inputs.lines(), 1 if inputs.is_typed else 100_000, len))
    write_output(
        (sampler.romanize(unicodedata.normalize("NFC", b), arguments.style, random) for b in blocks), arguments.output
    )


def translate(arguments: Namespace) -> None:
    from lexloom.translate.translator import Translator

    inputs = Inputs(arguments.files, arguments.encoding, arguments.output)
    translator = Translator.load(arguments.model, arguments.jobs)
    ends = deque[str]()

    def sources() -> Iterator[str]:
        for line in inputs.lines():
            ends.append("\r\n" if line.endswith("\r\n") else "\n")
            yield line.rstrip("\r\n")

    translations = map(translator.translate, sources()) if inputs.is_typed else translator.stream(sources())
    write_output((f"{translation}{ends.popleft()}" for translation in translations), arguments.output)
