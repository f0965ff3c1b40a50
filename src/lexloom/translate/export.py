"""A checkpoint as a CTranslate2 model."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ctranslate2.specs import TransformerSpec
from safetensors.torch import load_file

from lexloom.translate.network import NORM_EPSILON, Transformer


def load_network(checkpoint: Path, settings: Mapping[str, Any], vocabularies: Mapping[str, list[str]]) -> Transformer:
    sizes = [len(vocabularies[name]) for name in ("piece", *settings["factors"])]
    network = Transformer({**settings, "dropout": 0, "inner_dropout": 0}, sizes, len(vocabularies["target"]))
    network.load_state_dict(load_file(checkpoint))
    return network.requires_grad_(False)


def export(checkpoint: Path, settings: Mapping[str, Any], vocabularies: Mapping[str, list[str]], folder: Path) -> None:
    network: Any = load_network(checkpoint, settings, vocabularies)
    sources = ["piece", *settings["factors"]]
    layers = settings["encoder_layers"], settings["decoder_layers"]
    spec = TransformerSpec.from_config(layers, settings["heads"], pre_norm=True, num_source_embeddings=len(sources))
    spec.config.layer_norm_epsilon = NORM_EPSILON
    for table, embedding, name in zip(spec.encoder.embeddings, network.source_embeddings, sources, strict=True):
        table.weight = embedding.weight.numpy()
        spec.register_source_vocabulary(vocabularies[name])
    spec.register_target_vocabulary(vocabularies["target"])
    spec.decoder.embeddings.weight = network.target_embedding.weight.numpy()
    spec.decoder.projection.weight = network.output_weight.numpy()
    spec.decoder.projection.bias = network.output_bias.numpy()

    for stack, trained, norm in (
        (spec.encoder, network.encoder, network.encoder_norm),
        (spec.decoder, network.decoder, network.decoder_norm),
    ):
        stack.position_encodings.encodings = network.positions.numpy()  # CTranslate2's own table differs.
        _set_norm(stack.layer_norm, norm)
        for slot, layer in zip(stack.layer, trained, strict=True):
            _set_attention(slot.self_attention, layer.attention)
            if layer.cross:
                _set_attention(slot.attention, layer.cross)
            _set_norm(slot.ffn.layer_norm, layer.feed_forward.norm)
            _set_linear(slot.ffn.linear_0, layer.feed_forward.expand)
            _set_linear(slot.ffn.linear_1, layer.feed_forward.reduce)
    spec.validate()
    spec.optimize()
    folder.mkdir(parents=True, exist_ok=True)
    spec.save(str(folder))


def _set_attention(slot: Any, attention: Any) -> None:
    _set_norm(slot.layer_norm, attention.norm)
    for linear_slot, linear in zip(slot.linear, [*attention.inputs, attention.merge], strict=True):
        _set_linear(linear_slot, linear)


def _set_linear(slot: Any, linear: Any) -> None:
    slot.weight, slot.bias = linear.weight.numpy(), linear.bias.numpy()


def _set_norm(slot: Any, norm: Any) -> None:
    slot.gamma, slot.beta = norm.weight.numpy(), norm.bias.numpy()
