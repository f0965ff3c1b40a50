"""The `rules` system: the likeliest letter for each spelling, with no context."""

import re
from collections import Counter, defaultdict
from typing import Any

from lexloom.translit.rules import Rules


def likeliest_letters(rules: Rules, counts: dict[str, Any]) -> dict[str, str]:
    """A spelling that is more often itself, as the digit 4 may be, is left out."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for unit, options, weights, count in zip(
        rules.units, rules.spellings, rules.weights(False), counts["rows"], strict=True
    ):
        for spelling, weight in zip(options, weights, strict=False):
            if spelling and weight:
                votes[spelling][unit] += weight * (count + 1)
    return {
        spelling: units.most_common(1)[0][0]
        for spelling, units in votes.items()
        if spelling.isalpha() or max(units.values()) > counts["others"].get(spelling, 0)
    }


class LikeliestDecoder:
    def __init__(self, manifest: dict[str, Any], rules: Rules) -> None:
        self._letters: dict[str, str] = {}
        for spelling, unit in manifest["letters"].items():
            _, title, upper = rules.cased(unit)
            self._letters = {spelling.upper(): upper, spelling.capitalize(): title} | self._letters | {spelling: unit}
        self._spelling = re.compile("|".join(map(re.escape, sorted(self._letters, key=len, reverse=True))) or "(?!)")

    def convert(self, text: str) -> str:
        return self._spelling.sub(lambda found: self._letters[found[0]], text)
