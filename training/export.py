"""Write a trained BERT-shaped network as the ONNX files that the package ships."""

import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from training.model import Extractor
from training.unpadded import embedded, through

#: These are small, and their errors would go straight into the answers.
_LAST_LAYERS = ["/0/out/MatMul", "/single/MatMul", "/pair/MatMul", "/features/MatMul"]


class _Encoder(nn.Module):
    def __init__(self, model: Extractor) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: Tensor, shapes: Tensor) -> Tensor:
        return through(self.model.encoder.encoder.layer, embedded(self.model, ids, shapes))


def export(model: Extractor, folder: Path) -> None:
    model = model.cpu().eval()
    folder.mkdir(parents=True, exist_ok=True)
    model.tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    ids = torch.ones((1, 40), dtype=torch.int64)
    words = torch.zeros((1, 30, 2 * model.encoder.config.hidden_size))
    items, features = torch.zeros((1, 7, 3), dtype=torch.int64), torch.zeros((1, 7, 4, 5), dtype=torch.int64)
    _write(nn.Sequential(model.spans, nn.Softmax(3)), folder / "spans.onnx", {"words": words}, ["spans"])
    inputs = {"words": words, "items": items, "features": features}
    _write(model.relations, folder / "relations.onnx", inputs, ["roles", "kinds", "empty", "pairs"])
    _write(_Encoder(model), folder / "encoder.onnx", {"ids": ids, "shapes": ids.clone()}, ["states"])


def _write(module: nn.Module, path: Path, inputs: dict[str, Tensor], outputs: list[str]) -> None:
    axes = {name: {1: f"{name}_count"} for name in inputs}
    if "features" in axes:
        axes["features"][2] = "mentions"
    with tempfile.TemporaryDirectory() as scratch:
        plain = Path(scratch, path.name)
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            str(plain),
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
        # Seven-bit weights cannot overflow the int8 products of x86 processors that lack VNNI.
        quantize_dynamic(
            plain,
            path,
            op_types_to_quantize=["MatMul", "Gather"] if "ids" in inputs else ["MatMul"],
            nodes_to_exclude=_LAST_LAYERS,
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
