"""A checkpoint as an ONNX model."""

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file

from lexloom.translit.network import Tagger


def load_network(checkpoint: Path, settings: Mapping[str, Any]) -> Tagger:
    weights = load_file(checkpoint)
    network = Tagger(weights["features"], len(weights["output.bias"]), settings)
    network.load_state_dict(weights)
    return network.eval().requires_grad_(False)


def export(checkpoint: Path, settings: Mapping[str, Any], path: Path) -> None:
    axes = {0: "windows", 1: "characters"}
    with warnings.catch_warnings(action="ignore"):
        # The newer exporter would fix the length.
        torch.onnx.export(
            load_network(checkpoint, settings),
            (torch.zeros(1, 8, dtype=torch.int64),),
            path,
            input_names=["ids"],
            output_names=["scores"],
            dynamic_axes={"ids": axes, "scores": axes},
            dynamo=False,
        )
