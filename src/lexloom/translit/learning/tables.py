"""Counted spellings as a language file that a person can read and edit."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import yaml

Counts = dict[str, Counter[str]]
_LEAST_SHARE, _LEAST_COUNT = 0.01, 1.5


def probabilities(counts: Mapping[str, float]) -> dict[str, float]:
    total = sum(counts.values())
    return {spelling: count / total for spelling, count in counts.items() if count > 0}


def language_text(counts: Counts, others: Mapping[str, Any], origin: str) -> str:
    """`others` holds the file's other keys. Spellings too rare to trust are left out."""
    lines = [f"# {origin} Edit freely; `lexloom check-language` checks the result.", "rules:"]
    for key in sorted(counts, key=lambda key: (key.strip("^$"), key.startswith("^"), key)):
        found = counts[key]
        least = min(max(_LEAST_COUNT, _LEAST_SHARE * found.total()), max(found.values()))
        kept = probabilities({spelling: count for spelling, count in found.most_common() if count >= least})
        rule = _flow({key: {spelling: round(share, 3) for spelling, share in kept.items()}})[1:-1]
        lines.append(f"  {rule}  # seen {found.total():.0f} times")
    return "\n".join([*lines, *(_flow({key: value})[1:-1] for key, value in others.items()), ""])


def _flow(value: Any) -> str:
    text = yaml.safe_dump(value, allow_unicode=True, sort_keys=False, default_flow_style=True, width=10_000)
    return text.strip().replace("? '' :", '"":')
