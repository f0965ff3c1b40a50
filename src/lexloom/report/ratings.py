"""People's judgments: wins, ties, a sign test, and agreement between raters."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import comb
from pathlib import Path

import pandas as pd

from lexloom.files import read_json
from lexloom.report.blocks import Block, Table
from lexloom.report.results import TaskResults
from lexloom.scoring.rating_sheets import read_sheet


def sign_test(wins: int, losses: int) -> float:
    """Exact and two-sided."""
    return min(1.0, 2 * sum(comb(wins + losses, k) for k in range(min(wins, losses) + 1)) / 2 ** (wins + losses))


def kappa(first: Sequence[object], second: Sequence[object]) -> float:
    """Cohen's: agreement beyond what the two raters' habits give by chance."""
    seen = sum(a == b for a, b in zip(first, second, strict=True)) / len(first)
    chance = sum(n * second.count(answer) for answer, n in Counter(first).items()) / len(first) ** 2
    return 1.0 if chance == 1 else (seen - chance) / (1 - chance)


def rating_blocks(task: TaskResults) -> Iterator[Block]:
    if not (ratings := getattr(task.plan.task, "ratings", None)):
        return
    key: Mapping[str, list[str]] = read_json(Path(ratings.key))
    sheets = {name: read_sheet(Path(name), key) for name in ratings.sheets}

    # An item counts once, for the system that more of its raters prefer.
    outcomes: dict[tuple[str, ...], Counter[int]] = defaultdict(Counter)
    for item, systems in key.items():
        if votes := [sheet[item] for sheet in sheets.values() if item in sheet]:
            first, second = sorted(systems)
            lead = votes.count(first) - votes.count(second)
            outcomes[first, second][(lead > 0) - (lead < 0)] += 1
    rows = [
        {
            "System": first,
            "Against": second,
            "Wins": n[1],
            "Ties": n[0],
            "Losses": n[-1],
            "Sign test p": f"{sign_test(n[1], n[-1]):.3f}",
        }
        for (first, second), n in sorted(outcomes.items())
    ]
    yield Table(
        "ratings",
        f"Blind ratings from {len(sheets)} sheet(s). Each item counts once, by its raters' majority.",
        pd.DataFrame(rows),
    )

    rows = []
    for (name, sheet), (other_name, other) in combinations(sheets.items(), 2):
        if shared := sorted(sheet.keys() & other.keys()):
            mine, theirs = (
                [found[item] and key[item].index(str(found[item])) for item in shared] for found in (sheet, other)
            )
            agreed = 100 * sum(a == b for a, b in zip(mine, theirs, strict=True)) / len(shared)
            rows.append(
                {
                    "Sheet": name,
                    "And": other_name,
                    "Items": len(shared),
                    "Agree %": agreed,
                    "Cohen's kappa": kappa(mine, theirs),
                }
            )
    if rows:
        yield Table("agreement", "Agreement between raters.", pd.DataFrame(rows))
