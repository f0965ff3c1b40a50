"""Drawing spellings: native-letter ids to Latin characters, each aligned with the letters that it stands for."""

from dataclasses import dataclass

import numpy as np

from lexloom.errors import LexloomError, unknown
from lexloom.translit.rules import (
    DEFAULT_STYLE,
    FIRST_RULE,
    JOINABLE_SPACE,
    TITLE,
    UPPER,
    Rules,
    code_table,
    from_codes,
)

COPY, CONTINUE = 0, 1
"""The labels that keep the typed character, and that add nothing because the letter began earlier."""
TIDY_SHARE = 0.35
JOINING_SHARE, JOIN_RATE = 0.12, 0.5


@dataclass
class Spelled:
    codes: np.ndarray
    labels: np.ndarray
    origins: np.ndarray
    """For each Latin character, the place of the id that it spells."""


def label_names(rules: Rules, keep_case: bool, habits: bool = True) -> tuple[list[str], np.ndarray]:
    """Every label's native text, and the label for each rule id followed by each untyped one (or by none, last)."""
    texts = rules.natives if keep_case else [unit for unit in rules.units for _ in range(3)]
    weights = rules.weights(habits) + (sum(rules.styles.values()) if habits else 0)
    can_vanish = [
        "" in options and row[options.index("")] > 0 for options, row in zip(rules.spellings, weights, strict=True)
    ]
    tails = [text if can_vanish[index // 3] else "" for index, text in enumerate(texts)] + [""]
    numbers: dict[str, int] = {}
    table = np.array([[numbers.setdefault(head + tail, len(numbers) + 2) for tail in tails] for head in texts])
    return ["", "", *numbers], table


class Sampler:
    def __init__(self, rules: Rules, keep_case: bool = True, habits: bool = True) -> None:
        self.rules = rules
        self.label_names, self._labels = label_names(rules, keep_case, habits)
        rows, width = rules.rare.shape
        padded = [options + [""] * (width - len(options)) for options in rules.spellings]
        cases = [[(s, s.capitalize(), s.upper()) for s in options] for options in padded]
        forms = [form if len(form) == len(case[0]) else case[0] for row in cases for case in row for form in case]
        self._codes = code_table(forms).reshape(rows, width, 3, -1)
        self._lengths = np.array([[len(spelling) for spelling in options] for options in padded])
        self._is_one_letter = np.array([len(unit) == 1 for unit in rules.units])
        self._likeliest_typed = np.where(self._lengths > 0, rules.styles[DEFAULT_STYLE], -1).argmax(axis=1)

    @classmethod
    def for_tagger(cls, rules: Rules, habits: bool) -> "Sampler":
        """With habits, labels are in lower case. Without, they cover only the default style."""
        return cls(rules, keep_case=not habits, habits=habits)

    def style(self, name: str) -> np.ndarray:
        if name not in self.rules.styles:
            raise LexloomError(unknown("style", name, self.rules.styles))
        return self.rules.styles[name][None]

    def writers(self, count: int, random: np.random.Generator) -> np.ndarray:
        """Spelling probabilities for some writers. A tidy one follows a style; the rest have favourites and quirks."""
        rules = self.rules
        styles = np.array([rules.styles[name] for name in rules.trained_styles])
        tidy = styles[random.choice(len(styles), count, p=rules.style_shares)]
        mean = tidy + rules.rare / (1 - TIDY_SHARE)
        steadiness = np.exp(random.uniform(0, 3, (count, 1, 1)))
        own = random.gamma(steadiness * mean) + 1e-9 * mean
        return np.where(random.random((count, 1, 1)) < TIDY_SHARE, tidy, own / own.sum(axis=2, keepdims=True))

    def joins(self, writer_of: np.ndarray, random: np.random.Generator) -> np.ndarray:
        """Where a joinable space would be left out: only some writers do it."""
        is_joiner = random.random(writer_of.max(initial=0) + 1) < JOINING_SHARE
        return is_joiner[writer_of] & (random.random(len(writer_of)) < JOIN_RATE)

    def spell(
        self,
        ids: np.ndarray,
        weights: np.ndarray,
        random: np.random.Generator,
        writer_of: np.ndarray | None = None,
        joins: np.ndarray | None = None,
    ) -> Spelled:
        """`weights` is [writers, rows, spellings], and `writer_of` says who types each id."""
        places = np.flatnonzero(ids >= FIRST_RULE)
        index = ids[places] - FIRST_RULE
        rows, cases = np.divmod(index, 3)
        chance, case_chance = random.random((len(places), 2)).T
        bounds = weights.cumsum(axis=2)[0 if writer_of is None else writer_of[places], rows]
        choices = (chance[:, None] * bounds[:, -1:] >= bounds).sum(axis=1)

        # An untyped letter joins the label of the typed letter just before it, so there must be one.
        is_untyped = self._lengths[rows, choices] == 0
        can_lean = (np.diff(places, prepend=-2) == 1) & ~np.roll(is_untyped, 1)
        choices = np.where(is_untyped & ~can_lean, self._likeliest_typed[rows], choices)
        tails = np.roll(np.where(is_untyped & can_lean, index, -1), -1)
        # A capital is typed `Sh` or `SH` equally often, as in the 2016 table.
        cases = np.where((cases == TITLE) & self._is_one_letter[rows] & (case_chance < 0.5), UPPER, cases)

        is_joinable = ids == JOINABLE_SPACE
        lengths = np.ones(len(ids), np.int64) if joins is None else 1 - (is_joinable & joins)
        lengths[places] = self._lengths[rows, choices]
        codes = np.zeros((len(ids), self._codes.shape[3]), np.int32)
        codes[:, 0] = np.where(is_joinable, ord(" "), ids)
        codes[places] = self._codes[rows, choices, cases]
        labels = np.full(codes.shape, CONTINUE)
        labels[:, 0] = COPY
        labels[places, 0] = self._labels[index, tails]
        is_typed = np.arange(codes.shape[1]) < lengths[:, None]
        return Spelled(codes[is_typed], labels[is_typed], np.repeat(np.arange(len(ids)), lengths))

    def native(self, spelled: Spelled) -> list[str]:
        """What each Latin character stands for."""
        pairs = zip(from_codes(spelled.codes), spelled.labels.tolist(), strict=True)
        return [typed if label == COPY else self.label_names[label] for typed, label in pairs]

    def romanize(self, text: str, style: str, random: np.random.Generator) -> str:
        return from_codes(self.spell(self.rules.encode(text), self.style(style), random).codes)
