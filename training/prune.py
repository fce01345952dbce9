"""Make a trained BERT-shaped network faster by removing attention heads and feed-forward units.

Both feed a linear layer, so both are inputs of one. Each step removes the inputs that cost the least loss for the time
that they save, and refits that layer's other weights to make up for them (Optimal Brain Surgeon, with the curvature
taken as the product of the inputs' covariance and that of the gradients at the output).
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from training.batches import on_device, training_batch
from training.examples import Example
from training.fit import loss
from training.model import Extractor, narrow

#: Inputs go this many at a time: one head, or so many units.
_STEP = 32
#: The time that a head takes against that of 32 units, in ONNX Runtime at 290 tokens.
_HEAD_TIME, _UNITS_TIME = 5.3, 1.0


class Site:
    """A linear layer whose inputs can be removed, with what has been seen of its inputs and gradients."""

    def __init__(self, linear: nn.Linear, heads: bool) -> None:
        self.heads, self.time = heads, _HEAD_TIME if heads else _UNITS_TIME
        self.kept = torch.arange(linear.in_features)
        # The bias is the weight of one more input, which is always 1.
        self.weight = torch.cat([linear.weight, linear.bias[:, None]], 1).detach().double().cpu()
        self.inputs = torch.zeros(linear.in_features + 1, linear.in_features + 1)
        self.gradients = torch.zeros(linear.out_features, linear.out_features)

    def watch(self, module: nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
        seen = nn.functional.pad(inputs[0][0].detach().float(), (0, 1), value=1)

        def note(gradient: Tensor) -> None:
            rows = gradient[0].float()
            # The tokens that the loss turns on count for more.
            share = rows.norm(dim=1, keepdim=True).sqrt()
            self.inputs += ((seen * share).T @ (seen * share)).cpu()
            self.gradients += ((rows / share.clamp(min=1e-9)).T @ (rows / share.clamp(min=1e-9))).cpu()

        output.register_hook(note)

    def prepare(self) -> None:
        inputs = self.inputs.double()
        self._inverse = torch.linalg.inv(inputs + 1e-4 * inputs.diagonal().mean() * torch.eye(len(inputs)))
        self._choose()

    def _choose(self) -> None:
        weighted = self.gradients.double() @ self.weight
        if self.heads:
            groups = list(torch.arange(len(self.kept)).view(-1, _STEP))
        else:
            groups = [((weighted * self.weight).sum(0) / self._inverse.diagonal())[:-1].argsort()[:_STEP]]
        costs = [
            float(torch.linalg.solve(self._inverse[g][:, g], self.weight[:, g].T @ weighted[:, g]).trace())
            for g in groups
        ]
        self._next = groups[costs.index(min(costs))]
        self.price = min(costs) / self.time if len(self.kept) > _STEP else float("inf")

    def remove_cheapest(self) -> None:
        gone = self._next
        stay = torch.tensor(sorted(set(range(len(self._inverse))) - set(gone.tolist())))
        made_up = torch.linalg.solve(self._inverse[gone][:, gone], self._inverse[gone][:, stay])
        self.weight = self.weight[:, stay] - self.weight[:, gone] @ made_up
        self._inverse = self._inverse[stay][:, stay] - self._inverse[stay][:, gone] @ made_up
        self.kept = self.kept[stay[:-1]]
        self._choose()


def measure(model: Extractor, examples: Sequence[Example]) -> list[Site]:
    """Two sites for each layer: its attention's output, then its feed-forward output."""
    linears = [part.dense for layer in model.encoder.encoder.layer for part in (layer.attention.output, layer.output)]
    sites = [Site(linear, heads=i % 2 == 0) for i, linear in enumerate(linears)]
    hooks = [linear.register_forward_hook(site.watch) for linear, site in zip(linears, sites, strict=True)]
    for example in examples:
        value = loss(model.eval(), on_device(training_batch([example], model.tokenizer, 512)))
        value.backward(inputs=[model.shapes.weight])
    for hook in hooks:
        hook.remove()
    for site in sites:
        site.prepare()
    return sites


def prune(model: Extractor, sites: list[Site], share: float) -> None:
    """Remove inputs until the encoder takes this share of its time."""

    def time() -> float:
        return sum(site.time * len(site.kept) for site in sites)

    goal = share * time()
    while time() > goal:
        min(sites, key=lambda site: site.price).remove_cheapest()
    for layer, heads, units in zip(model.encoder.encoder.layer, sites[::2], sites[1::2], strict=True):
        narrow(layer, heads.kept, units.kept)
        for linear, site in ((layer.attention.output.dense, heads), (layer.output.dense, units)):
            linear.weight.data.copy_(site.weight[:, :-1])
            linear.bias.data.copy_(site.weight[:, -1])
