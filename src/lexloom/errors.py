"""The error that users are shown without a traceback."""

from collections.abc import Iterable


class LexloomError(Exception):
    """A fault in the user's input or setup, with a message that names the cause."""


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """Say that a name is unknown, and which known one is nearest."""
    from difflib import get_close_matches

    nearest = get_close_matches(str(name), list(known), n=1, cutoff=0)
    return f"unknown {kind} '{name}'" + (f"; did you mean '{nearest[0]}'?" if nearest else "")
