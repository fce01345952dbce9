"""Padded tensors for the network."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer
from torch import Tensor

from paperatlas.extractors.features import FIGURE, pair_features, tokenize
from paperatlas.extractors.segmenting import Excerpt, Ints
from training.examples import Example

Arrays = dict[str, NDArray[Any]]
Batch = dict[str, Tensor]
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# cuDNN plans its attention anew for each shape, and here every batch has a shape of its own.
torch.backends.cuda.enable_cudnn_sdp(False)


def on_device(arrays: Arrays) -> Batch:
    return {name: torch.from_numpy(array).to(DEVICE, non_blocking=True) for name, array in arrays.items()}


def mixed_precision() -> torch.autocast:
    return torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda")


def padded(rows: Sequence[Arrays]) -> Arrays:
    """Stack arrays by name, filling with zeros. No axis is left empty."""
    batch = {}
    for name, sample in rows[0].items():
        shape = np.max([row[name].shape for row in rows], axis=0).clip(1)
        stacked = np.zeros((len(rows), *shape), dtype=sample.dtype)
        for i, row in enumerate(rows):
            stacked[i][tuple(slice(size) for size in row[name].shape)] = row[name]
        batch[name] = stacked
    return batch


def text_inputs(excerpt: Excerpt, tokenizer: Tokenizer) -> Arrays:
    tokens = tokenize(excerpt, tokenizer)
    return {**tokens._asdict(), "mask": np.ones_like(tokens.ids)}


def item_inputs(excerpt: Excerpt, items: Ints) -> Arrays:
    return {"items": items, "features": pair_features(items, excerpt.sentence).astype(np.uint8)}


def training_batch(examples: Sequence[Example], tokenizer: Tokenizer, window: int) -> Arrays:
    """Inputs and targets. The rare example that is longer than the encoder's window is left out."""
    rows = [(text_inputs(example.excerpt, tokenizer), example) for example in examples]
    return padded([{**text, **_targets(example)} for text, example in rows if len(text["ids"]) <= window])


def _targets(example: Example) -> Arrays:
    words, items, entities = len(example.excerpt), len(example.items), len(example.clusters)
    mentions = np.count_nonzero(example.items[:, 2] != FIGURE)
    member = np.zeros((entities, mentions), dtype=np.float32)
    for entity, cluster in enumerate(example.clusters):
        member[entity, cluster] = 1
    kinds = np.zeros((items, example.targets.kinds.shape[1]), dtype=np.float32)
    slots = np.zeros((items, entities + 1, 3), dtype=np.float32)
    kinds[mentions:] = example.targets.kinds
    slots[mentions:] = example.targets.slots * (1 - example.targets.kinds[:, :1, None])
    return {
        **item_inputs(example.excerpt, example.items),
        "words": np.array([words]),
        "spans": example.spans,
        "span_targets": example.span_targets,
        "member": member,
        "weights": example.weights,
        "roles": example.targets.roles,
        "links": example.targets.links,
        "kinds": kinds,
        "slots": slots[:, :-1],
        "empty": slots[:, -1],
    }


def shuffled_batches(examples: Sequence[Example], size: int, rng: random.Random) -> list[list[int]]:
    """One epoch of batches, each of about one length."""
    order = sorted(range(len(examples)), key=lambda i: len(examples[i].excerpt) * rng.uniform(0.85, 1.15))
    batches = [order[i : i + size] for i in range(0, len(order), size)]
    # The longest examples may all be past the window, so the shortest one keeps their batches from being empty.
    batches = [batch if len(examples[batch[0]].excerpt) < 330 else [*batch, order[0]] for batch in batches]
    rng.shuffle(batches)
    return batches
