"""The labelled splits and the unlabelled abstracts. The texts lie in the shared folder, outside the repository."""

import gzip
import importlib.util
import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

JsonObject = dict[str, Any]

SHARED = Path(os.environ.get("PAPERATLAS_SHARED", Path(__file__).resolve().parents[2] / "shared"))
LABELS = Path(__file__).parent / "labels"
CORPORA = ("iclr2026", "pmlr", "arxiv")
SPLITS = {"tune": range(5), "test": range(5, 10), "train": range(10, 125)}
#: Further batches, of abstracts drawn at random from those with 2 to 12 figures. The first split is never trained on.
SPLITS |= {"figures-held-out": range(200, 205), "figures": range(205, 242)}
#: Nine in ten of these have 2 to 8 figures, and the rest are from PMLR. They set no weight, threshold or confidence.
SPLITS |= {"figures-check": range(300, 305)}


@cache
def shared_script(name: str) -> ModuleType:
    """`labelling` or `score`: the shared scripts that define the label format and the figures."""
    path = SHARED / "labels" / f"{name}.py"
    spec = importlib.util.spec_from_file_location(name, path)
    if not path.exists() or spec is None or spec.loader is None:
        raise SystemExit(f"{path}: not found; set PAPERATLAS_SHARED to the folder with the abstracts and labels")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def read_lines(path: Path) -> Iterator[JsonObject]:
    with gzip.open(path, "rt", encoding="utf-8") if path.suffix == ".gz" else path.open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def write_lines(path: Path, records: Iterable[JsonObject]) -> Path:
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def abstracts(corpus: str) -> Iterator[JsonObject]:
    return read_lines(SHARED / "abstracts" / f"{corpus}.jsonl.gz")


def labelled(split: str, labels: Path = LABELS) -> list[JsonObject]:
    """A split's records, or the seeds', in the shape of seed.gold.jsonl."""
    labelling = shared_script("labelling")
    if split == "seeds":
        return list(read_lines(SHARED / "labels" / "seed.gold.jsonl"))
    sources = CORPORA if split.startswith("figures") else ["to-label"]
    pool = {record["id"]: record for source in sources for record in abstracts(source)}
    records = []
    with tempfile.TemporaryDirectory() as folder:
        for number in SPLITS[split]:
            name = f"batch-{number:03}"
            typed = Path(shutil.copy(labels / f"{name}.lab", folder))
            ids = re.findall(r"^# (\S+)", typed.read_text(encoding="utf-8"), re.MULTILINE)
            labelling.write_batch(Path(folder), name, [pool[id] for id in ids])
            found, faults = labelling.parse(typed)
            if faults:
                raise SystemExit(f"{name}.lab: {faults[0]}")
            records += found
    return records


def unlabelled() -> list[str]:
    """The abstracts for distilling: all but the labelled ones, the seeds, and other versions of either."""
    held_out = [*abstracts("to-label"), *labelled("seeds")]
    marks = {mark for record in held_out for mark in _marks(record)}
    everything = (record for corpus in CORPORA for record in abstracts(corpus))
    return [record["abstract"] for record in everything if marks.isdisjoint(_marks(record))]


def _marks(record: JsonObject) -> set[str]:
    """A paper's title, the name before its colon, and both ends of its abstract: another version shares one."""
    title, text = (
        "".join(c for c in record.get(field, "").casefold() if c.isalnum() or c == ":")
        for field in ("title", "abstract")
    )
    return {title, title.partition(":")[0], text[:100], text[-150:]} - {""}
