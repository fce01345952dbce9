"""The two invented papers that every sample holds, and short ways to read a file."""

from pathlib import Path

from paperatlas.readers import ReadOptions, read
from paperatlas.records import Paper, Problem

SAMPLES = Path(__file__).parent / "samples"
SAMPLE_NAMES = sorted(path.name for path in SAMPLES.iterdir() if path.name != "README.md")

TITLES = ["Tidy Nets: Sorting Socks with Sparse Attention", "A Naïve Baseline for Counting Clouds"]
ABSTRACTS = [
    "We propose TidyNet, a sparse model that sorts socks by colour and size. On the invented SockBench it reaches "
    '91.5% accuracy, and it is twice as fast as the "dense" baseline; the code is public.',
    "Counting clouds is hard – they merge and split. We show that a naïve counter with $k=3$ thresholds matches "
    "large models on the invented CloudCount dataset, at a tenth of the cost.",
]
BOTH = list(zip(TITLES, ABSTRACTS, strict=True))


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def outcome(*paths, **options):
    """The papers and the problems."""
    items = list(read(paths, ReadOptions(**options)))
    return [item for item in items if isinstance(item, Paper)], [item for item in items if isinstance(item, Problem)]


def papers(*paths, **options):
    """The papers of an input that gives no problem."""
    found, problems = outcome(*paths, **options)
    assert problems == []
    return found


def texts(found):
    return [(paper.title, paper.abstract) for paper in found]
