"""From labels to text, with the case that the input has."""

from collections.abc import Sequence

import numpy as np

from lexloom.translit.automaton import Words
from lexloom.translit.rules import TITLE, UPPER, CharacterMap, Rules, code_table, from_codes
from lexloom.translit.sampler import COPY

_LATIN = [chr(code) for code in range(0x250)]
_IS_CAPITAL = CharacterMap({character: 1 for character in _LATIN if character.isupper()})
_IS_SMALL = CharacterMap({character: 1 for character in _LATIN if character.islower()})


def letter_cases(words: Words) -> tuple[np.ndarray, np.ndarray]:
    """How many capitals and how many small letters each word has."""
    return words.total(_IS_CAPITAL(words.codes)), words.total(_IS_SMALL(words.codes))


def is_shouted(words: Words) -> np.ndarray:
    capitals, small = letter_cases(words)
    return (capitals > 1) & (small == 0)


def typed_cases(words: Words, shouted: np.ndarray) -> np.ndarray:
    """The case that each character gives its letter. In a word of capitals, digits and signs give capitals too."""
    return np.where(np.repeat(shouted, words.lengths + 1), UPPER, _IS_CAPITAL(words.codes) * TITLE)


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
