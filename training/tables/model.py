"""The table network. Words attend to each other, and cells pool over their rows and columns."""

import torch
from torch import Tensor, nn

from paperatlas.extractors.tables.inputs import HASHES, LEVELS
from paperatlas.extractors.tables.terms import KINDS, RESULT
from training.tables.examples import PLACES, SLOTS

WIDTH, HEADS, LAYERS = 128, 4, 3
_SPELLING_WIDTH, _CUE_WIDTH = 24, 16
_DROPOUT, _STATE_DROPOUT, _SPELLING_DROPOUT = 0.1, 0.2, 0.25
#: Same node, row, column or spelling; the word before, the word after; the caption.
_RELATIONS = 7


class Levels(nn.Module):
    """The sum of one vector for each feature's level."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.table = nn.Parameter(0.1 * torch.randn(features * LEVELS, WIDTH))

    def forward(self, levels: Tensor) -> Tensor:
        return (levels[:, :, None] == torch.arange(LEVELS)).flatten(1).float() @ self.table


def _mean(members: Tensor, vectors: Tensor) -> Tensor:
    return members @ vectors / members.sum(1, keepdim=True).clamp(min=1)


def _feed_forward(inputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs * WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, WIDTH), nn.Dropout(_DROPOUT))


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(4))
        self.from_words, self.to_words = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.from_rows, self.from_columns = nn.Linear(2 * WIDTH, WIDTH), nn.Linear(2 * WIDTH, WIDTH)
        self.from_table = nn.Linear(3 * WIDTH, WIDTH)
        self.node_step, self.word_step = _feed_forward(1), _feed_forward(3)
        self.projections, self.attended = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.bias = nn.Parameter(1.5 * torch.randn(_RELATIONS, HEADS).abs())
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(
        self, words: Tensor, nodes: Tensor, members: Tensor, lines: list[Tensor], sorts: Tensor, relations: Tensor
    ) -> tuple[Tensor, Tensor]:
        """`members` is [node, word], `lines` are rows and columns as [line, node], and `sorts` is [3, node]."""
        nodes = nodes + self.from_words(_mean(members, self.norms[0](words)))
        normed = self.norms[1](nodes)
        gathered = normed + self.from_table(_mean(sorts, normed).flatten())
        for line, mix in zip(lines, (self.from_rows, self.from_columns), strict=True):
            pooled = torch.cat([_mean(line * sorts[1], normed), _mean(line * sorts[2], normed)], 1)
            gathered = gathered + _mean(line.T, mix(pooled))
        nodes = nodes + self.node_step(gathered)
        words = words + self.dropout(members.T @ self.to_words(self.norms[1](nodes)))
        queries, keys, values = (
            self.projections(self.norms[2](words)).view(-1, 3, HEADS, WIDTH // HEADS).permute(1, 2, 0, 3)
        )
        scores = queries @ keys.transpose(1, 2) * (WIDTH // HEADS) ** -0.5 + (relations @ self.bias).permute(2, 0, 1)
        words = words + self.dropout(self.attended((scores.softmax(2) @ values).transpose(0, 1).flatten(1)))
        normed = self.norms[3](words)
        neighbours = [relations[:, :, 4] @ normed, relations[:, :, 5] @ normed]
        return words + self.word_step(torch.cat([normed, *neighbours], 1)), nodes


class TableNetwork(nn.Module):
    def __init__(self, state_width: int, spellings: int, word_features: int, node_features: int) -> None:
        super().__init__()
        self.states = nn.Sequential(nn.Dropout(_STATE_DROPOUT), nn.Linear(state_width, WIDTH))
        self.spellings = nn.Embedding(HASHES, _SPELLING_WIDTH)
        nn.init.normal_(self.spellings.weight, std=0.05)
        self.from_spellings = nn.Sequential(
            nn.Dropout1d(_SPELLING_DROPOUT), nn.Flatten(), nn.Linear(spellings * _SPELLING_WIDTH, WIDTH)
        )
        self.cues, self.from_cues = nn.Embedding(HASHES, _CUE_WIDTH), nn.Linear(_CUE_WIDTH, WIDTH)
        nn.init.normal_(self.cues.weight, std=0.02)
        self.word_levels, self.node_levels = Levels(word_features), Levels(node_features)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.word_head = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, len(KINDS) + 2))
        self.node_head = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, RESULT + 1))
        # Only training asks where a result's names stand. It teaches that a result has one of each.
        self.place_head = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, len(SLOTS) * len(PLACES)))

    def forward(
        self,
        states: Tensor,
        spellings: Tensor,
        cues: Tensor,
        cue_weights: Tensor,
        word_features: Tensor,
        word_nodes: Tensor,
        node_features: Tensor,
        rows: Tensor,
        columns: Tensor,
    ) -> tuple[Tensor, ...]:
        """The logits of `Probabilities`, and then those of the places."""
        members = (torch.arange(node_features.shape[0])[:, None] == word_nodes).float()
        sort = node_features[:, 0]
        sorts = torch.stack([sort == 0, sort == 1, sort > 1]).float()  # the caption, cells of words, and other cells
        nodes = self.node_levels(node_features)
        words = self.states(states) + self.from_spellings(self.spellings(spellings)) + self.word_levels(word_features)
        words = words + self.from_cues((self.cues(cues) * cue_weights[:, :, None]).sum(1)) + members.T @ nodes
        relations = _relations(members, rows, columns, spellings[:, 0])
        for layer in self.layers:
            words, nodes = layer(words, nodes, members, [rows, columns], sorts, relations)
        of_words = self.word_head(words)
        places = self.place_head(nodes).view(-1, len(PLACES))
        return of_words[:, :-2], of_words[:, -2], of_words[:, -1], self.node_head(nodes), places


def _relations(members: Tensor, rows: Tensor, columns: Tensor, spelling: Tensor) -> Tensor:
    """[word, word, relation]"""
    same_node, same_row, same_column = (
        (line.T @ line).clamp(max=1) for line in (members, rows @ members, columns @ members)
    )
    order = torch.arange(spelling.shape[0])
    step = order[None, :] - order[:, None]
    alike = (spelling[None, :] == spelling[:, None]).float()
    before, after = same_node * (step == -1), same_node * (step == 1)
    return torch.stack([same_node, same_row, same_column, alike, before, after, members[:1].expand_as(alike)], 2)
