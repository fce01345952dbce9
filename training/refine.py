"""Train a pruned network a little further on new labels. It is made to be quick on a CPU."""

import random
from collections.abc import Sequence

import torch
from torch import Tensor

from paperatlas.extractors.network import WINDOW
from training.batches import Batch, on_device, training_batch
from training.examples import Example
from training.fit import heads_loss
from training.model import Extractor, word_states
from training.unpadded import embedded, through

#: The layers below this one stay as they are, so their output is worked out once.
_FIRST_TRAINED = 6
_EPOCHS, _BATCH, _RATE = 2, 8, 1e-4


def refine(model: Extractor, examples: Sequence[Example]) -> None:
    """The weights end halfway between the old and the trained ones: either alone does worse on the tuning batches."""
    before = {name: value.clone() for name, value in model.state_dict().items()}
    rng, layers = random.Random(0), list(model.eval().encoder.encoder.layer)
    batches = (on_device(training_batch([one], model.tokenizer, 10_000)) for one in examples)
    with torch.no_grad():
        prepared = [
            (batch, through(layers[:_FIRST_TRAINED], embedded(model, batch["ids"], batch["shapes"])).half())
            for batch in batches
            if batch["ids"].shape[1] <= WINDOW
        ]
    trained = [parameter for layer in layers[_FIRST_TRAINED:] for parameter in layer.parameters()]
    heads = [*model.spans.parameters(), *model.relations.parameters()]
    optimizer = torch.optim.AdamW(trained + heads, betas=(0.9, 0.98), fused=True)
    steps = _EPOCHS * (len(prepared) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, _RATE, steps + 1, pct_start=0.1, anneal_strategy="linear", cycle_momentum=False
    )

    def loss(batch: Batch, states: Tensor) -> Tensor:
        states = torch.dropout(through(layers[_FIRST_TRAINED:], torch.dropout(states.float(), 0.1, True)), 0.1, True)
        return heads_loss(model, batch, word_states(states, batch))

    for _ in range(_EPOCHS):
        rng.shuffle(prepared)
        for done, (batch, states) in enumerate(prepared, 1):
            loss(batch, states).backward()
            if done % _BATCH == 0:
                torch.nn.utils.clip_grad_norm_(trained + heads, 1.0)
                optimizer.step()
                schedule.step()
                optimizer.zero_grad()
    model.load_state_dict({name: (value + before[name]) / 2 for name, value in model.state_dict().items()})
