"""BERT for one unpadded excerpt, in the plain operators that ONNX Runtime knows how to fuse."""

from collections.abc import Iterable

from torch import Tensor, nn

from training.model import SHAPE_WEIGHT, Extractor


def embedded(model: Extractor, ids: Tensor, shapes: Tensor) -> Tensor:
    tables = model.encoder.embeddings
    states = tables.word_embeddings(ids) + SHAPE_WEIGHT * model.shapes(shapes)
    states = states + tables.position_embeddings.weight[: ids.shape[1]] + tables.token_type_embeddings.weight[0]
    return tables.LayerNorm(states)


def through(layers: Iterable[nn.Module], states: Tensor) -> Tensor:
    for layer in layers:
        attention = layer.attention.self
        shape = (1, -1, attention.num_attention_heads, attention.attention_head_size)
        parts = (attention.query, attention.key, attention.value)
        query, key, value = (part(states).view(shape).transpose(1, 2) for part in parts)
        weights = ((query * attention.attention_head_size**-0.5) @ key.transpose(2, 3)).softmax(3)
        context = (weights @ value).transpose(1, 2).reshape(1, -1, attention.all_head_size)
        states = layer.attention.output(context, states)
        states = layer.output(layer.intermediate(states), states)
    return states
