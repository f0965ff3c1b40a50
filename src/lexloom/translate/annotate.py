"""The annotate stage: one shard of the training set's source side, as JSON Lines."""

import json
import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from lexloom.corpus.records import read_records
from lexloom.files import replacing
from lexloom.parallel import batched, parallel_map
from lexloom.translate.annotators import load_annotator
from lexloom.translate.words import Word, normalize

log = logging.getLogger(__name__)


def annotate_shard(
    pairs: Path,
    shard: int,
    shards: int,
    annotator: str,
    language: str,
    models: Path | None,
    output: Path,
    device: str,
    threads: int,
) -> None:
    sentences = [normalize(record[1]) for record in read_records(pairs)]
    sentences = sentences[len(sentences) * shard // shards : len(sentences) * (shard + 1) // shards]
    with ExitStack() as stack:
        if annotator == "stanza":
            from lexloom.training.devices import claim_device

            device, workers = str(stack.enter_context(claim_device(device, threads))), 1
        else:
            log.info("device: cpu, which is all that natasha runs on")
            workers = threads
        annotate = load_annotator(annotator, language, models, device=device)
        stream = stack.enter_context(stack.enter_context(replacing(output)).open("w", encoding="utf-8"))

        def as_json(batch: list[str]) -> list[str]:
            annotated = iter(annotate([sentence for sentence in batch if sentence]))
            return [json.dumps(next(annotated) if sentence else [], ensure_ascii=False) + "\n" for sentence in batch]

        done, reported = 0, time.monotonic()
        for lines in parallel_map(as_json, batched(sentences, 1000), workers):
            stream.writelines(lines)
            done += len(lines)
            if time.monotonic() > reported + 10 or done == len(sentences):
                log.info("%d of %d sentences", done, len(sentences))
                reported = time.monotonic()


def read_annotations(shards: Sequence[Path]) -> Iterator[list[Word]]:
    for path in shards:
        with path.open(encoding="utf-8") as stream:
            for line in stream:
                yield [Word(*word) for word in json.loads(line)]
