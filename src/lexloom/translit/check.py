"""Showing what a language file does to a corpus, before anything is trained."""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from lexloom.corpus.tokens import main_script, script_of
from lexloom.translit.rules import DEFAULT_STYLE, FIRST_RULE, Rules, from_codes
from lexloom.translit.sampler import Sampler


def uncovered(rules: Rules, characters: Iterable[str]) -> list[str]:
    """Those of some characters without a rule that are letters of the language's script."""
    script = main_script([rules.letters])
    return [character for character in characters if character.isalpha() and script_of(character) == script]


def uncovered_in(rules: Rules, text: str) -> list[str]:
    ids = rules.encode(text)
    return uncovered(rules, from_codes(np.unique(ids[ids < FIRST_RULE])))


def sample_spellings(rules: Rules, lines: Iterable[str], count: int = 2) -> Iterator[str]:
    """A few lines, each romanized twice by the rules and once in each style."""
    sampler, random = Sampler(rules), np.random.default_rng(0)
    for line in islice((line for line in lines if line.strip()), count):
        line = textwrap.shorten(line[:500], 80, placeholder="") or line[:80]
        yield line
        for style in (DEFAULT_STYLE, *rules.styles):
            yield f"  {sampler.romanize(line, style, random)}  ({style})"
