"""Training speed of the paper's `subtoken` model, ours and peers' in turn: `training_speed.py [eole] [opennmt-tf]`.

All get the same pieces and vocabularies, batches of 64 pairs of like length, and the faster precision of the device.
Speed is source and target tokens without padding, over steps 11 to 30. With `--gpu`, ours and eole run on the first
GPU, and the steps are 201 to 600.
"""

import os
import re
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
import yaml
from measure import LEXLOOM, WORK, peer_python, timed

from lexloom.config.plan import Plan
from lexloom.files import read_json, write_text
from lexloom.training.devices import claim_device, has_fast_bfloat16
from lexloom.training.loop import Stepper
from lexloom.translate.train import TranslationLesson

CONFIG = Path("benchmarks/ru-vi.yaml")
TASK = Plan(yaml.safe_load(CONFIG.read_text())).of()[0]
SEGMENTS, FOLDER = TASK.folder / "subtoken/segments", WORK.resolve() / "training"
ON_GPU = "--gpu" in sys.argv
DEVICE, WARM, STEPS = ("cuda", 200, 600) if ON_GPU else ("cpu", 10, 30)
Trainer = tuple[list[object], Callable[[str], float]]
"""A command, and how to read its speed from what it printed."""


def train_ours(threads: int) -> None:
    settings = TASK.settings("subtoken", "train")
    with claim_device(DEVICE, threads) as device:
        stepper = Stepper(TranslationLesson(SEGMENTS, settings, device), settings, device)
        for step in range(1, WARM + 1):
            stepper.take(step)[0].item()
        started = time.perf_counter()
        losses, tokens = zip(*map(stepper.take, range(WARM + 1, STEPS + 1)), strict=True)
        losses[-1].item()  # Waits for a GPU.
    print(sum(tokens) / (time.perf_counter() - started))


def write_text_files() -> None:
    vocabularies, lengths = read_json(SEGMENTS / "vocabularies.json"), np.load(SEGMENTS / "lengths.npy")
    for side, (name, column) in enumerate((("source", "piece"), ("target", "target"))):
        ids = np.load(SEGMENTS / f"{name}.npy").reshape(lengths[:, side].sum(), -1)[:, 0]
        lines = np.split(np.array(vocabularies[column])[ids], lengths[:, side].cumsum()[:-1])
        write_text(FOLDER / f"{name}.txt", "".join(" ".join(line) + "\n" for line in lines))
        write_text(FOLDER / f"{name}.counts", "".join(f"{piece}\t1\n" for piece in vocabularies[column][3:]))
        write_text(FOLDER / f"{name}.vocab", "".join(f"{piece}\n" for piece in ["<blank>", *vocabularies[column][1:]]))


def mean_speed(pattern: str) -> Callable[[str], float]:
    return lambda printed: float(
        np.mean([int(source) + int(target) for source, target in re.findall(pattern, printed)[1:]])
    )


def eole(threads: int) -> Trainer:
    python = peer_python("eole", [f"torch=={torch.__version__.split('+')[0]}"], ["eole==0.6.4", "aiohttp"])
    model = {"architecture": "transformer", "layers": 6, "hidden_size": 256, "heads": 8, "transformer_ff": 512}
    training: dict[str, Any] = {
        "compute_dtype": "bf16" if has_fast_bfloat16(torch.device(DEVICE)) else "fp32",
        "self_attn_backend": "pytorch",
        **{"optim": "adam", "learning_rate": 2, "decay_method": "noam", "warmup_steps": 8000, "max_grad_norm": 0},
        **{
            "batch_size": 64,
            "bucket_size": 6400,
            "num_workers": 0,
            "train_steps": STEPS,
            "log_attention_entropy": False,
        },
        **{"dropout": [0.1], "attention_dropout": [0.1], "label_smoothing": 0.1, "model_path": str(FOLDER / "model")},
    }
    if ON_GPU:
        training |= {"world_size": 1, "gpu_ranks": [0], "num_workers": 2}
    config = {
        "data": {"corpus": {"path_src": str(FOLDER / "source.txt"), "path_tgt": str(FOLDER / "target.txt")}},
        **{
            "src_vocab": str(FOLDER / "source.counts"),
            "tgt_vocab": str(FOLDER / "target.counts"),
            "report_every": WARM,
        },
        "model": model | {"embeddings": {"word_vec_size": 256, "position_encoding_type": "SinusoidalInterleaved"}},
        "training": training,
    }
    write_text(FOLDER / "eole.yaml", yaml.safe_dump(config))
    return [python.parent / "eole", "train", "-config", FOLDER / "eole.yaml"], mean_speed(r"(\d+)/ *(\d+) tok/s")


def opennmt_tf(threads: int) -> Trainer:
    python = peer_python("opennmt-tf", ["OpenNMT-tf==2.32.0", "tensorflow-cpu==2.13.*"])
    sizes = "o.inputters.WordEmbedder(256), o.inputters.WordEmbedder(256), 6, 256, 8, 512"
    write_text(FOLDER / "model.py", f"import opennmt as o\nmodel = lambda: o.models.Transformer({sizes})")
    files = {"train_features_file": "source.txt", "train_labels_file": "target.txt"}
    files |= {"source_vocabulary": "source.vocab", "target_vocabulary": "target.vocab"}
    train = {
        "batch_type": "examples",
        "batch_size": 64,
        "effective_batch_size": None,
        "max_step": STEPS,
        "save_summary_steps": WARM,
    }
    config = {"model_dir": str(FOLDER / "model"), "data": {key: str(FOLDER / name) for key, name in files.items()}}
    write_text(FOLDER / "tf.yaml", yaml.safe_dump(config | {"train": train | {"average_last_checkpoints": 0}}))
    command = [
        python.parent / "onmt-main",
        "--model",
        FOLDER / "model.py",
        "--config",
        FOLDER / "tf.yaml",
        "--auto_config",
    ]
    return [*command, "--intra_op_parallelism_threads", threads, "train"], mean_speed(r"(\d+) source, (\d+) target")


def main(peers: list[str]) -> None:
    timed([*LEXLOOM, "run", SEGMENTS, "--quiet", "all", "--configfile", CONFIG])
    write_text_files()
    trainers: dict[str, Callable[[int], Trainer]] = {"eole": eole, "opennmt-tf": opennmt_tf}
    trainers["lexloom"] = lambda threads: ([sys.executable, __file__, "--ours", threads, *sys.argv[1:]], float)
    for threads in [4] if ON_GPU else [1, 2]:
        for name in ["lexloom", *peers]:
            shutil.rmtree(FOLDER / "model", ignore_errors=True)
            command, speed_from = trainers[name](threads)
            with (FOLDER / "log").open("w") as log:
                pinned = ["taskset", "--cpu-list", f"0-{threads - 1}", *command]
                cost = timed(pinned, stdout=log, stderr=log, env=os.environ | {"OMP_NUM_THREADS": str(threads)})
            speed = speed_from((FOLDER / "log").read_text())
            print(f"{name}, {threads} core(s): {speed:,.0f} tokens/s, {cost.megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--ours"]:
        train_ours(int(sys.argv[2]))
    else:
        main([peer for peer in sys.argv[1:] if peer != "--gpu"])
