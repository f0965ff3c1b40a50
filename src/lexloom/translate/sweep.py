"""The sweep stage of translation: the checkpoint with the best validation BLEU becomes the model."""

import os
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from lexloom.corpus.records import read_records
from lexloom.files import read_json
from lexloom.model_folder import write_manifest
from lexloom.scoring.bleu import corpus_bleu
from lexloom.training.state import checkpoints_in
from lexloom.training.sweep import choose_checkpoint
from lexloom.translate.export import export
from lexloom.translate.translator import Translator


def sweep_transformer(
    checkpoints: Path,
    segments: Path,
    valid: Path,
    decoding: Mapping[str, Any],
    languages: Sequence[str],
    annotator: str,
    annotator_models: Sequence[Path],
    model: Path,
    table: Path,
    threads: int = 1,
) -> None:
    settings = read_json(checkpoints / "training.json")["settings"]
    vocabularies = read_json(segments / "vocabularies.json")
    description = {
        "languages": list(languages),
        "annotator": annotator if read_json(segments / "segmenter.json")["annotated"] else None,
        # Where to look for Stanza's models after the project, or the model alone, has moved.
        "annotator_models": [
            way for path in annotator_models for way in (os.path.relpath(path, model), str(path.resolve()))
        ],
        "factors": settings["factors"],
        "decoding": {key: value for key, value in decoding.items() if key != "revision"},
    }
    export(max(checkpoints_in(checkpoints).values()), settings, vocabularies, model / "network")
    shutil.copyfile(segments / "segmenter.json", model / "segmenter.json")
    translator = Translator(model, description, threads)
    pairs = list(read_records(valid))
    prepared = translator.prepare([pair[1] for pair in pairs])

    def bleu(checkpoint: Path) -> float:
        with tempfile.TemporaryDirectory() as scratch:
            export(checkpoint, settings, vocabularies, Path(scratch))
            translator.use_network(Path(scratch))
        return corpus_bleu(list(translator.decode(prepared)), [pair[2] for pair in pairs])

    export(choose_checkpoint(checkpoints, bleu, "bleu", True, table), settings, vocabularies, model / "network")
    write_manifest(model, "translate", description)
