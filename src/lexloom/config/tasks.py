"""The config file: tasks and their sources."""

import codecs
import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from lexloom.config.base import Settings
from lexloom.files import plain_suffix


def _folder_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w.+=-]{0,99}", name):
        raise ValueError(f"'{name}' names a folder, so use only letters, digits and . _ + = -")
    return name


def _known_encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError as error:
        raise ValueError(str(error)) from None


Name = Annotated[str, AfterValidator(_folder_name)]


class Source(Settings):
    """Where text comes from. A plain string stands for `path`."""

    path: str = Field(min_length=1)
    """A file, a glob, a URL, `wikipedia:NAME[@DATE]` or `opus:NAME[@VERSION]`."""
    target: str | None = None
    """The file or URL whose lines translate those of `path`. `source` may then stand for `path`."""
    encoding: Annotated[str, AfterValidator(_known_encoding)] = "utf-8"
    """How the text is encoded. Dumps declare their own."""
    sha256: str | None = Field(None, pattern="^[0-9a-fA-F]{64}$")
    """The checksum that the download of `path` must have."""
    repeat: int = Field(1, ge=1, le=100)
    """How many times a training source counts."""
    lowercase: bool = False
    """Score this transliteration test set in lower case."""


def _source(given: Any) -> Any:
    if isinstance(given, str):
        return {"path": given}
    if isinstance(given, list) and len(given) == 2:
        return {"path": given[0], "target": given[1]}
    if isinstance(given, dict):
        return {"path" if key == "source" else key: value for key, value in given.items()}
    return given


def _listed(given: Any) -> Any:
    return given if isinstance(given, list) else [given]


def _parallel(given: Any) -> Any:
    """Two files that cannot each hold pairs are the two sides of one corpus."""
    sides = _listed(given)
    one_sided = [
        isinstance(side, str) and not side.startswith("opus:") and plain_suffix(side) not in (".tsv", ".csv", ".zip")
        for side in sides
    ]
    return [sides] if one_sided == [True, True] else sides


def _named(given: Any) -> Any:
    is_one = not isinstance(given, dict) or "path" in given or "source" in given
    return {"test": given} if is_one else given


OneSource = Annotated[Source, BeforeValidator(_source)]
Sources = Annotated[list[OneSource], BeforeValidator(_listed)]


class Split(Settings):
    """How validation and test sets are held out where the task names none."""

    sizes: tuple[Annotated[int, Field(ge=1)], Annotated[int, Field(ge=1)], Annotated[int, Field(ge=1)]] | None = None
    """Draw exactly this many training, validation and test lines at random, and fail on a shortfall."""
    share: float = Field(0.05, gt=0, lt=0.4)
    """Without `sizes`: the share of lines in each held-out set, taken as whole documents."""
    max_lines: int = Field(1500, ge=1)
    """Without `sizes`: the size that a held-out set aims for at most."""
    seed: int = Field(1, ge=0)
    """Seeds the draw."""


class Task(Settings):
    train: Sources = Field(min_length=1)
    """The training sources."""
    valid: OneSource | None = None
    """The set that checkpoints are chosen on. Held out if absent."""
    test: Annotated[dict[Name, OneSource], BeforeValidator(_named)] = {}
    """One test set, or several by name. Held out if absent."""
    systems: Annotated[list[Name], BeforeValidator(_listed)] = Field(["best"], min_length=1)
    """The recipes to train and compare."""
    settings: dict[str, Any] = {}
    """Recipe settings for every system of this task. `recipes` overrides them."""
    split: Split = Split()
    """See the split settings."""

    @model_validator(mode="after")
    def _reserve_names(self) -> "Task":
        if clash := {"train", "valid"} & set(self.test):
            raise ValueError(f"a test set cannot be named '{clash.pop()}'")
        return self

    def sources(self) -> dict[str, Source]:
        """Every source, named by its role: `train.0`, `valid`, `test.NAME`."""
        return {
            **{f"train.{index}": source for index, source in enumerate(self.train)},
            **({"valid": self.valid} if self.valid else {}),
            **{f"test.{name}": source for name, source in self.test.items()},
        }


