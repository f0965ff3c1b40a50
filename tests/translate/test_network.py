import ctranslate2
import numpy as np
import pytest
import torch
from safetensors.torch import save_file
from support.pairs import write_random_pairs
from support.recipes import stage_settings
from torch import nn
from torch.nn import functional

from lexloom.translate import batches, kernels
from lexloom.translate.batches import Batch, Pairs
from lexloom.translate.export import export
from lexloom.translate.network import Transformer, embedding_widths
from lexloom.translate.train import TranslationLesson
from lexloom.translate.words import FACTOR_SEPARATOR

SMALL = {
    "width": 32,
    "heads": 4,
    "feed_forward": 48,
    "encoder_layers": 2,
    "decoder_layers": 2,
    "dropout": 0,
    "inner_dropout": 0,
}


@pytest.fixture(params=["sublemma", "best"])
def case(request, tmp_path):
    """Settings, a network with no zero weights, and a batch of unequal sentences."""
    settings = stage_settings("translate", request.param, **SMALL)("train")
    write_random_pairs(tmp_path, settings["factors"], 50, 11, 20, 30)
    columns = 1 + len(settings["factors"])
    torch.manual_seed(0)
    network = Transformer(settings, [20] * columns, 30)
    for weight in network.parameters():
        weight.data += 0.1 * torch.randn_like(weight)
    return settings, network, Pairs(tmp_path, list(range(columns)), 50, 1).packed(np.arange(50))


def sentences(values, layout):
    return values.split((~layout.padding).sum(1).tolist())


def plain_logits(network, source, previous):
    """One sentence through torch's own attention, with no packing, masks for padding or custom gradients."""

    def attend(part, states, memory=None, causal=False):
        query = part.norm(states)
        other = query if memory is None else memory
        weight, bias = (torch.cat([getattr(linear, name) for linear in part.inputs]) for name in ("weight", "bias"))
        mask = nn.Transformer.generate_square_subsequent_mask(len(states)) if causal else None
        arguments = (query, other, other, 32, 4, weight, bias, None, None, False, 0, part.merge.weight, part.merge.bias)
        return states + functional.multi_head_attention_forward(*arguments, attn_mask=mask)[0]

    def feed(part, states):
        return states + part.reduce(part.expand(part.norm(states)).relu())

    states = torch.cat([table.weight[source[:, column]] for column, table in enumerate(network.source_embeddings)], 1)
    states = states * 32**0.5 + network.positions[: len(source)]
    for layer in network.encoder:
        states = feed(layer.feed_forward, attend(layer.attention, states))
    memory = network.encoder_norm(states)
    states = network.target_embedding.weight[previous] * 32**0.5 + network.positions[: len(previous)]
    for layer in network.decoder:
        states = feed(layer.feed_forward, attend(layer.cross, attend(layer.attention, states, causal=True), memory))
    return functional.linear(network.decoder_norm(states), network.output_weight, network.output_bias)


def all_plain_logits(network, batch):
    pairs = zip(
        sentences(batch.source, batch.source_layout), sentences(batch.previous, batch.target_layout), strict=True
    )
    return torch.cat([plain_logits(network, *pair) for pair in pairs])


@pytest.mark.parametrize("padded", [False, True])
@pytest.mark.parametrize(("bfloat16", "tolerance"), [(False, 1e-4), (True, 0.1)])
def test_the_tuned_loss_and_gradients_agree_with_plain_float32(
    case, tmp_path, monkeypatch, padded, bfloat16, tolerance
):
    monkeypatch.setattr(kernels, "_LOGITS_AT_ONCE", 1)  # So that the loss takes more than one chunk.
    _, network, batch = case
    grid = Pairs(tmp_path, list(range(batch.source.shape[1])), 50, 1).grid(np.arange(50))
    with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
        tuned = network.loss(Batch.padded(grid) if padded else batch)
    plain = functional.cross_entropy(all_plain_logits(network, batch), batch.target, label_smoothing=0.1)
    assert tuned.item() == pytest.approx(plain.item(), rel=tolerance / 10)
    for found, wanted in zip(
        *(torch.autograd.grad(loss, list(network.parameters())) for loss in (tuned, plain)), strict=True
    ):
        assert (found.to_dense() - wanted).norm() < tolerance * wanted.norm()


