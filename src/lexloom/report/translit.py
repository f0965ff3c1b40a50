"""Where a transliterator goes wrong."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from rapidfuzz.distance import Levenshtein

from lexloom.corpus.records import read_records
from lexloom.files import read_json
from lexloom.report.blocks import Block, Examples, Line, Paragraph, Table
from lexloom.report.results import TaskResults
from lexloom.translit.rules import DEFAULT_STYLE, Rules, from_codes
from lexloom.translit.sampler import Sampler

_SHOWN_CHARACTERS = 240
_LETTERS = re.compile(r"[^\W\d_]+")


def error_blocks(task: TaskResults) -> Iterator[Block]:
    name = task.main_set
    systems = task.ranked(name)
    rows: list[dict[str, Any]]
    if task.style_sets:
        rows = [
            {"System": s.name}
            | {style.removeprefix("style-"): s.score(style) for style in task.style_sets if style in s.evaluated}
            for s in systems
        ]
        yield Table("styles", f"CER % by style: the text of “{name}”, romanized anew in each.", pd.DataFrame(rows))

    groups = _word_groups(task, systems[0].lines[name])
    groups = {f"{group} ({members.sum():,})": members for group, members in groups.items() if members.any()}
    rates = {s.name: _wrong_words(s.lines[name]) for s in systems}
    frame = pd.DataFrame(
        {s: {group: 100 * wrong[of].mean() for group, of in groups.items()} for s, wrong in rates.items()}
    )
    frame = frame.reset_index(names="Words") if len(systems) <= 4 else frame.T.reset_index(names="System")
    yield Table("errors", f"Wrong words in %, on “{name}”. A word is known if the training text has it.", frame)

    best, lines = systems[0], systems[0].lines[name]
    confusions = Counter(
        (line["references"][0][edit.dest_start : edit.dest_end][:8], line["output"][edit.src_start : edit.src_end][:8])
        for line in lines
        for edit in Levenshtein.opcodes(line["output"], line["references"][0])
        if edit.tag != "equal"
    )
    if not confusions:
        yield Paragraph(f"{best.name} makes no error on “{name}”.")
        return
    rows = [
        {"Wanted": wanted or "nothing", "Got": got or "nothing", "Times": n}
        for (wanted, got), n in confusions.most_common(12)
    ]
    yield Table("confusions", f"The commonest letter confusions of {best.name}.", pd.DataFrame(rows))
    worst = sorted((line for line in lines if line["counts"][0]), key=lambda line: -line["counts"][0])[:5]
    yield Examples(
        f"The worst lines of {best.name}. Wrong letters are struck out, and the wanted ones underlined.",
        list(map(_diff, worst)),
    )


def _wrong_words(lines: list[dict[str, Any]]) -> np.ndarray:
    wrong = []
    for line in lines:
        wanted = line["references"][0].split()
        missed = {edit.dest_pos for edit in Levenshtein.editops(line["output"].split(), wanted) if edit.tag != "delete"}
        wrong += [place in missed for place in range(len(wanted))]
    return np.array(wrong)


def _word_groups(task: TaskResults, lines: list[dict[str, Any]]) -> dict[str, np.ndarray]:
    split = [line["references"][0].split() for line in lines]
    words = [word for line in split for word in line]
    places = np.array([place for line in split for place in range(len(line))])
    is_first, is_last = places == 0, np.roll(places == 0, -1)
    unknown = {part for word in words for part in _LETTERS.findall(word.lower())}
    for record in read_records(task.plan.folder / "filtered/train.tsv"):
        unknown.difference_update(_LETTERS.findall(record[1].lower()))
    is_unknown = np.array([bool(unknown.intersection(_LETTERS.findall(word.lower()))) for word in words])
    is_lower, is_upper = np.array([(word == word.lower(), word.isupper() and len(word) > 2) for word in words]).T
    return {
        "all": np.ones(len(words), bool),
        "known": ~is_unknown,
        "unknown": is_unknown,
        "in lower case": is_lower,
        "capitalized": ~is_lower & ~is_upper,
        "in capitals": is_upper,
        "first in the line": is_first,
        "inside the line": ~is_first & ~is_last,
        "last in the line": is_last,
    }


def _diff(line: dict[str, Any]) -> list[Line]:
    output, wanted = line["output"], line["references"][0]
    pieces: list[tuple[str, str | float]] = []
    for edit in list(Levenshtein.opcodes(output, wanted))[:80]:
        got = output[edit.src_start : edit.src_end]
        if edit.tag == "equal":
            pieces.append((got if len(got) < 70 else f"{got[:30]} … {got[-30:]}", ""))
        else:
            pieces += [
                (got[:_SHOWN_CHARACTERS], "wrong"),
                (wanted[edit.dest_start : edit.dest_end][:_SHOWN_CHARACTERS], "missing"),
            ]
    typed = line["input"]
    return [
        Line.plain("typed", typed[:_SHOWN_CHARACTERS] + "…" * (len(typed) > _SHOWN_CHARACTERS)),
        Line("output", pieces),
    ]


def alignment_blocks(task: TaskResults) -> Iterator[Block]:
    if not task.plan.trained:
        return
    sampler = Sampler(Rules(read_json(task.plan.folder / "aligned/rules.json")))
    texts = [
        line["references"][0][:16].rsplit(" ", 1)[0]
        for line in task.scored_on(task.main_set)[0].lines[task.main_set][:50]
    ]
    drawn = [
        sampler.spell(sampler.rules.encode(text), sampler.style(DEFAULT_STYLE), np.random.default_rng(0))
        for text in texts
    ]
    spelled = max(drawn, key=lambda found: len(found.codes) - len(set(found.origins)))
    rows = [["Typed", *from_codes(spelled.codes)], ["Label", *(label or "·" for label in sampler.native(spelled))]]
    frame = pd.DataFrame(rows, columns=["Place", *map(str, range(1, len(rows[0])))])
    yield Table("alignment", "One aligned example. Each Latin character has one label; · adds no letter.", frame)
