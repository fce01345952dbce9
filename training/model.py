"""The network in PyTorch: a pretrained encoder, a span head and the relation heads."""

from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from paperatlas.extractors.features import FIGURE, MAX_WIDTH, PAIR_FEATURES, SHAPES, SLOTS
from paperatlas.records import ENTITY_TYPES, RESULT_KINDS, ROLES

_HIDDEN = 256

#: How much a token's shape counts beside its own embedding, in training and in the export alike.
SHAPE_WEIGHT = 0.2


def pick(states: Tensor, places: Tensor) -> Tensor:
    """[batch, place, state] from [batch, position, state]."""
    return states.gather(1, places[:, :, None].expand(-1, -1, states.shape[2]))


def word_states(states: Tensor, batch: dict[str, Tensor]) -> Tensor:
    """Each word's state, as `Network.encode` gives it."""
    return torch.cat([pick(states, batch["first"]), pick(states, batch["last"])], 2)


def narrow(layer: nn.Module, attention: Tensor, units: Tensor) -> None:
    """Keep only these channels of a BERT layer's attention, whole heads of them, and these feed-forward units."""
    heads = layer.attention.self
    for feeders, fed, kept in (
        ((heads.query, heads.key, heads.value), layer.attention.output.dense, attention),
        ((layer.intermediate.dense,), layer.output.dense, units),
    ):
        for linear in feeders:
            linear.weight, linear.bias = nn.Parameter(linear.weight[kept]), nn.Parameter(linear.bias[kept])
        fed.weight = nn.Parameter(fed.weight[:, kept])
    heads.all_head_size, heads.num_attention_heads = len(attention), len(attention) // heads.attention_head_size


class SpanHead(nn.Module):
    """Classifies each span from its first word, its last word, the sum of its words and its width."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.project = nn.Linear(2 * size, 3 * _HIDDEN)
        self.width = nn.Parameter(torch.zeros(MAX_WIDTH, _HIDDEN))
        self.out = nn.Linear(_HIDDEN, 1 + len(ENTITY_TYPES))
        nn.init.constant_(self.out.bias[:1], 7)  # nearly every span is no mention

    def forward(self, words: Tensor) -> Tensor:
        first, last, inside = self.project(words).float().split(_HIDDEN, dim=2)
        running = (inside / 2).cumsum(1)
        first, last = first - running + inside / 2, last + running
        count = words.shape[1]
        last = torch.cat([last, last[:, -1:].expand(-1, MAX_WIDTH, -1)], 1)
        ends = torch.arange(count, device=words.device)[:, None] + torch.arange(MAX_WIDTH, device=words.device)
        return self.out(torch.relu(first[:, :, None] + last[:, ends] + self.width))


class RelationHeads(nn.Module):
    """Scores each item, and each pair of an item and a mention. The outputs are those of `Scores`."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.item = nn.Linear(3 * size, 2 * _HIDDEN)
        self.kind = nn.Embedding(FIGURE + 1, 2 * _HIDDEN)
        nn.init.normal_(self.kind.weight, std=0.2)
        self.sizes = [len(ROLES) + 1, 1 + len(RESULT_KINDS), 3]
        self.single = nn.Linear(2 * _HIDDEN, sum(self.sizes))
        self.sides = nn.Linear(2 * _HIDDEN, 4 * _HIDDEN)
        self.features = nn.Linear(PAIR_FEATURES, _HIDDEN)
        self.pair = nn.Linear(_HIDDEN, SLOTS.stop)
        nn.init.constant_(self.single.bias[: self.sizes[0]], -3)
        nn.init.constant_(self.pair.bias, -5)

    def forward(self, words: Tensor, items: Tensor, features: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        starts, ends = words.chunk(2, dim=2)
        first, last = items[:, :, 0], items[:, :, 1]
        position = torch.arange(words.shape[1], device=words.device)
        within = ((position >= first[:, :, None]) & (position <= last[:, :, None])).to(words.dtype)
        mean = (within / within.sum(2, keepdim=True)) @ starts
        item = self.item(torch.cat([pick(starts, first), pick(ends, last), mean], 2)) + self.kind(items[:, :, 2])
        item = nn.functional.gelu(item)
        roles, kinds, empty = self.single(item).split(self.sizes, dim=2)
        head, head_gate, tail, tail_gate = self.sides(item).split(_HIDDEN, dim=2)
        mentions = features.shape[2]
        active = (features[..., None] == torch.arange(PAIR_FEATURES, device=words.device)).to(words.dtype).sum(3)
        product = head_gate[:, :, None] * tail_gate[:, None, :mentions]
        pairs = head[:, :, None] + tail[:, None, :mentions] + product + self.features(active)
        return roles, kinds, empty, self.pair(torch.relu(pairs))


class Extractor(nn.Module):
    def __init__(self, base: str) -> None:
        super().__init__()
        self.base = base
        self.encoder = AutoModel.from_pretrained(base, dtype=torch.float32)
        self.tokenizer: Tokenizer = AutoTokenizer.from_pretrained(base).backend_tokenizer
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        size = self.encoder.config.hidden_size
        self.shapes = nn.Embedding(SHAPES, size)
        nn.init.zeros_(self.shapes.weight)
        self.dropout = nn.Dropout(0.1)
        self.spans = SpanHead(size)
        self.relations = RelationHeads(size)

    def words(self, batch: dict[str, Tensor]) -> Tensor:
        embedded = self.encoder.get_input_embeddings()(batch["ids"]) + SHAPE_WEIGHT * self.shapes(batch["shapes"])
        states = self.dropout(self.encoder(inputs_embeds=embedded, attention_mask=batch["mask"]).last_hidden_state)
        return word_states(states, batch)

    def save(self, path: Path) -> None:
        partial = path.with_suffix(".partial")
        torch.save({"base": self.base, "state": {k: v.half() for k, v in self.state_dict().items()}}, partial)
        partial.replace(path)

    @classmethod
    def load(cls, path: Path) -> "Extractor":
        saved = torch.load(path, map_location="cpu")
        model = cls(saved["base"])
        model.take(saved["state"])
        return model.eval()

    def take(self, state: dict[str, Tensor]) -> None:
        """Load these weights, which may be those of a pruned encoder."""
        if self.encoder.config.model_type == "bert":
            for i, layer in enumerate(self.encoder.encoder.layer):
                parts = ("attention.self.query", "intermediate.dense")
                narrow(layer, *(torch.arange(len(state[f"encoder.encoder.layer.{i}.{part}.bias"])) for part in parts))
        self.load_state_dict(state)
