"""From labels to text, with the case that the input has."""

import re
from collections.abc import Sequence

import numpy as np

from lexloom.translit.automaton import Words
from lexloom.translit.rules import TITLE, UPPER, CharacterMap, Rules, code_table, from_codes
from lexloom.translit.sampler import COPY
from lexloom.translit.spans import Spans

_LATIN = [chr(code) for code in range(0x250)]
_IS_CAPITAL = CharacterMap({character: 1 for character in _LATIN if character.isupper()})
_IS_SMALL = CharacterMap({character: 1 for character in _LATIN if character.islower()})
_STOPS = ".!?…:\u0589"
_OPENING = re.compile(rf"(?:^|[{_STOPS.replace(':', '')}] )[\s«“\"(—–-]{{0,4}}+(?=\S)")


def letter_cases(words: Words) -> tuple[np.ndarray, np.ndarray]:
    """How many capitals and how many small letters each word has."""
    return words.total(_IS_CAPITAL(words.codes)), words.total(_IS_SMALL(words.codes))


def is_shouted(words: Words) -> np.ndarray:
    capitals, small = letter_cases(words)
    return (capitals > 1) & (capitals > 2 * small)


def has_own_case(words: Words) -> np.ndarray:
    """False for a lone capital, which may be part of a shout, and where a digit or a sign is the first letter."""
    capitals, small = letter_cases(words)
    return ((capitals > 1) | (small > 0)) & _starts_cased(words)


def _starts_cased(words: Words) -> np.ndarray:
    return _IS_CAPITAL(words.codes[words.starts]) + _IS_SMALL(words.codes[words.starts]) > 0


def cases_in_context(spans: Spans, typed: Sequence[str], chosen: np.ndarray, words: Words) -> np.ndarray:
    """`typed_cases` for some of a text's words, where the line decides what a word's own characters cannot."""
    shouted = is_shouted(words)
    for place in np.flatnonzero(~shouted & (letter_cases(words)[1] == 0)).tolist():
        index = chosen[place]
        near = [i for i in (index - 1, index + 1) if 0 <= i < len(typed) and spans.lines[i] == spans.lines[index]]
        shouted[place] = all(typed[i].isupper() for i in near) and any(len(typed[i]) > 1 for i in near)
    cases = typed_cases(words, shouted)
    openings: dict[int, set[int]] = {}
    for place in np.flatnonzero(~shouted & ~_starts_cased(words)).tolist():
        line = int(spans.lines[chosen[place]])
        if line not in openings:
            openings[line] = _capitalized_openings(spans.text, *spans.line_bounds[line : line + 2].tolist())
        cases[words.starts[place]] = TITLE * (spans.starts[chosen[place]] in openings[line])
    return cases


def _capitalized_openings(text: str, before: int, end: int) -> set[int]:
    """Where a line's sentences start, if its writer gives them capitals or, failing any sign, ends with a stop."""
    line = text[before + 1 : end]
    places = [found.end() for found in _OPENING.finditer(line)]
    votes = sum(line[place].isupper() - line[place].islower() for place in places)
    return (
        {before + 1 + place for place in places} if votes + 0.5 * line.rstrip().endswith(tuple(_STOPS)) > 0 else set()
    )


def typed_cases(words: Words, shouted: np.ndarray) -> np.ndarray:
    """The case that each character gives its letter. In a word of capitals, digits and signs give capitals too."""
    is_upper = np.repeat(shouted, words.lengths + 1) & (_IS_SMALL(words.codes) == 0)
    return np.where(is_upper, UPPER, _IS_CAPITAL(words.codes) * TITLE)


class Renderer:
    def __init__(self, labels: Sequence[str], rules: Rules) -> None:
        forms = [form for label in labels for form in rules.cased(label)]
        self._codes = code_table(forms).reshape(len(labels), 3, -1)

    def text(self, codes: np.ndarray, labels: np.ndarray, cases: np.ndarray | int) -> str:
        letters = self._codes[labels, cases]
        is_written = letters > 0
        letters[labels == COPY, 0], is_written[labels == COPY, 0] = codes[labels == COPY], True
        return from_codes(letters[is_written])

    def words(self, words: Words, which: np.ndarray, labels: np.ndarray, cases: np.ndarray) -> list[str]:
        """Word `which[i]` read with row i of `labels`."""
        offsets = np.arange(labels.shape[1] + 1)
        lengths = words.lengths[which, None]
        places = (words.starts[which, None] + offsets)[offsets <= lengths]
        ended = np.where(offsets < lengths, np.pad(labels, ((0, 0), (0, 1))), COPY)[offsets <= lengths]
        return self.text(words.codes[places], ended, cases[places]).split("\n")[:-1]
