"""Running an exported tagger on ONNX Runtime."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from lexloom.arrays import ranges
from lexloom.translit.alphabet import PAD, PLACEHOLDER, Alphabet
from lexloom.translit.automaton import Words
from lexloom.translit.render import Renderer, is_shouted, typed_cases
from lexloom.translit.rules import Rules
from lexloom.translit.sampler import COPY
from lexloom.translit.spans import Spans, WordFinder

_CHARACTERS_AT_ONCE = 2048
_LENGTH_STEP = 4


class ExportedTagger:
    def __init__(self, folder: Path, manifest: dict[str, Any], rules: Rules) -> None:
        self.alphabet = Alphabet(manifest["characters"], rules)
        self.label_count = len(manifest["labels"])
        options = onnxruntime.SessionOptions()
        # Cores are used by whole workers, which also keeps the session safe to fork.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(folder / "tagger.onnx", options, ["CPUExecutionProvider"])

    def run(self, ids: np.ndarray) -> np.ndarray:
        return self._session.run(None, {"ids": ids.astype(np.int64)})[0]

    def tag(
        self, codes: np.ndarray, starts: np.ndarray, ends: np.ndarray, sizes: np.ndarray, wanted: np.ndarray
    ) -> np.ndarray:
        """Log-probabilities of the `wanted` places, each within its window. Windows are padded to their `sizes`."""
        ids = self.alphabet.ids(codes)
        rows = np.full(len(codes) + 1, -1)
        rows[wanted] = np.arange(len(wanted))
        scores = np.zeros((len(wanted), self.label_count), np.float32)
        for size in sorted(set(sizes.tolist())):
            windows = np.flatnonzero(sizes == size)
            for batch in np.array_split(windows, min(len(windows), 1 + len(windows) * size // _CHARACTERS_AT_ONCE)):
                places = starts[batch, None] + np.arange(size)
                is_text = places < ends[batch, None]
                found = self.run(np.where(is_text, ids.take(places, mode="clip"), PAD))
                targets = np.where(is_text, rows.take(places, mode="clip"), -1)
                scores[targets[targets >= 0]] = found[targets >= 0]
        return scores

    def tag_words(self, spans: Spans, chosen: np.ndarray, context: int, wanted: np.ndarray) -> np.ndarray:
        """Tag some words, each with `context` words of its line on either side. Windows that meet become one."""
        lines, last = spans.lines[chosen], len(spans.starts) - 1
        before, after = np.maximum(chosen - context, 0), np.minimum(chosen + context, last)
        reach = 12 * (context + 1)  # Only so far through text that is not romanized.
        opens_line = (chosen == 0) | (spans.lines[chosen - 1] != lines)
        closes_line = (chosen == last) | (spans.lines[np.minimum(chosen + 1, last)] != lines)
        starts = np.where(opens_line, 0, spans.starts[before])
        ends = np.where(closes_line, len(spans.codes), spans.ends[after])
        starts = np.maximum(np.maximum(starts, spans.starts[chosen] - 2 * reach), spans.line_bounds[lines] + 1)
        ends = np.minimum(np.minimum(ends, spans.ends[chosen] + 2 * reach), spans.line_bounds[lines + 1])
        is_first = np.concatenate([[True], starts[1:] >= ends[:-1]])
        starts, ends = starts[is_first], ends[np.roll(is_first, -1)]
        # Padding changes the scores, so its length must depend on the window alone.
        return self.tag(spans.codes, starts, ends, ((ends - starts) // _LENGTH_STEP + 1) * _LENGTH_STEP, wanted)


class WindowDecoder:
    """The 2016 system: the likeliest label of each character, in windows that are cut at whitespace."""

    def __init__(self, folder: Path, manifest: dict[str, Any], rules: Rules) -> None:
        self.tagger = ExportedTagger(folder, manifest, rules)
        self.size, self.restores_case = manifest["window"], manifest["habits"]
        self._window = re.compile(rf"\S(?:[^\r\n]{{0,{self.size - 2}}}(?<=\S)(?!\S)|\S{{0,{self.size - 1}}})")
        self._renderer = Renderer(manifest["labels"], rules)
        self._finder = WordFinder(rules)

    def convert(self, text: str) -> str:
        whole = Words.of([text])
        codes = whole.codes[:-1]
        starts, ends = np.array([found.span() for found in self._window.finditer(text)], np.int64).reshape(-1, 2).T
        scores = self.tagger.tag(codes, starts, ends, np.full(len(starts), self.size), np.arange(len(codes)))
        is_known = (self.tagger.alphabet.ids(codes) != PLACEHOLDER) & (codes > ord(" ")) & (codes != 0xA0)
        labels = np.where(is_known, scores.argmax(axis=1), COPY)
        return self._renderer.text(codes, labels, cases_in(self._finder.find(text)) if self.restores_case else 0)


def cases_in(spans: Spans) -> np.ndarray:
    words = Words.of(spans.words())
    cases = np.zeros(len(spans.codes), np.int64)
    cases[ranges(spans.starts, words.lengths)] = typed_cases(words, is_shouted(words))[
        ranges(words.starts, words.lengths)
    ]
    return cases
