"""What a trained tagger relies on: its neighbours, and its shortcut."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch

from lexloom.translit.alphabet import PAD, PLACEHOLDER, Alphabet
from lexloom.translit.export import load_network
from lexloom.translit.rules import DEFAULT_STYLE, Rules, from_codes
from lexloom.translit.sampler import CONTINUE, COPY, Sampler

REACH = 8
_WINDOWS, _DECISIONS_PER_LETTER = 120, 20


@dataclass
class Decision:
    """One ambiguous spelling in its window, and how much hiding each other character lowers its right label."""

    window: str
    span: range
    letter: str
    probability: float
    drops: np.ndarray


class Inspection:
    def __init__(self, checkpoint: Path, training: Mapping[str, Any], rules: Rules, lines: Sequence[str]) -> None:
        settings = training["settings"]
        self.width = settings["width"]
        self.network = load_network(checkpoint, settings)
        sampler, random = Sampler.for_tagger(rules, settings["habits"]), np.random.default_rng(0)
        alphabet, size = Alphabet(training["network"]["characters"], rules), settings["window"]
        self.names, self.windows = sampler.label_names, []
        self.ids = torch.full((len(lines[:_WINDOWS]), size), PAD)
        self.labels = torch.full(self.ids.shape, -1)
        for row, line in enumerate(lines[:_WINDOWS]):
            spelled = sampler.spell(rules.encode(line[: 2 * size]), sampler.style(DEFAULT_STYLE), random)
            typed = from_codes(spelled.codes)
            typed = typed if len(typed) < size else typed[:size].rsplit(" ", 1)[0]
            self.windows.append(typed)
            self.ids[row, : len(typed)] = torch.from_numpy(alphabet.ids(spelled.codes[: len(typed)]))
            self.labels[row, : len(typed)] = torch.from_numpy(spelled.labels[: len(typed)])

    def accuracies(self) -> dict[str, float]:
        """The percentage of right labels with the whole output layer, and with either of its two inputs zeroed."""
        output, width = self.network.output, self.width
        parts = {"Whole network": slice(0, 0)}
        if self.network.shortcut:
            parts |= {"Without the shortcut": slice(width, None), "The shortcut alone": slice(0, width)}
        whole, found = output.weight.clone(), {}
        for name, zeroed in parts.items():
            output.weight[:, zeroed] = 0
            found[name] = (
                100 * (self.network(self.ids).argmax(2) == self.labels)[self.labels >= 0].float().mean().item()
            )
            output.weight.copy_(whole)
        return found

    def decisions(self, spellings: int = 4) -> dict[str, list[Decision]]:
        """For the spellings that most often stand for another letter than their usual one."""
        places = defaultdict(list)
        for row, window in enumerate(self.windows):
            labels = self.labels[row].tolist()
            starts = [place for place in range(len(window)) if labels[place] != CONTINUE]
            for start, end in pairwise([*starts, len(window)]):
                if labels[start] != COPY:
                    places[window[start:end]].append((row, range(start, end), labels[start]))

        def surprises(spelling: str) -> int:
            return len(places[spelling]) - max(Counter(label for *_, label in places[spelling]).values())

        ambiguous = sorted(filter(surprises, places), key=surprises, reverse=True)[:spellings]
        return {c: [self._decision(*found) for found in places[c][:_DECISIONS_PER_LETTER]] for c in ambiguous}

    def _decision(self, row: int, span: range, label: int) -> Decision:
        window, place = self.windows[row], span.start
        near = [
            other for other in range(max(0, place - REACH), min(len(window), place + REACH + 1)) if other not in span
        ]
        variants = self.ids[row].repeat(len(near) + 1, 1)
        variants[range(1, len(near) + 1), near] = PLACEHOLDER
        chances = self.network(variants)[:, place, label].exp().numpy()
        drops = np.zeros(len(window))
        drops[near] = chances[0] - chances[1:]
        return Decision(window, span, self.names[label], float(chances[0]), drops)
