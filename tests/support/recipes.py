"""Training toy models through the library, without Snakemake."""

from lexloom.config.plan import Plan
from lexloom.corpus.records import write_records
from lexloom.translate.segment import segment
from lexloom.translate.sweep import sweep_transformer
from lexloom.translate.train import train_transformer
from lexloom.translit.align import align
from lexloom.translit.language import load_rules
from lexloom.translit.lexicon import build_statistics
from lexloom.translit.romanize import romanize_sets
from lexloom.translit.sweep import sweep_tagger
from lexloom.translit.train import train_tagger


def stage_settings(branch, system, **changes):
    """A function from a stage to the settings that the workflow would give it."""
    name = "hy" if branch == "translit" else "ru-vi"
    config = {branch: {name: {"train": __file__, "systems": [system]}}, "recipes": {system: changes}}
    return lambda stage: Plan(config).of()[0].settings(system, stage)


def write_sets(folder, train, valid):
    for name, records in (("train", train), ("valid", valid)):
        write_records(folder / f"sets/{name}.tsv", (["", *record] for record in records))
    return folder / "sets"


def make_transliterator(folder, language, train, valid, system="best", **changes):
    settings, rules = stage_settings("translit", system, **changes), load_rules(language)
    sets = write_sets(folder, [[line] for line in train], [[line] for line in valid])
    romanize_sets(sets, rules, 1, folder / "romanized")
    align(sets / "train.tsv", [], [], rules, folder / "aligned")
    lexicon = folder / "lexicon" if settings("sweep")["lexicon"] else None
    if lexicon:
        build_statistics(sets / "train.tsv", [], [], rules, lexicon)
    train_tagger(folder / "aligned", settings("train"), folder / "state", folder / "checkpoints")
    inputs = folder / "checkpoints", folder / "aligned", lexicon, folder / "romanized/valid.tsv"
    sweep_tagger(*inputs, settings("sweep"), language.stem, folder / "model", folder / "sweep.tsv")
    return folder / "model"


def make_translator(folder, train, valid, system, annotations=(), **changes):
    settings, sets = stage_settings("translate", system, **changes), write_sets(folder, train, valid)
    segment(sets, annotations, settings("segment"), folder / "segments")
    train_transformer(folder / "segments", settings("train"), folder / "state", folder / "checkpoints")
    inputs = folder / "checkpoints", folder / "segments", sets / "valid.tsv", settings("sweep")
    sweep_transformer(*inputs, ["ru", "vi"], "natasha", [], folder / "model", folder / "sweep.tsv")
    return folder / "model"
