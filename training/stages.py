"""The stages of training that need PyTorch. Each is skipped if its result is in the work folder."""

import pickle
from dataclasses import replace
from pathlib import Path

from paperatlas.files import replacing
from training import corpus
from training.batches import DEVICE
from training.evaluate import UNTUNED, f1, predictions
from training.examples import Example, first_excerpt, from_labels
from training.fit import Recipe, fit
from training.model import Extractor
from training.prune import measure, prune
from training.refine import refine
from training.teach import read, teach

TEACHER = Recipe("answerdotai/ModernBERT-large", epochs=4, batch=16, rate=6e-5)
STUDENT = Recipe("intfloat/e5-small-v2", epochs=6, batch=64, rate=3e-4, workers=8)
#: A small encoder trained on the labels alone: the points of the learning curve, and the way without a GPU.
DIRECT = replace(STUDENT, epochs=8, batch=16, rate=1.5e-4, workers=2)
TEACHERS, SHARDS = 3, 6
#: The share of the encoder's time that pruning leaves. At 0.5 every figure on the tuning batches falls.
KEPT = 0.6


def labelled_examples(count: int | None = None) -> list[Example]:
    return [from_labels(record) for record in corpus.labelled("train")[:count]]


def train(recipe: Recipe, examples: list[Example], path: Path) -> None:
    """Fit, save, and print the F1 on the tuning batches."""
    model = fit(recipe, examples)
    model.save(path)
    golds = corpus.labelled("tune")
    readings = [each for _, each in read([model], [first_excerpt(gold["abstract"]) for gold in golds])]
    print(path.name, f1(golds, predictions(golds, readings, UNTUNED)), flush=True)


def train_direct(work: Path, count: int | None = None) -> Path:
    path = work / f"direct-{count or 'all'}.pt"
    if not path.exists():
        train(DIRECT, labelled_examples(count), path)
    return path


def train_teacher(work: Path, seed: int) -> Path:
    path = work / f"teacher-{seed}.pt"
    if not path.exists():
        train(replace(TEACHER, seed=seed), labelled_examples(), path)
    return path


def teach_shard(work: Path, shard: int) -> Path:
    """The teachers' labels for one share of the unlabelled abstracts."""
    path = work / f"taught-{shard}.pickle"
    if not path.exists():
        teachers = [Extractor.load(train_teacher(work, seed)).to(DEVICE) for seed in range(TEACHERS)]
        excerpts = [first_excerpt(text) for text in corpus.unlabelled()[shard::SHARDS]]
        with replacing(path) as scratch:
            scratch.write_bytes(pickle.dumps(list(teach(teachers, excerpts))))
    return path


def train_student(work: Path) -> Path:
    path = work / "student.pt"
    if not path.exists():
        examples = 2 * labelled_examples()
        for shard in range(SHARDS):
            examples += pickle.loads(teach_shard(work, shard).read_bytes())
        train(STUDENT, examples, path)
    return path


def pruned(checkpoint: Path) -> Path:
    path = checkpoint.with_stem(f"{checkpoint.stem}-pruned")
    if not path.exists():
        model = Extractor.load(checkpoint).to(DEVICE)
        examples = [example for example in labelled_examples(330) if len(example.excerpt) < 350][:300]
        prune(model, measure(model, examples), KEPT)
        model.save(path)
    return path


def refined(checkpoint: Path) -> Path:
    path = checkpoint.with_stem(f"{checkpoint.stem}-refined")
    if not path.exists():
        model = Extractor.load(checkpoint).to(DEVICE)
        refine(model, [from_labels(record) for record in corpus.labelled("figures")])
        model.save(path)
    return path
