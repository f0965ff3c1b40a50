"""Language files: reading one, naming its faults by line, and compiling it to a rule table."""

import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import BeforeValidator, Field, ValidationError

from lexloom.config.base import Settings
from lexloom.errors import LexloomError, unknown
from lexloom.files import read_lines
from lexloom.translit.rules import DEFAULT_STYLE, Rules, split_key

FORMAT = 1
MAX_NODES = 200_000
MAX_SPELLING = 8
Place = tuple[str | int, ...]


def _weighted(given: Any) -> Any:
    if isinstance(given, str | list):
        return dict.fromkeys([given] if isinstance(given, str) else map(str, given), 1)
    return given


Spellings = Annotated[dict[str, Annotated[float, Field(gt=0, le=1e9)]], BeforeValidator(_weighted), Field(min_length=1)]
Table = dict[str, Spellings]
Character = Annotated[str, Field(min_length=1, max_length=1)]


class Habits(Settings):
    """What real typing adds to the rules. Only recipes with `habits` use it."""

    spellings: Table = {}
    """Rare spellings. Their weights are added to the probabilities of every style."""
    joined: list[str] = []
    """Short words that are often typed with no space before them."""
    endings: list[str] = []
    """Endings that are put on foreign words."""
    keep: list[str] = []
    """Foreign words and brands that the foreign text may lack."""
    domains: list[str] = []
    """Country domains that make `name.domain` an address."""


class Language(Settings):
    """A language file."""

    format: int = Field(FORMAT, le=FORMAT)
    """The version of this file's format."""
    name: str = ""
    """The language's name, for people."""
    case: Literal["follows", "none"] = "follows"
    """`follows`: a Latin capital stands for a native one. `none`: the script has none, and `T` may differ from `t`."""
    capitals: dict[str, str] = {}
    """Letters whose capital at the start of a word is not Unicode's."""
    all_caps: dict[str, str] = {}
    """Letters whose capital in a word of capitals is not Unicode's."""
    marks: str = ""
    """Signs that stand inside a word without being part of it."""
    signs: dict[Character, Character] = {}
    """Typed punctuation and the language's own sign for it, which a model with a lexicon writes instead."""
    rules: Table = Field(min_length=1)
    """Native letters to weighted spellings. `^x` holds at a word's start, `x$` at its end."""
    styles: dict[str, Table] = {}
    """Named styles, each replacing some rules."""
    unseen_styles: dict[str, Table] = {}
    """Styles that are scored but never trained on."""
    habits: Habits = Habits()
    """See the habits."""

    def compile(self) -> Rules:
        styles = {DEFAULT_STYLE: {}, **self.styles, **self.unseen_styles}
        tables = [self.rules, *styles.values(), self.habits.spellings]
        keys = list(dict.fromkeys(key for table in tables for key in table))

        def rule(table: Table, key: str) -> dict[str, float]:
            return table.get(key) or table.get(split_key(key)[0], {})

        by_style = {name: [rule(self.rules | changes, key) for key in keys] for name, changes in styles.items()}
        rare = [rule(self.habits.spellings, key) for key in keys]
        spellings = [
            list(dict.fromkeys(spelling for rows in (*by_style.values(), rare) for spelling in rows[row]))
            for row in range(len(keys))
        ]

        def laid_out(rows: list[dict[str, float]], is_whole: bool) -> list[list[float]]:
            return [
                [row.get(spelling, 0) / (sum(row.values()) if is_whole else 1) for spelling in options]
                for row, options in zip(rows, spellings, strict=True)
            ]

        return Rules(
            {
                **self.model_dump(include={"name", "case", "capitals", "all_caps", "marks", "signs"}),
                **self.habits.model_dump(exclude={"spellings"}),
                "keys": keys,
                "spellings": spellings,
                "styles": {name: laid_out(rows, True) for name, rows in by_style.items()},
                "unseen": list(self.unseen_styles),
                "rare": laid_out(rare, False),
            }
        )


def load_rules(path: Path) -> Rules:
    return read_language(path)[0].compile()


