"""From labels to text, with the case that the input has."""

from collections.abc import Sequence

import numpy as np

from lexloom.translit.automaton import Words
from lexloom.translit.rules import TITLE, UPPER, CharacterMap, Rules, code_table, from_codes
from lexloom.translit.sampler import COPY
from lexloom.translit.spans import Spans

_LATIN = [chr(code) for code in range(0x250)]
_IS_CAPITAL = CharacterMap({character: 1 for character in _LATIN if character.isupper()})
_IS_SMALL = CharacterMap({character: 1 for character in _LATIN if character.islower()})


def letter_cases(words: Words) -> tuple[np.ndarray, np.ndarray]:
    """How many capitals and how many small letters each word has."""
    return words.total(_IS_CAPITAL(words.codes)), words.total(_IS_SMALL(words.codes))


def is_shouted(words: Words) -> np.ndarray:
    capitals, small = letter_cases(words)
    return (capitals > 1) & (capitals > 2 * small)


def shouted_in_context(spans: Spans, typed: Sequence[str], chosen: np.ndarray, words: Words) -> np.ndarray:
    """A lone capital or sign is part of a shout if a word beside it is, and none beside it is in small letters."""
    shouted = is_shouted(words)
    for place in np.flatnonzero(~shouted & (letter_cases(words)[1] == 0)).tolist():
        index = chosen[place]
        near = [i for i in (index - 1, index + 1) if 0 <= i < len(typed) and spans.lines[i] == spans.lines[index]]
        shouted[place] = all(typed[i].isupper() for i in near) and any(len(typed[i]) > 1 for i in near)
    return shouted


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