class TextFilter(Settings):
    """Which lines of native text are kept."""

    native_share: float = Field(0.33, ge=0, le=1)
    """The least share of a line's characters that are letters of the language."""


class TranslitTask(Task):
    """A language whose native script is to be restored."""

    language: str | None = None
    """A language's name or file. The task's name by default."""
    words: Sources = []
    """Word lists, with optional counts, for the lexicon."""
    foreign: Sources = []
    """Text whose words training mixes in unchanged."""
    filter: TextFilter = TextFilter()
    """See the text filter."""

    def sources(self) -> dict[str, Source]:
        extra = {"words": self.words, "foreign": self.foreign}
        return super().sources() | {
            f"{role}.{index}": source for role, listed in extra.items() for index, source in enumerate(listed)
        }


class PairFilter(Settings):
    """Which sentence pairs are kept. Each test applies to both sides."""

    min_tokens: int = Field(1, ge=1)
    """The fewest tokens; punctuation marks count."""
    max_tokens: int = Field(150, ge=1, le=250)
    """The most tokens."""
    max_ratio: float = Field(9, ge=1)
    """The most that one side's token count may be times the other's."""
    final_punctuation: bool = False
    """Keep only sentences that end in a punctuation mark."""
    words_only: bool = False
    """Keep only sentences of word characters and punctuation."""


class Ratings(Settings):
    """People's judgments of translations, for the report."""

    key: str
    """The key that `lexloom rating-sheet` wrote."""
    sheets: Annotated[list[str], BeforeValidator(_listed)] = Field(min_length=1)
    """The filled sheets, one for each rater."""


class TranslateTask(Task):
    """A language pair."""

    train: Annotated[list[OneSource], BeforeValidator(_parallel)] = Field(min_length=1)
    """The training sources: `opus:NAME`, tables, or `[SOURCE_FILE, TARGET_FILE]`."""
    source: str | None = None
    """The source language's code. By default, the task's name up to its first hyphen."""
    target: str | None = None
    """The target language's code. By default, the next part of the task's name."""
    annotator: Literal["stanza", "natasha"] = "stanza"
    """What finds lemmas and factors. natasha knows only Russian."""
    stanza_models: str | None = None
    """A folder of Stanza models to use in place of a download."""
    shards: int = Field(1, ge=1)
    """How many jobs annotate the training set."""
    filter: PairFilter = PairFilter()
    """See the pair filter."""
    ratings: Ratings | None = None
    """See the ratings."""


class Downloads(Settings):
    """Where downloads come from."""

    wikipedia: str = "https://dumps.wikimedia.org"
    """Wikimedia's dump site, or a mirror."""
    opus: str = "https://object.pouta.csc.fi"
    """OPUS's object store, or a mirror."""
    stanza: str | None = None
    """A site with Stanza's `resources_VERSION.json`. Stanza's own by default."""
    max_gigabytes: float = Field(100, gt=0)
    """A larger file is refused."""


class Config(Settings):
    """The top level of a config file."""

    results: str = Field("results", pattern="^[^{}]+$")
    """The output folder."""
    device: Literal["auto", "cuda", "cpu"] = "auto"
    """Where training and Stanza run."""
    note: str = ""
    """A line for the top of the report."""
    translit: dict[Name, TranslitTask] = {}
    """Transliteration tasks by name."""
    translate: dict[Name, TranslateTask] = {}
    """Translation tasks by name."""
    recipes: dict[str, dict[str, Any]] = {}
    """Variants of recipes, and changes to the built-in ones."""
    downloads: Downloads = Downloads()
    """See the download settings."""

    @model_validator(mode="after")
    def _has_work(self) -> "Config":
        if not self.translit and not self.translate:
            raise ValueError("name at least one task, under `translit` or `translate`")
        return self
