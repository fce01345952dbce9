"""The loss and the training loop."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.utils.data import DataLoader

from paperatlas.extractors.features import LINKS, MAX_WIDTH, SAME, SLOTS
from training.batches import DEVICE, Batch, mixed_precision, on_device, shuffled_batches, training_batch
from training.examples import Example
from training.model import Extractor, pick

_TINY = 1e-12


@dataclass(frozen=True)
class Recipe:
    base: str
    epochs: int
    batch: int
    rate: float
    seed: int = 0
    workers: int = 2


def loss(model: Extractor, batch: Batch) -> Tensor:
    with mixed_precision():
        words = model.words(batch)
    return heads_loss(model, batch, words)


def heads_loss(model: Extractor, batch: Batch, words: Tensor) -> Tensor:
    """The cross-entropy of every decision in the batch, summed. Mentions are pooled as in `Scores.pooled`."""
    with mixed_precision():
        spans = model.spans(words)
        outputs = model.relations(words, batch["items"], batch["features"])
    roles, kinds, empty, pairs = (output.float().clamp(-30, 30) for output in outputs)
    member, weights = batch["member"], batch["weights"]
    mentions = member.shape[2]

    def binary(odds: Tensor, target: Tensor, weight: Tensor) -> Tensor:
        return (binary_cross_entropy_with_logits((odds + _TINY).log(), target, reduction="none") * weight).sum()

    def off_diagonal(weight: Tensor) -> Tensor:
        return weight[:, :, None] * weight[:, None] * (1 - torch.eye(weight.shape[1], device=DEVICE))

    towards = torch.einsum("bem,bimc->biec", member, pairs.exp())
    links = torch.einsum("bem,bmtc->betc", member, towards[:, :mentions, :, LINKS])
    slots = torch.cat([towards[..., SLOTS], empty.exp()[:, :, None]], 2) + _TINY
    slot_targets = torch.cat([batch["slots"], batch["empty"][:, :, None]], 2)
    mention_weights = (weights[:, :, None] * member / member.sum(2, keepdim=True).clamp(min=1).sqrt()).sum(1)
    return (
        _span_loss(spans, batch)
        + binary(member @ roles[:, :mentions].exp(), batch["roles"], weights[:, :, None])
        + 1.5 * binary(links, batch["links"], off_diagonal(weights)[..., None])
        + 0.5 * binary(pairs[:, :mentions, :, SAME].exp(), member.mT @ member, off_diagonal(mention_weights))
        - 2 * (batch["kinds"] * kinds.log_softmax(2)).sum()
        - 1.5 * (slot_targets * (slots / slots.sum(2, keepdim=True)).log()).sum()
    )


def _span_loss(logits: Tensor, batch: Batch) -> Tensor:
    """Every span that fits the excerpt is taken for no mention; the listed ones then trade that for their targets."""
    log = logits.float().log_softmax(3)
    last = torch.arange(log.shape[1], device=DEVICE)[:, None] + torch.arange(MAX_WIDTH, device=DEVICE)
    listed = pick(log.flatten(1, 2), batch["spans"][:, :, 0] * MAX_WIDTH + batch["spans"][:, :, 1])
    traded = batch["span_targets"] * (listed - listed[:, :, :1])
    return -(log[..., 0] * (last < batch["words"][:, :, None])).sum() - traded.sum()


def fit(recipe: Recipe, examples: Sequence[Example]) -> Extractor:
    torch.manual_seed(recipe.seed)
    rng = random.Random(recipe.seed)
    model = Extractor(recipe.base).to(DEVICE).train()
    batches = [batch for _ in range(recipe.epochs) for batch in shuffled_batches(examples, recipe.batch, rng)]
    window = model.encoder.config.max_position_embeddings
    loader = DataLoader(
        examples,
        batch_sampler=batches,
        collate_fn=partial(training_batch, tokenizer=model.tokenizer, window=window),
        num_workers=recipe.workers,
    )
    heads = [parameter for name, parameter in model.named_parameters() if not name.startswith("encoder.")]
    groups = [{"params": model.encoder.parameters(), "lr": recipe.rate}, {"params": heads, "lr": 1e-3}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    parameters, steps = list(model.parameters()), len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.06 * steps), (steps - step) / (0.94 * steps))
    )
    per_epoch, started, totals = steps // recipe.epochs, time.monotonic(), torch.zeros(2, device=DEVICE)
    for step, batch in enumerate(loader, 1):
        value = loss(model, on_device(batch)) / recipe.batch
        value.backward()
        overflowed = ~torch.nn.utils.clip_grad_norm_(parameters, 1.0).isfinite()
        optimizer.found_inf = overflowed.float()  # a fused optimizer skips such a step
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        totals += torch.stack([value.detach().nan_to_num() / per_epoch, overflowed])
        if step % per_epoch == 0:
            (mean, skipped), seconds = totals.tolist(), time.monotonic() - started
            print(
                f"epoch {step // per_epoch}: loss {mean:.2f}, {skipped:.0f} steps skipped, {seconds:.0f} s", flush=True
            )
            totals.zero_()
    return model.eval()
