"""Raw source text to raw target text."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, overload

import ctranslate2

from lexloom.corpus.tokens import TOKEN, split_sentences
from lexloom.files import read_json
from lexloom.model_folder import read_manifest
from lexloom.parallel import batched, usable_cores
from lexloom.translate.annotators import Annotator, load_annotator
from lexloom.translate.placeholders import MAX_PLACEHOLDERS, find_spans, mask_source, restore
from lexloom.translate.segmenter import COLUMNS, Segmenter
from lexloom.translate.subwords import merge_pieces
from lexloom.translate.words import FACTOR_SEPARATOR, normalize, plain_words, rejoin

MAX_SENTENCE_TOKENS = 80
MAX_SOURCE_UNITS = 320
_LENGTH_STEP = 8
_LINES_AT_ONCE = 2000
_BATCH_SENTENCES = 48


@dataclass
class Sentence:
    """A source sentence as the network reads it, with what its placeholders stand for."""

    units: list[str]
    copied: list[str]


class Translator:
    """A trained translation model. A line's translation does not depend on the other lines."""

    def __init__(self, folder: Path, manifest: dict[str, Any], threads: int) -> None:
        self.source_language, self.target_language = manifest["languages"]
        self.decoding = manifest["decoding"]
        description = read_json(folder / "segmenter.json")
        self._segmenter = Segmenter(description)
        self._script = description["script"] if description["placeholders"] else None
        self._columns = [COLUMNS.index(name) for name in ("piece", *manifest["factors"])]
        self._threads = threads
        self.use_network(folder / "network")
        self._annotate = _annotator(folder, manifest)

    @classmethod
    def load(cls, folder: str | os.PathLike[str], threads: int | None = None) -> "Translator":
        return cls(Path(folder), read_manifest(Path(folder), "translate"), threads or usable_cores())

    def use_network(self, folder: Path) -> None:
        # float32, since in int8 a line's output can depend on its batch.
        self._network = ctranslate2.Translator(
            str(folder), compute_type="float32", inter_threads=self._threads, intra_threads=1, max_queued_batches=-1
        )

    @overload
    def translate(self, text: str) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def translate(self, text: Iterable[str]) -> list[str]: ...
    def translate(self, text: str | Iterable[str]) -> str | list[str]:
        """Translate a string, or each string of an iterable. Line breaks are kept, and missing values pass through."""
        if isinstance(text, str):
            return self.translate([text])[0]
        items = list(text)
        translated = self.stream(line for item in items if isinstance(item, str) for line in item.split("\n"))
        return [
            "\n".join(islice(translated, item.count("\n") + 1)) if isinstance(item, str) else item for item in items
        ]

    def stream(self, lines: Iterable[str]) -> Iterator[str]:
        """One translation for each line. The next lines are annotated while the last are decoded."""
        waiting: Iterable[str] = ()
        for batch in batched(lines, _LINES_AT_ONCE * 100, lambda line: max(100, len(line))):
            started = self.decode(self.prepare(batch))
            yield from waiting
            waiting = started
        yield from waiting

    def prepare(self, lines: Sequence[str]) -> list[list[Sentence]]:
        """Split, annotate and segment each line."""
        parts = [self._split(normalize(line)) for line in lines]
        texts = list(dict.fromkeys(text for line in parts for text in line))
        annotated = self._annotate(texts) if self._annotate and texts else map(plain_words, texts)
        prepared = {}
        for text, words in zip(texts, annotated, strict=True):
            spans = find_spans(text, self._script) if self._script else []
            if spans and sum(end - start for start, end in spans) >= len(text.rstrip(".!?")):
                prepared[text] = [Sentence([], [text])]  # There is nothing to translate, and the network would invent.
                continue
            units = self._segmenter.source(mask_source(words, text, spans) if spans else words)
            joined = [FACTOR_SEPARATOR.join([unit[column] for column in self._columns]) for unit in units]
            # Only a monstrous token makes more than one piece here.
            prepared[text] = [Sentence(piece, []) for piece in batched(joined, MAX_SOURCE_UNITS)] or [Sentence([], [])]
            prepared[text][0].copied = [text[start:end] for start, end in spans]
        return [[sentence for text in line for sentence in prepared[text]] for line in parts]

    def decode(self, lines: Sequence[Sequence[Sentence]]) -> Iterator[str]:
        """Start decoding at once, and give the lines as they are asked for."""
        # The output's limit holds for a whole batch, so a batch has only sentences with the same limit.
        groups = defaultdict(list)
        for units in dict.fromkeys(tuple(sentence.units) for line in lines for sentence in line):
            groups[-(-len(units) // _LENGTH_STEP) * _LENGTH_STEP].append(units)
        results: dict[tuple[str, ...], Any] = {}
        for length, group in sorted(groups.items(), reverse=True):
            started = self._network.translate_batch(
                [list(units) for units in group],
                max_batch_size=_BATCH_SENTENCES,
                asynchronous=True,
                beam_size=self.decoding["beam"],
                length_penalty=self.decoding["length_penalty"],
                disable_unk=not self.decoding["allow_unknown"],
                max_input_length=0,
                max_decoding_length=3 * length + 8,
            )
            results.update(zip(group, started, strict=True))

        def finish(sentence: Sentence) -> str:
            translation = rejoin(merge_pieces(results[tuple(sentence.units)].result().hypotheses[0]))
            return restore(translation, sentence.copied) if self._script else translation

        return (" ".join(map(finish, line)) for line in lines)

    def _split(self, line: str) -> list[str]:
        sentences = split_sentences(line) if self.decoding["split_sentences"] else [line]
        return [part for sentence in sentences if sentence for part in self._shorten(sentence)]

    def _shorten(self, sentence: str) -> list[str]:
        """Halve a sentence that is too long, at punctuation near its middle if there is any, so that none is lost."""
        tokens = list(TOKEN.finditer(sentence))
        is_crowded = self._script is not None and len(find_spans(sentence, self._script)) > MAX_PLACEHOLDERS
        if len(tokens) <= MAX_SENTENCE_TOKENS and not is_crowded:
            return [sentence]
        middle = len(tokens) // 2
        cut = min(
            range(middle // 2 + 1, middle + middle // 2),
            key=lambda place: (
                tokens[place - 1][0] not in ".!?",
                tokens[place - 1][0] not in ",;:",
                abs(place - middle),
            ),
        )
        return self._shorten(sentence[: tokens[cut].start()].rstrip()) + self._shorten(sentence[tokens[cut].start() :])


def _annotator(folder: Path, manifest: dict[str, Any]) -> Annotator | None:
    if not manifest["annotator"]:
        return None
    places = [] if "STANZA_RESOURCES_DIR" in os.environ else [folder / place for place in manifest["annotator_models"]]
    models = next((place for place in places if (place / "resources.json").is_file()), None)
    return load_annotator(manifest["annotator"], manifest["languages"][0], models, "dependency" in manifest["factors"])
