"""The sweep stage of transliteration: the checkpoint with the lowest validation CER becomes the model."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lexloom.corpus.records import read_records
from lexloom.files import read_json, write_text
from lexloom.model_folder import write_manifest
from lexloom.scoring.edits import edit_scores, line_counts
from lexloom.translit.candidates import DEFAULT_WEIGHTS
from lexloom.translit.combined import CombinedDecoder
from lexloom.translit.likeliest import likeliest_letters
from lexloom.translit.rules import Rules
from lexloom.translit.transliterator import Transliterator
from lexloom.translit.windows import read_ids


def sweep_tagger(
    checkpoints: Path | None,
    aligned: Path,
    lexicon: Path | None,
    valid: Path,
    decoding: Mapping[str, Any],
    language: str,
    model: Path,
    table: Path,
    threads: int = 1,
) -> None:
    """With no checkpoints, the model is the likeliest letter for each spelling."""
    model.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(aligned / "rules.json", model / "rules.json")
    rules, counts = Rules(read_json(aligned / "rules.json")), read_json(aligned / "counts.json")
    if not checkpoints:
        write_text(table, "step\tcer\tchosen\n")
        write_manifest(
            model,
            "translit",
            {"language": language, "decoder": "likeliest", "letters": likeliest_letters(rules, counts)},
        )
        return

    # These import torch, which the `rules` system can do without.
    import torch

    from lexloom.training.sweep import choose_checkpoint
    from lexloom.translit.export import export
    from lexloom.translit.tune import fit_weights

    torch.set_num_threads(threads)
    training = read_json(checkpoints / "training.json")
    settings, network = training["settings"], training["network"]
    description = {"language": language, "characters": network["characters"], "labels": network["labels"]}
    description |= {"decoder": "windows", "window": settings["window"], "habits": settings["habits"]}
    records = list(read_records(valid))

    # The tagger is scored alone: beside the lexicon, the checkpoints would differ by little more than noise.
    def cer(checkpoint: Path) -> float:
        export(checkpoint, settings, model / "tagger.onnx")
        outputs = Transliterator(model, description).transliterate([record[1] for record in records])
        counted = [line_counts(output, record[2:]) for output, record in zip(outputs, records, strict=True)]
        return edit_scores(counted)["cer"]

    export(choose_checkpoint(checkpoints, cer, "cer", False, table), settings, model / "tagger.onnx")
    if lexicon:
        for path in lexicon.glob("*.npz"):
            shutil.copyfile(path, model / path.name)
        description |= {"decoder": "combined", "row_counts": counts["rows"], "weights": DEFAULT_WEIGHTS}
        description["decoding"] = {key: decoding[key] for key in ("context", "doubt")}
        decoder, foreign = CombinedDecoder(model, description, rules), read_ids(aligned / "foreign.ids")
        description["weights"] = fit_weights(decoder, [record[2] for record in records], rules, foreign)
    write_manifest(model, "translit", description)
