"""Byte-pair encoding: learned by subword-nmt, applied by the faster `tokenizers`."""

import io
from collections.abc import Iterable, Mapping, Sequence
from contextlib import redirect_stderr

from tokenizers.models import BPE

CONTINUES = "@@"
_END = "</w>"
_MAX_CACHED = 500_000
Merges = list[list[str]]


def learn_merges(counts: Mapping[str, int], merges: int) -> Merges:
    from subword_nmt.learn_bpe import learn_bpe

    if all(len(word) < 2 for word in counts):
        return []
    codes = io.StringIO()
    with redirect_stderr(io.StringIO()):
        learn_bpe([f"{word} {count}" for word, count in counts.items()], codes, merges, is_dict=True)
    return [line.split(" ") for line in codes.getvalue().split("\n")[1:-1]]


class Subwords:
    """Cuts a word into pieces; all but the last end in `@@`. With no merge list, words stay whole."""

    def __init__(self, merges: Merges | None) -> None:
        self.model = None
        self.cache: dict[str, list[str]] = {}
        if merges is not None:
            symbols = dict.fromkeys(["", *(symbol for left, right in merges for symbol in (left, right, left + right))])
            self.model = BPE(
                {symbol: index for index, symbol in enumerate(symbols)},
                [(left, right) for left, right in merges],
                unk_token="",
                end_of_word_suffix=_END,
            )

    def __call__(self, word: str) -> list[str]:
        if self.model is None:
            return [word]
        if word not in self.cache:
            if len(self.cache) > _MAX_CACHED:
                self.cache.clear()
            # Cutting by length keeps the characters that no merge mentions, which come back as the empty symbol.
            pieces, start = [], 0
            for token in self.model.tokenize(word)[:-1]:
                end = start + (len(token.value) or 1)
                pieces.append(word[start:end] + CONTINUES)
                start = end
            self.cache[word] = [*pieces, word[start:]]
        return self.cache[word]


def merge_pieces(pieces: Iterable[str]) -> list[str]:
    return "".join(piece[:-2] if piece.endswith(CONTINUES) else piece + " " for piece in pieces).split()


def position_tags(pieces: Sequence[str]) -> list[str]:
    """Tag each piece of one lemma: O if it is whole, else B, I..., E."""
    if len(pieces) == 1:
        return ["O"]
    return ["B", *["I"] * (len(pieces) - 2), "E"]
