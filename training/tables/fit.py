"""Train the table network, and write it as ONNX."""

import random
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from torch.nn import functional

from paperatlas.extractors.tables.terms import Probabilities
from training.tables.examples import IGNORED, Example
from training.tables.hiding import with_less_known
from training.tables.model import TableNetwork

BATCH, RATE, WEIGHT_DECAY = 8, 2e-3, 0.05
#: The few larger tables would take most of the time.
_MOST_WORDS, _MOST_NODES = 450, 600
_LOSS_WEIGHTS = {"kinds": 1.0, "starts": 1.0, "own": 1.0, "nodes": 0.5, "places": 0.2}


def _is_small(example: Example) -> bool:
    return len(example.inputs["states"]) <= _MOST_WORDS and len(example.inputs["node_features"]) <= _MOST_NODES


def _tensors(example: Example) -> dict[str, Tensor]:
    inputs = {name: torch.from_numpy(array) for name, array in example.inputs.items()}
    return {**inputs, "states": inputs["states"].float()}


def _loss(network: TableNetwork, example: Example) -> Tensor:
    inputs = with_less_known(_tensors(example))
    loss = torch.zeros(())
    for name, logits in zip(_LOSS_WEIGHTS, network(**inputs), strict=True):
        answers = torch.from_numpy(example.answers[name])
        logits, answers = logits[answers != IGNORED], answers[answers != IGNORED]
        if not len(answers):
            continue
        if logits.dim() == 1:
            losses = functional.binary_cross_entropy_with_logits(logits, answers.float(), reduction="none")
        else:
            losses = functional.cross_entropy(logits, answers, reduction="none", label_smoothing=0.02)
        # Large tables count more than small ones, but not in proportion.
        loss = loss + losses.sum() / len(losses) ** 0.5 * _LOSS_WEIGHTS[name]
    return loss


def fit(tables: list[list[Example]], epochs: int, seed: int) -> TableNetwork:
    """Each table comes in several forms, of which an epoch shows one."""
    random.seed(seed)
    torch.set_flush_denormal(True)
    tables = [forms for forms in tables if _is_small(forms[0])]
    torch.manual_seed(seed)
    first = tables[0][0].inputs
    network = TableNetwork(
        *(first[name].shape[1] for name in ("states", "spellings", "word_features", "node_features"))
    )
    optimizer = torch.optim.AdamW(network.parameters(), RATE, weight_decay=WEIGHT_DECAY, fused=True)
    steps = epochs * -(-len(tables) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, RATE, total_steps=steps, pct_start=0.1, anneal_strategy="linear"
    )
    for epoch in range(epochs):
        order = [random.choice(forms) for forms in random.sample(tables, len(tables))]
        total = 0.0
        for start in range(0, len(order), BATCH):
            for example in order[start : start + BATCH]:
                loss = _loss(network, example)
                if loss.requires_grad:
                    loss.backward()
                total += loss.item()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        print(f"epoch {epoch + 1}: loss {total / len(order):.2f}", flush=True)
    return network.eval()


class _Probabilities(nn.Module):
    """The mean of several networks' answers."""

    def __init__(self, networks: list[TableNetwork]) -> None:
        super().__init__()
        self.networks = nn.ModuleList(networks)

    def forward(self, *inputs: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        answers = zip(*(network(*inputs) for network in self.networks), strict=True)
        kinds, starts, own, nodes, _ = (torch.stack(logits).mean(0) for logits in answers)
        return kinds.softmax(1), starts.sigmoid(), own.sigmoid(), nodes.softmax(1)


def export(networks: list[TableNetwork], example: Example, path: Path) -> None:
    inputs = _tensors(example)
    axes = {
        name: {0: "words"} for name in ("states", "spellings", "cues", "cue_weights", "word_features", "word_nodes")
    }
    axes |= {"node_features": {0: "nodes"}, "rows": {0: "rows", 1: "nodes"}, "columns": {0: "columns", 1: "nodes"}}
    torch.onnx.export(
        _Probabilities(networks).eval(),
        tuple(inputs.values()),
        str(path),
        input_names=list(inputs),
        output_names=[f"{name}_chances" for name in Probabilities._fields],
        dynamic_axes=axes,
        opset_version=17,
        dynamo=False,
    )
    # Seven-bit weights cannot overflow the int8 products of x86 processors that lack VNNI.
    quantize_dynamic(
        path,
        path,
        op_types_to_quantize=["MatMul", "Gather"],
        per_channel=True,
        reduce_range=True,
        weight_type=QuantType.QInt8,
    )
