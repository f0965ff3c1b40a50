"""Numbers, addresses and words in another script, which go around the network instead of through it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from lexloom.corpus.tokens import ADDRESS, TOKEN, script_of
from lexloom.translate.words import JOINER, Word, mark_joins

MAX_PLACEHOLDERS = 12
PLACEHOLDER = re.compile("⟦(\\d+)⟧")
Span = tuple[int, int]

_ADDRESS = re.compile(ADDRESS)
_COPYABLE_START = re.compile(r"[^\W_]+(?:[.,:][^\W_]+)*")


def placeholder(index: int) -> str:
    return f"⟦{index}⟧"


def find_spans(sentence: str, script: str) -> list[Span]:
    """What should be copied. Neighbouring words, such as a name's parts, make one span."""
    spans: list[Span] = []
    for token in TOKEN.finditer(sentence):
        if length := _copied_length(token[0], script):
            start, end = token.start(), token.start() + length
            if spans and sentence[spans[-1][1] : start] == " " and sentence[start - 2].isalpha():
                start = spans.pop()[0]
            spans.append((start, end))
    return spans


@lru_cache(maxsize=100_000)
def _copied_length(token: str, script: str) -> int:
    """All of a foreign token or a number, or the part before a native ending, as in `5-й`."""

    def is_foreign(text: str) -> bool:
        return any(c.isalnum() for c in text) and not any(c.isalpha() and script_of(c) == script for c in text)

    if _ADDRESS.fullmatch(token) or is_foreign(token):
        return len(token)
    start = _COPYABLE_START.match(token)
    if start and is_foreign(start[0]):
        return start.end()
    return len(token) if any(character.isdigit() for character in token) else 0


def mask_source(words: Sequence[Word], sentence: str, spans: Sequence[Span]) -> list[Word]:
    """Put a placeholder for each span, with its first word's factors. What follows it in a token stays."""
    masked = []
    done = -1
    for word in words:
        index = next((i for i, (start, end) in enumerate(spans) if start <= word.start < end), None)
        if index is None:
            masked.append(word)
            continue
        if index > done:
            masked.append(word._replace(text=placeholder(index), lemma=placeholder(index)))
            done = index
        if rest := word.text[spans[index][1] - word.start :].lstrip("-'’"):
            masked.append(word._replace(text=rest, lemma=rest))
    return masked


def mask_target(target: str, sentence: str, spans: Sequence[Span]) -> tuple[list[Span], list[str]]:
    """For training: the spans that the target repeats, and its tokens with placeholders for them."""
    tokens = mark_joins(target)
    copied: list[Span] = []
    for start, end in spans:
        wanted = TOKEN.findall(sentence[start:end])
        bare = [token.strip(JOINER) for token in tokens]
        place = next((i for i in range(len(bare)) if bare[i : i + len(wanted)] == wanted), None)
        if place is not None and len(copied) < MAX_PLACEHOLDERS:
            tokens[place : place + len(wanted)] = [placeholder(len(copied))]
            copied.append((start, end))
    return copied, tokens


def restore(translation: str, originals: Sequence[str]) -> str:
    """Fill each placeholder once. What the network left out goes before the final punctuation."""
    unused = dict(enumerate(originals))
    filled = " ".join(PLACEHOLDER.sub(lambda found: unused.pop(int(found[1]), ""), translation).split())
    if not unused:
        return filled
    body = filled.rstrip(".!?:;…")
    return " ".join([body, *unused.values()]).lstrip() + filled[len(body) :]
