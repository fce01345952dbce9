"""Hide a part of what the network is shown in training, so that it learns from a table's form as well as its names."""

import random

import torch
from torch import Tensor

from paperatlas.extractors.tables.inputs import HASHES
from paperatlas.extractors.tables.lexicon import LEXICON_KINDS

#: How often a table comes without what its paper says of its words, as when it comes with little text.
_WITHOUT_TEXT = 0.15
#: How often a cell's words are made to look new, and how often those of a whole row or column.
_NEW_CELL, _NEW_LINE = 0.15, 0.12
#: How often such a cell also loses the encoder's reading of it.
_UNREAD = 0.5
_LEXICON_FEATURES = len(LEXICON_KINDS) + 2
_FIRST_USAGE_FEATURE = _LEXICON_FEATURES + 9
_SHAPE = 2


def with_less_known(inputs: dict[str, Tensor]) -> dict[str, Tensor]:
    features, cue_weights = inputs["word_features"].clone(), inputs["cue_weights"]
    if random.random() < _WITHOUT_TEXT:
        features[:, _FIRST_USAGE_FEATURE:] = 0
        cue_weights = torch.zeros_like(cue_weights)
    lines = torch.cat([inputs["rows"], inputs["columns"]])
    new_nodes = (torch.rand(lines.shape[1]) < _NEW_CELL) | lines[torch.rand(len(lines)) < _NEW_LINE].any(0)
    new = new_nodes[inputs["word_nodes"]]
    features[new, :_LEXICON_FEATURES] = 0
    # A new word falls on some other word's hash, but keeps its shape.
    spellings = torch.where(
        new[:, None], (inputs["spellings"] + random.randrange(HASHES)) % HASHES, inputs["spellings"]
    )
    spellings[:, _SHAPE] = inputs["spellings"][:, _SHAPE]
    states = inputs["states"] * ~new[:, None] if random.random() < _UNREAD else inputs["states"]
    return {**inputs, "states": states, "spellings": spellings, "cue_weights": cue_weights, "word_features": features}