def read_language(path: Path) -> tuple[Language, list[str]]:
    """The language, and remarks on what only another YAML reader would get wrong. Faults are raised together."""
    reader = _Reader(path)
    try:
        root = yaml.compose("".join(read_lines(path)), yaml.SafeLoader)
        given = reader.value(root, ()) if root else {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise LexloomError(
            f"{path}, line {line}: {error.problem}; indent with spaces, and quote signs like @"
        ) from None
    except (yaml.YAMLError, RecursionError) as error:
        raise LexloomError(f"{path}: {error}") from None
    language = None
    try:
        language = Language.model_validate(given)
        for place, fault in _faults(language):
            reader.fault(place, fault)
    except ValidationError as error:
        for found in error.errors():
            place, message = found["loc"], found["msg"].removeprefix("Value error, ")
            if message.startswith("unknown key"):
                place += (message.split("'")[1],)
            reader.fault(place, f"{'.'.join(map(str, place))}: {message}".removeprefix(": "))
    if reader.faults or not language:
        raise LexloomError("\n".join(f"{path}, line {line}: {fault}" for line, fault in sorted(reader.faults)))
    return language, reader.remarks


class _Reader:
    """Takes every scalar as text, so that `no` and `4` stay spellings, and remembers each one's line."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lines: dict[Place, int] = {(): 1}
        self.faults: list[tuple[int, str]] = []
        self.remarks: list[str] = []

    def fault(self, place: Place, message: str) -> None:
        while place not in self.lines:
            place = place[:-1]
        self.faults.append((self.lines[place], message))

    def value(self, node: yaml.Node, place: Place) -> Any:
        if len(self.lines) > MAX_NODES:
            raise LexloomError(f"{self.path}: more than {MAX_NODES:,} entries")
        if isinstance(node, yaml.SequenceNode):
            self.lines |= {(*place, index): item.start_mark.line + 1 for index, item in enumerate(node.value)}
            return [self.value(item, (*place, index)) for index, item in enumerate(node.value)]
        if not isinstance(node, yaml.MappingNode):
            is_spelling = place[:1] == ("rules",) and (len(place) == 2 or isinstance(place[-1], int))
            return self._text(node) if is_spelling else unicodedata.normalize("NFC", node.value)
        mapping = {}
        for key_node, value_node in node.value:
            key, line = self._text(key_node), key_node.start_mark.line + 1
            if key in mapping:
                self.faults.append((line, f"duplicate key '{key}', first on line {self.lines[(*place, key)]}"))
            self.lines[(*place, key)] = line
            mapping[key] = self.value(value_node, (*place, key))
        return mapping

    def _text(self, node: yaml.Node) -> str:
        line, kind = node.start_mark.line + 1, node.tag.rpartition(":")[2]
        if not isinstance(node, yaml.ScalarNode):
            raise LexloomError(f"{self.path}, line {line}: a key must be plain text")
        if kind == "null" and node.value in ("", "~"):
            self.faults.append((line, 'a spelling is missing; write "" for a letter that is not typed'))
        elif kind != "str":
            self.remarks.append(f'{self.path}, line {line}: YAML reads {node.value} as {kind}; taken as "{node.value}"')
        return unicodedata.normalize("NFC", node.value)


def _faults(language: Language) -> Iterator[tuple[Place, str]]:
    tables: dict[Place, Table] = {("rules",): language.rules, ("habits", "spellings"): language.habits.spellings}
    for group in ("styles", "unseen_styles"):
        tables |= {(group, name): table for name, table in getattr(language, group).items()}
        for name in getattr(language, group):
            if name == DEFAULT_STYLE or not name.replace("-", "_").isidentifier():
                yield (group, name), f"'{name}' cannot name a style"
    for place, table in tables.items():
        for key, spellings in table.items():
            letters = split_key(key)[0]
            if not 0 < len(letters) <= MAX_SPELLING or any(letter.isspace() for letter in letters):
                yield (*place, key), f"'{key}' is not 1 to {MAX_SPELLING} letters"
            elif language.case == "follows" and letters != letters.lower():
                yield (*place, key), f"write '{key}' in lower case; capitals follow from it"
            elif key not in language.rules and letters not in language.rules:
                yield (*place, key), unknown("letter", letters, language.rules)
            for spelling in spellings:
                if len(spelling) > MAX_SPELLING or any(character.isspace() for character in spelling):
                    yield (*place, key, spelling), f"'{spelling}' has a space or is over {MAX_SPELLING} characters"
                elif language.case == "follows" and spelling != spelling.lower():
                    yield (*place, key, spelling), f"'{spelling}' has a capital, which needs `case: none`"
