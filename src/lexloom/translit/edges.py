"""Every way that typed characters can stand for a label, with its probability."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from lexloom.translit.rules import Rules
from lexloom.translit.sampler import CONTINUE, COPY

# The rule that holds inside a word, at its start, at its end, and for a whole word, each in order of preference.
_PLACES = (("{}",), ("^{}", "{}"), ("{}$", "{}"), ("^{}$", "^{}", "{}$", "{}"))
_BOUND_SHARE = 0.05


class Edges:
    """Edges `COPY` and `CONTINUE` only fill in paths, and match no text.

    A choice is one spelling of one letter. An edge makes one, or two if an untyped letter follows; choice 0 is none.
    """

    def __init__(self, rules: Rules, row_counts: Sequence[int], labels: Sequence[str]) -> None:
        chances = _chances(rules, row_counts)
        choices = {choice: number for number, choice in enumerate([("", ""), *(c for c in chances if chances[c][0])])}
        units = {unit: number for number, unit in enumerate(dict.fromkeys(unit for _, unit in choices))}
        self.choice_units = np.array([units[unit] for _, unit in choices])
        self.choice_chances = np.array([1, *(chances[choice][0] for choice in list(choices)[1:])])

        numbers = {name: number for number, name in enumerate(labels)}
        untyped = [unit for spelling, unit in chances if not spelling]
        edges: list[Any] = [("", label, np.ones(4), (0, 0), ()) for label in (COPY, CONTINUE)]
        for (spelling, unit), chance in chances.items():
            head = choices.get((spelling, unit), 0)
            edges += [(spelling, numbers[unit], chance, (head, 0), (unit,))] if spelling else []
            for tail in untyped if spelling else ():
                both = chance[[0, 1, 0, 1]] * chances["", tail][[0, 0, 2, 2]]
                edges.append((spelling, numbers[unit + tail], both, (head, choices.get(("", tail), 0)), (unit, tail)))
        edges += [(sign, COPY, np.array(chance), (0, 0), ()) for sign, chance in _signs(rules)]

        self.spellings, self.units = [edge[0] for edge in edges], [edge[4] for edge in edges]
        self.labels, chance_table, self.choices = (np.array([edge[part] for edge in edges]) for part in (1, 2, 3))
        with np.errstate(divide="ignore"):
            self.costs = -np.log(chance_table)  # [edges, places]


def _chances(rules: Rules, row_counts: Sequence[int]) -> dict[tuple[str, str], np.ndarray]:
    """The probability of each (spelling, letters) at each place."""
    weights, rows = rules.weights(True), {key: row for row, key in enumerate(rules.keys)}
    counts = Counter[str]()
    for unit, count in zip(rules.units, row_counts, strict=True):
        counts[unit] += count + 1
    chances: dict[tuple[str, str], np.ndarray] = {}
    for unit, count in counts.items():
        # A letter that nearly always stands inside a longer rule is seldom spelled by its own.
        alone = count / (count + sum(n for other, n in counts.items() if unit in other[1:]))
        for place, forms in enumerate(_PLACES):
            row = next((rows[form.format(unit)] for form in forms if form.format(unit) in rows), None)
            for spelling, weight in zip(rules.spellings[row], weights[row], strict=False) if row is not None else ():
                if weight:
                    chances.setdefault((spelling, unit), np.zeros(4))[place] = weight * (
                        alone if alone < _BOUND_SHARE else 1
                    )
    return chances


def _signs(rules: Rules) -> Iterator[tuple[str, list[float]]]:
    """Marks pass anywhere. A digit or a sign that can be a letter may also be itself, at a word's edge."""
    yield from ((mark, [1.0] * 4) for mark in rules.marks)
    for sign in rules.typed_characters(True):
        if sign.isdigit():
            yield sign, [0, 2e-4, 2e-5, 0]
        elif sign in "'`\"’":
            yield sign, [0, 1e-3, 1e-3, 0.1]
        elif not sign.isalpha():
            yield sign, [0, 3e-3 if sign == "@" else 1e-4, 1e-6, 1e-3]
