"""Tokens, sentences and scripts, for any language that puts spaces between words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

ADDRESS = r"""(?:https?://|www\.)[^\s<>«»"]*[^\s<>«»".,;:!?)\]'…]|[A-Za-z0-9][\w.+-]{0,63}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"""
# Combining marks, as in Indic scripts, are part of a word although `\w` does not match them.
_MARKS = "".join(chr(code) for code in range(0x300, 0x2000) if unicodedata.category(chr(code)).startswith("M"))
_WORD = rf"[\w{_MARKS}]+"
TOKEN = re.compile(rf"{ADDRESS}|{_WORD}(?:(?:[-'’]|(?<=\d)[.,:](?=\d)|\.(?=[a-z]{{2}})){_WORD})*|\.\.\.|\S")
_SENTENCE_END = re.compile(r"""(?:[!?…\u0589。]|(?<=\w{3})\.|(?<=[)»"”.\d])\.)["»”)]?\s+(?=["«“(—–-]{0,2} ?(\w))""")


def tokenize(text: str) -> list[str]:
    return TOKEN.findall(text)


def split_sentences(text: str) -> list[str]:
    """Split where a capital follows an end mark. A full stop after a short word may be an abbreviation's."""
    cuts = [0, *(end.end() for end in _SENTENCE_END.finditer(text) if end[1].isalpha() and not end[1].islower()), None]
    return [text[start:stop].strip() for start, stop in pairwise(cuts)]


def is_punctuation(character: str) -> bool:
    return unicodedata.category(character).startswith("P")


def script_of(character: str) -> str:
    return unicodedata.name(character, "UNKNOWN").split()[0]


def main_script(texts: Iterable[str]) -> str:
    scripts: Counter[str] = Counter()
    for character, count in Counter("".join(texts)).items():
        if character.isalpha():
            scripts[script_of(character)] += count
    return max(scripts, key=scripts.__getitem__, default="UNKNOWN")
