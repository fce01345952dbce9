"""Label excerpts with the mean of several trained networks."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch

from paperatlas.extractors.coreference import clusters
from paperatlas.extractors.mentions import candidates, excerpt_figures, items
from paperatlas.extractors.scores import EntityScores, Reading, Scores
from paperatlas.extractors.segmenting import Excerpt, Floats
from training.batches import item_inputs, mixed_precision, on_device, padded, text_inputs
from training.examples import Example
from training.model import Extractor

_BATCH = 64
#: A span that is less likely than this is stored as no mention.
_FLOOR = 0.005


@torch.inference_mode()
def read(models: Sequence[Extractor], excerpts: Sequence[Excerpt]) -> Iterator[tuple[Floats, list[Reading]]]:
    """For each excerpt the mean span scores, and each model's reading of the mentions that they give.

    The models share one vocabulary.
    """
    for start in range(0, len(excerpts), _BATCH):
        part = excerpts[start : start + _BATCH]
        batch = on_device(padded([text_inputs(excerpt, models[0].tokenizer) for excerpt in part]))
        with mixed_precision():
            words = [model.words(batch) for model in models]
            each = [model.spans(states).float().softmax(3) for model, states in zip(models, words, strict=True)]
        mean = torch.stack(each).mean(0).cpu().numpy()
        spans = [mean[i, : len(excerpt)] for i, excerpt in enumerate(part)]
        found = [(excerpt, candidates(excerpt, spans[i]), excerpt_figures(excerpt)) for i, excerpt in enumerate(part)]
        batch = on_device(padded([item_inputs(row[0], items(*row)) for row in found]))
        with mixed_precision():
            outputs = [
                [output.float().cpu().numpy() for output in model.relations(states, batch["items"], batch["features"])]
                for model, states in zip(models, words, strict=True)
            ]
        for i, (excerpt, mentions, figures) in enumerate(found):
            count = len(mentions) + len(figures)
            scores = [
                Scores(roles[i, :count], kinds[i, :count], empty[i, :count], pairs[i, :count, : len(mentions)])
                for roles, kinds, empty, pairs in outputs
            ]
            yield spans[i], [Reading(excerpt, mentions, figures, one) for one in scores]


def teach(models: Sequence[Extractor], excerpts: Sequence[Excerpt]) -> Iterator[Example]:
    for spans, readings in read(models, sorted(excerpts, key=len)):
        excerpt, mentions, figures = readings[0].excerpt, readings[0].mentions, readings[0].figures
        groups = clusters(excerpt, mentions, np.mean([reading.scores.same() for reading in readings], axis=0))
        pooled = [reading.scores.pooled(groups) for reading in readings]
        likely = np.argwhere(spans[:, :, 0] < 1 - _FLOOR)
        likely = likely[likely.sum(1) < len(excerpt)]
        yield Example(
            excerpt=excerpt,
            spans=likely,
            span_targets=spans[likely[:, 0], likely[:, 1]],
            items=items(excerpt, mentions, figures),
            clusters=groups,
            weights=np.array([max(mentions[i].probability for i in group) for group in groups], dtype=np.float32),
            targets=EntityScores(*(np.mean(part, axis=0) for part in zip(*pooled, strict=True))),
        )
