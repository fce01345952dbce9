"""The stages of training that need PyTorch. Each is skipped if its result is in the work folder."""

import pickle
from dataclasses import dataclass, replace
from pathlib import Path

from paperatlas.extractors.settings import MODEL
from paperatlas.files import replacing
from training import corpus
from training.batches import DEVICE
from training.calibrate import calibrate
from training.evaluate import UNTUNED, f1, predictions
from training.examples import Example, first_excerpt, from_labels
from training.export import export
from training.fit import Recipe, fit
from training.model import Extractor
from training.prune import measure, prune
from training.refine import refine
from training.restore import restore
from training.teach import read, teach

TEACHER = Recipe("answerdotai/ModernBERT-large", epochs=4, batch=16, rate=6e-5)
STUDENT = Recipe("intfloat/e5-small-v2", epochs=6, batch=64, rate=3e-4, workers=8)
#: A small encoder trained on the labels alone: the points of the learning curve, and the way without a GPU.
DIRECT = replace(STUDENT, epochs=8, batch=16, rate=1.5e-4, workers=2)
#: Pruning is measured on so many abstracts, each shorter than so many words.
_PRUNING_ABSTRACTS, _PRUNING_WORDS = 300, 350


@dataclass(frozen=True, kw_only=True)
class Run:
    """One run of training. Each stage returns the checkpoint that it leaves in `work`."""

    work: Path
    teacher: Recipe = TEACHER
    student: Recipe = STUDENT
    teachers: int = 3
    shards: int = 6
    #: The share of the encoder's time that pruning leaves. At 0.5 every figure on the tuning batches falls.
    kept: float = 0.6
    #: How many abstracts of each set are trained on, and how many of the tuning batches are used. None is all.
    abstracts: int | None = None
    tuning: int | None = None

    def direct(self) -> Path:
        path = self.work / f"direct-{self.abstracts or 'all'}.pt"
        if not path.exists():
            self._train(DIRECT, self._examples("train"), path)
        return path

    def distilled(self) -> Path:
        path = self.work / "student.pt"
        if not path.exists():
            examples = 2 * self._examples("train")
            for shard in range(self.shards):
                examples += pickle.loads(self._taught(shard).read_bytes())
            self._train(self.student, examples, path)
        return path

    def restored(self, folder: Path = MODEL) -> Path:
        """An exported model, by default the shipped one, as a float network."""
        path = self.work / "restored.pt"
        if not path.exists():
            restore(folder, self.student.base).save(path)
        return path

    def pruned(self, checkpoint: Path) -> Path:
        path = checkpoint.with_stem(f"{checkpoint.stem}-pruned")
        if not path.exists():
            model = Extractor.load(checkpoint).to(DEVICE)
            examples = [example for example in self._examples("train") if len(example.excerpt) < _PRUNING_WORDS]
            prune(model, measure(model, examples[:_PRUNING_ABSTRACTS]), self.kept)
            model.save(path)
        return path

    def refined(self, checkpoint: Path, split: str = "figures") -> Path:
        path = checkpoint.with_stem(f"{checkpoint.stem}-{split}")
        if not path.exists():
            model = Extractor.load(checkpoint).to(DEVICE)
            refine(model, self._examples(split))
            model.save(path)
        return path

    def finish(self, checkpoint: Path, folder: Path) -> None:
        """Export and calibrate."""
        export(Extractor.load(checkpoint), folder)
        calibrate(folder, self.tuning)

    def _examples(self, split: str) -> list[Example]:
        return [from_labels(record) for record in corpus.labelled(split)[: self.abstracts]]

    def _train(self, recipe: Recipe, examples: list[Example], path: Path) -> None:
        """Fit, save, and print the F1 on the tuning batches."""
        model = fit(recipe, examples)
        model.save(path)
        golds = corpus.labelled("tune")[: self.tuning]
        readings = [each for _, each in read([model], [first_excerpt(gold["abstract"]) for gold in golds])]
        print(path.name, f1(golds, predictions(golds, readings, UNTUNED)), flush=True)

    def _teacher(self, seed: int) -> Path:
        path = self.work / f"teacher-{seed}.pt"
        if not path.exists():
            self._train(replace(self.teacher, seed=seed), self._examples("train"), path)
        return path

    def _taught(self, shard: int) -> Path:
        """The teachers' labels for one share of the unlabelled abstracts."""
        path = self.work / f"taught-{shard}.pickle"
        if not path.exists():
            teachers = [Extractor.load(self._teacher(seed)).to(DEVICE) for seed in range(self.teachers)]
            excerpts = [first_excerpt(text) for text in corpus.unlabelled()[: self.abstracts][shard :: self.shards]]
            with replacing(path) as scratch:
                scratch.write_bytes(pickle.dumps(list(teach(teachers, excerpts))))
        return path
