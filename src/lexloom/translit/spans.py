"""Finding the words that may be romanized, and leaving alone addresses, mentions and numbers."""

import re
import string
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from lexloom.translit.rules import CharacterMap, Rules, from_codes, to_codes

MAX_WORD = 64
"""A longer run of letters is cut into words of this length."""

_DOMAINS = "com org net info edu gov io biz app dev xyz online site tv jpg jpeg png gif pdf docx? xlsx? txt html? php"
_LATIN = string.ascii_letters + "".join(
    c for c in map(chr, [*range(0xC0, 0x250), *range(0x1E00, 0x1F00)]) if c.isalpha()
)
_LETTER, _SYMBOL, _DIGIT, _MARK, _SPACE, _BREAK = range(1, 7)


@dataclass
class Spans:
    """A text and its words."""

    text: str
    codes: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    lines: np.ndarray
    """The number of each word's line."""
    line_bounds: np.ndarray
    """Where each line break stands, after -1 and before the text's length."""
    protected: np.ndarray
    """Whether each character belongs to an address, a number or the like."""

    def words(self) -> list[str]:
        text = self.text
        return [text[start:end] for start, end in zip(self.starts.tolist(), self.ends.tolist(), strict=True)]

    def neighbours(self, values: np.ndarray, otherwise: int) -> tuple[np.ndarray, np.ndarray]:
        """For each word, the values of the words before and after it, where only a space stands between."""
        touches = (self.starts[1:] - self.ends[:-1] == 1) & (self.codes[self.ends[:-1]] == ord(" "))
        before, after = np.full((2, len(values)), otherwise)
        before[1:][touches], after[:-1][touches] = values[:-1][touches], values[1:][touches]
        return before, after

    def with_signs(self, signs: Mapping[str, str], is_converted: np.ndarray) -> "Spans":
        """Swap punctuation for the language's own, in each line that has a converted word."""
        swapped = CharacterMap({typed: ord(native) for typed, native in signs.items()})(self.codes)
        places = np.flatnonzero((swapped > 0) & ~self.protected)
        has_converted = np.bincount(self.lines, is_converted, len(self.line_bounds)) > 0
        places = places[has_converted[self.line_bounds.searchsorted(places) - 1]]
        codes = self.codes.copy()
        codes[places] = swapped[places]
        return replace(self, text=from_codes(codes), codes=codes)

    def replaced(self, words: list[str]) -> str:
        text = self.text
        pieces = [""] * (2 * len(words) + 1)
        gaps = zip([0, *self.ends.tolist()], [*self.starts.tolist(), len(text)], strict=True)
        pieces[::2], pieces[1::2] = [text[start:end] for start, end in gaps], words
        return "".join(pieces)


class WordFinder:
    def __init__(self, rules: Rules) -> None:
        typed = rules.typed_characters(True)
        kinds = dict.fromkeys(" \t\xa0", _SPACE) | dict.fromkeys("\n\r", _BREAK) | dict.fromkeys(rules.marks, _MARK)
        kinds |= dict.fromkeys(_LATIN, _LETTER)
        kinds |= {c: _LETTER if c.isalpha() else _DIGIT if c.isdigit() else _SYMBOL for c in typed}
        self._kinds = CharacterMap(kinds)

        domain = "|".join([*_DOMAINS.split(), *map(re.escape, rules.table["domains"])])
        host = r"(?:[A-Za-z0-9-]{1,63}+\.){1,6}"
        spelled_digit = "|".join(c for c in typed if c.isdigit()) or "(?!)"
        self._protected = re.compile(
            # Each is tried only where a run of letters and digits begins.
            r"(?<![A-Za-z0-9])(?:"
            r"(?i:(?:https?|ftp)://|www\.)\S+"
            rf"|[\w.+-]{{1,64}}+@{host}(?i:{domain}|[a-z]{{2}})(?![A-Za-z0-9@])"
            rf"|{host}(?i:(?:{domain})(?![A-Za-z0-9])(?:/\S*)?|[a-z]{{2,3}}/\w\S*)"
            r"|@(?=[A-Z][a-z]|\w{0,30}?(?:_|\d\b|\d\d))\w+"
            r"|[A-Za-z0-9]{1,64}+_\w+"
            r"|[xX]D+\b|[Pp]\.[Ss]\b"
            r"|(?i:[a-z]{2,6}n['’]t|(?:i|it|s?he|we|you|they|that|what|let|there)['’](?:m|s|re|ve|ll|d))\b"
            r")"
            r"|[:;=]-?[DP](?!\w)|&(?:amp|quot|lt|gt|nbsp|#\d+);|<br ?/?>"
            r"|(?<![A-Za-z])``|''(?![A-Za-z])"
            # Two digits inside a word may be two letters; any other two, or a decimal, are a number.
            rf"|\d(?!(?<=[A-Za-z](?:{spelled_digit}))(?:{spelled_digit})[A-Za-z])(?:[.,:]?\d)+",
            re.ASCII,
        )

    def find(self, text: str) -> Spans:
        codes = to_codes(text)
        kinds = np.zeros(len(codes) + 2, np.int8)  # With a line break before and after.
        kinds[1:-1], kinds[[0, -1]] = self._kinds(codes), _BREAK
        protected = np.zeros(len(codes), bool)
        for found in self._protected.finditer(text):
            protected[found.start() : found.end()] = True
        kinds[1:-1][protected] = 0
        in_word = (kinds >= _LETTER) & (kinds <= _MARK)
        starts, ends = np.flatnonzero(np.diff(in_word)).reshape(-1, 2).T
        letters = np.cumsum(kinds == _LETTER)
        # A lone symbol is a word only as an ending on something else, as in `90%@`.
        is_ending = (ends - starts == 1) & (kinds[starts + 1] == _SYMBOL) & (kinds[starts] == 0)
        is_word = (letters[ends] > letters[starts]) | is_ending
        starts, ends = starts[is_word], ends[is_word]
        if (ends - starts > MAX_WORD).any():
            cuts = [np.arange(start, end, MAX_WORD) for start, end in zip(starts, ends, strict=True)]
            starts = np.concatenate(cuts)
            ends = np.minimum(starts + MAX_WORD, np.repeat(ends, [len(cut) for cut in cuts]))
        bounds = np.flatnonzero(kinds == _BREAK) - 1
        return Spans(text, codes, starts, ends, bounds.searchsorted(starts) - 1, bounds, protected)
