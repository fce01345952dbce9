"""Read an exported model back into the float network, so that it can be tuned further and exported again."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from training.model import Extractor

_QUANTIZED = "_quantized"


def restore(folder: Path, base: str) -> Extractor:
    """`base` names the pretrained encoder that the model started from. Only its shape and vocabulary are kept."""
    model = Extractor(base)
    state = model.state_dict()
    encoder, spans, relations = (_Exported(folder / f"{part}.onnx") for part in ("encoder", "spans", "relations"))
    state |= encoder.named("model.", "") | spans.named("0.", "spans.") | relations.named("", "relations.")
    # The export keeps only the first row of this table, as a constant with no name.
    state["encoder.embeddings.token_type_embeddings.weight"][0] = encoder.unnamed_addend()
    for exported, prefix in ((encoder, "encoder.encoder."), (spans, "spans."), (relations, "relations.")):
        state |= zip(_linear_weights(model, prefix), exported.matrices(), strict=True)
    model.take(state)
    return model.eval()


def _linear_weights(model: Extractor, prefix: str) -> Iterable[str]:
    """The names of the linear layers' weights. Our modules declare these layers in the order in which they run."""
    modules = model.named_modules()
    return [f"{name}.weight" for name, module in modules if name.startswith(prefix) and isinstance(module, nn.Linear)]


class _Exported:
    """The weights in one ONNX file, as floats."""

    def __init__(self, path: Path) -> None:
        graph = onnx.load(path).graph
        stored = {tensor.name: to_array(tensor).astype(np.float32) for tensor in graph.initializer}
        self._weights: dict[str, Tensor] = {}
        for name, values in stored.items():
            if name.endswith(_QUANTIZED):
                name = name.removesuffix(_QUANTIZED)
                values = (values - stored[f"{name}_zero_point"]) * stored[f"{name}_scale"]
            if not name.endswith(("_scale", "_zero_point")):
                self._weights[name] = torch.from_numpy(values)

    def named(self, exported_prefix: str, prefix: str) -> dict[str, Tensor]:
        """The weights that kept their names: all but the linear layers' matrices."""
        names = (name for name in self._weights if not name.startswith("onnx::"))
        return {prefix + name.removeprefix(exported_prefix): self._weights[name] for name in names}

    def matrices(self) -> list[Tensor]:
        """The linear layers' weights. The export numbers them in the order in which they run."""
        names = (name for name in self._weights if name.startswith("onnx::MatMul_"))
        return [self._weights[name].T for name in sorted(names, key=lambda name: int(name.rpartition("_")[2]))]

    def unnamed_addend(self) -> Tensor:
        (addend,) = (values for name, values in self._weights.items() if name.startswith("onnx::Add_"))
        return addend