@pytest.mark.parametrize("is_random", [False, True])
def test_a_batch_in_parts_gives_the_whole_batchs_gradients(case, tmp_path, monkeypatch, is_random):
    settings, network, batch = case
    monkeypatch.setattr(batches, "_CELLS_AT_ONCE", 300)
    monkeypatch.setattr(batches, "_PADDING_WORTH_A_PART", 20)
    lesson = TranslationLesson(tmp_path, settings | {"random_batches": is_random}, torch.device("cpu"))
    lesson.network = network
    assert len(lesson.pairs.parts(lesson.pairs.chosen(1))) > 2
    whole, weights = network.loss(batch), list(network.parameters())
    assert lesson.learn(1, None)[0].item() == pytest.approx(whole.item(), rel=1e-5)
    for weight, wanted in zip(weights, torch.autograd.grad(whole, weights), strict=True):
        assert (weight.grad.to_dense() - wanted.to_dense()).norm() < 1e-4 * wanted.to_dense().norm()


def test_the_export_gives_the_networks_log_probabilities(case, tmp_path):
    settings, network, batch = case
    names = ["<unk>", "<s>", "</s>", *map(str, range(3, 30))]
    vocabularies = dict.fromkeys(("piece", *settings["factors"]), names[:20]) | {"target": names}
    save_file(network.state_dict(), tmp_path / "weights")
    export(tmp_path / "weights", settings, vocabularies, tmp_path / "model")
    sources = [
        [FACTOR_SEPARATOR.join(map(str, unit)) for unit in s.tolist()]
        for s in sentences(batch.source, batch.source_layout)
    ]
    targets = [list(map(str, sentence[:-1].tolist())) for sentence in sentences(batch.target, batch.target_layout)]
    scored = ctranslate2.Translator(str(tmp_path / "model"), compute_type="float32").score_batch(sources, targets)
    wanted = all_plain_logits(network, batch).log_softmax(1).gather(1, batch.target[:, None]).flatten()
    assert np.concatenate([result.log_probs for result in scored]) == pytest.approx(wanted.tolist(), abs=1e-3)


def test_layers_that_start_at_zero_pass_their_input_on_and_still_learn(case):
    settings, _, batch = case
    network = Transformer(settings | {"zero_start": True}, [20] * batch.source.shape[1], 30)
    states = network.target_embedding(batch.previous) * 32**0.5 + network.positions[batch.target_layout.positions]
    assert torch.allclose(network(batch), network.decoder_norm(states), atol=1e-5)
    network.loss(batch).backward()
    assert network.decoder[0].cross.merge.weight.grad.any()


def test_factor_widths_are_the_papers():
    assert embedding_widths(["tag", "pos", "morphology", "dependency"], 256) == [179, 11, 22, 22, 22]


def test_dropout_keeps_the_mean_and_differs_each_time():
    torch.manual_seed(0)
    dropout, ones = kernels.Dropout(0.25), torch.ones(300, 300)
    first, second = dropout(ones), dropout(ones)
    assert first.mean().item() == pytest.approx(1, abs=0.01)
    assert ((first == 0) & (second == 0)).float().mean().item() == pytest.approx(0.25**2, abs=0.01)


def test_random_batches_mix_lengths_and_their_parts_do_not(tmp_path):
    write_random_pairs(tmp_path, [], 1920, 100, 20, 30)
    alike, mixed = (Pairs(tmp_path, [0], 64, 1, is_random) for is_random in (False, True))
    longer = mixed.lengths.max(axis=1)
    assert np.ptp(longer[alike.chosen(1)]) < 20
    assert np.ptp(longer[mixed.chosen(1)]) > 60
    parts = mixed.parts(mixed.chosen(1))
    assert list(np.concatenate(parts)) == list(mixed.chosen(1))
    assert sum(len(part) * longer[part].max() for part in parts) < 0.9 * 64 * longer[mixed.chosen(1)].max()


@pytest.mark.parametrize("is_random", [False, True])
def test_each_pass_visits_every_pair_once(case, tmp_path, is_random):
    pairs = Pairs(tmp_path, [0], 8, 1, is_random)
    first, second = (np.concatenate([pairs.chosen(step) for step in range(start, start + 7)]) for start in (1, 8))
    assert sorted(first) == sorted(second) == list(range(50))
    assert list(first) != list(second)
