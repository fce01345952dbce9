"""The benchmarks' inputs, and the scratch folder where their atlases are kept between runs."""

from itertools import islice
from pathlib import Path

from paperatlas import Atlas
from training import corpus

WORK = Path(__file__).parent / "work"


def whole(name: str) -> Path:
    return corpus.SHARED / "abstracts" / f"{name}.jsonl.gz"


def part(name: str, count: int, skip: int = 0) -> Path:
    """A file of some of a corpus's papers."""
    WORK.mkdir(exist_ok=True)
    return corpus.write_lines(WORK / f"{name}-{skip}-{count}.jsonl", islice(corpus.abstracts(name), skip, skip + count))


def atlas_of(name: str) -> Atlas:
    """The atlas of a whole corpus."""
    atlas = Atlas(WORK / name)
    atlas.build(whole(name), reextract=True, page=False, progress=True)
    return atlas
