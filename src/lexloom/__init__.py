"""From raw public text to measured transliteration and translation models."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lexloom.errors import LexloomError

if TYPE_CHECKING:
    from lexloom.translate.translator import Translator
    from lexloom.translit.multilingual import Multilingual
    from lexloom.translit.transliterator import Transliterator

__version__ = "0.1.0"
__all__ = ["LexloomError", "Multilingual", "Translator", "Transliterator"]

_HOMES = {
    "Multilingual": "lexloom.translit.multilingual",
    "Translator": "lexloom.translate.translator",
    "Transliterator": "lexloom.translit.transliterator",
}


def __getattr__(name: str) -> Any:
    # Each branch loads its own runtime, so neither is imported before it is asked for.
    if name not in _HOMES:
        raise AttributeError(f"module 'lexloom' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
