"""Why a line or a pair is not fit to train on."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from lexloom.corpus.tokens import is_punctuation, main_script, tokenize
from lexloom.errors import LexloomError

Judge = Callable[[Sequence[str]], str | None]
"""Takes a record's texts, and gives the reason to drop it, if there is one."""

_SCRIPTS = {"CYRILLIC": "be bg mk ru uk", "GREEK": "el", "ARMENIAN": "hy", "GEORGIAN": "ka", "ARABIC": "ar fa ur"}
_SCRIPTS |= {"HEBREW": "he", "LATIN": "cs de en es fi fr hu id it nl pl pt ro sk sv tr vi"}


def text_judge(letters: str, settings: Mapping[str, Any]) -> Judge:
    other = re.compile(f"[^{re.escape(letters)}]+", re.IGNORECASE)

    def judge(texts: Sequence[str]) -> str | None:
        native = len(other.sub("", texts[0]))
        return "too few native letters" if native < settings["native_share"] * len(texts[0]) else None

    return judge


def pair_judge(settings: Mapping[str, Any]) -> Judge:
    def judge(texts: Sequence[str]) -> str | None:
        shorter, longer = sorted(len(tokenize(text)) for text in texts)
        if not shorter:
            return "an empty side"
        if shorter < settings["min_tokens"]:
            return "too short"
        if longer > settings["max_tokens"]:
            return "too long"
        if longer > settings["max_ratio"] * shorter:
            return "unequal lengths"
        if settings["final_punctuation"] and not all(is_punctuation(text[-1]) for text in texts):
            return "no final punctuation"
        if settings["words_only"] and not all(map(is_punctuation, re.findall(r"[^\w\s]", "".join(texts)))):
            return "symbols"
        return None

    return judge


def check_languages(records: Iterable[Sequence[str]], languages: Sequence[str], name: str) -> None:
    """Refuse pairs whose sides are each in the other language's script."""
    head = list(islice(records, 2000))
    found = [main_script(record[side] for record in head) for side in (1, 2)]
    expected = [next((s for s, codes in _SCRIPTS.items() if code in codes.split()), None) for code in languages]
    sides = [(expected[side], found[side], found[1 - side]) for side in (0, 1) if expected[side]]
    if sides and all(script != own and script == other for script, own, other in sides):
        raise LexloomError(
            f"the languages of {name} look swapped: the {languages[0]} side is in {found[0].title()} letters "
            f"and the {languages[1]} side in {found[1].title()}"
        )
