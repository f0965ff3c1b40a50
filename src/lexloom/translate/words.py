"""Words on both sides: annotated on the source side, marked for rejoining on the target side."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lexloom.corpus.records import clean
from lexloom.corpus.tokens import TOKEN

JOINER = "\uffed"
FACTOR_SEPARATOR = "\uffe8"
# The two reserved marks become their full-width look-alikes; invisible characters would become tokens.
_RESERVED = str.maketrans({JOINER: "\u25a0", FACTOR_SEPARATOR: "\u2502", "\u200b": " ", "\xad": None, "\0": None})


class Word(NamedTuple):
    start: int
    """Where its token starts in the sentence. The words of a multi-word token share one."""
    text: str
    lemma: str = "_"
    pos: str = "_"
    morphology: str = "_"
    dependency: str = "_"


def normalize(text: str) -> str:
    return " ".join(clean(text.translate(_RESERVED)).split())


def plain_words(sentence: str) -> list[Word]:
    return [Word(token.start(), token[0]) for token in TOKEN.finditer(sentence)]


def mark_joins(sentence: str) -> list[str]:
    """Tokens, with a joiner on the punctuation's side wherever no space stood, so that `rejoin` is exact."""
    tokens: list[str] = []
    end = -1
    for match in TOKEN.finditer(sentence):
        token = match[0]
        if match.start() == end:
            if token[0].isalnum() and not tokens[-1][-1].isalnum():
                tokens[-1] += JOINER
            else:
                token = JOINER + token
        tokens.append(token)
        end = match.end()
    return tokens


def rejoin(tokens: Iterable[str]) -> str:
    return re.sub(f" ?{JOINER} ?", "", " ".join(tokens))
