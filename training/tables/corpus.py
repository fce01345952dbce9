"""The papers whose tables are labelled. They stay outside the project, and are parsed once into the work folder."""

import gzip
import json
import os
import re
import sys
import zlib
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from paperatlas import codec
from paperatlas.document import Body, Cell, Passage, Table
from paperatlas.readers import read
from paperatlas.records import Paper
from training.corpus import SHARED

PAPERS = SHARED / "papers"
#: Holds the papers that sources.tsv lists under latex/ and pdf/, and the parsed papers under parsed/.
WORK = Path(os.environ.get("PAPERATLAS_TABLE_WORK", Path(__file__).parent.parent / "work" / "tables"))
_SCIGEN_STYLE = re.compile(r"\[(?:BOLD|ITALIC|EMPTY|CONTINUE)\]|</?(?:bold|italic)>")
_SCIGEN_LABEL = re.compile(r"\s*(table\s*[\w.]*\w)\s*[:.]?\s*", re.I)


class Sample(NamedTuple):
    """A table with its paper. `id` is the collection, the paper and the label: "html-arxiv/2106.09685 Table 2"."""

    id: str
    paper: Paper
    table: Table


def paper_of(id: str) -> str:
    """What the forms of one paper share: "2106.09685"."""
    return id.split()[0].partition("/")[2]


def split_of(id: str) -> str:
    """Whether a paper's tables serve to `train`, `tune` or `test`. All forms of one paper fall on the same side."""
    checksum = zlib.crc32(paper_of(id).encode())
    if checksum % 4:
        return "train"
    return "tune" if checksum % 8 else "test"


def stem(path: Path) -> str:
    return re.sub(r"(\.(?:gz|pdf|html|md|tex))+$", "", path.name)


def files_of(collection: str) -> list[Path]:
    return sorted((PAPERS / collection if (PAPERS / collection).is_dir() else WORK / collection).glob("*"))


@cache
def samples_of(name: str) -> dict[str, Sample]:
    """The tables of one paper, which is named as in "html-arxiv/2106.09685"."""
    if name not in paper_names(name.partition("/")[0]):
        print(f"{name} is not in {WORK}, so its labels are not used", file=sys.stderr)
        return {}
    paper = _scigen()[name] if name.startswith("scigen/") else _parsed(name)
    seen: Counter[str] = Counter()
    found = {}
    for table in paper.body.tables if paper.body else ():
        seen[table.label] += 1
        id = f"{name} {table.label}" if seen[table.label] == 1 else f"{name} {table.label} #{seen[table.label]}"
        found[id] = Sample(id, paper, table)
    return found


def paper_names(collection: str) -> list[str]:
    if collection == "scigen":
        return list(_scigen())
    return [f"{collection}/{stem(path)}" for path in files_of(collection)]


def _parsed(name: str) -> Paper:
    saved = WORK / "parsed" / f"{name}.json"
    if not saved.exists():
        collection, _, own = name.partition("/")
        path = next(path for path in files_of(collection) if stem(path) == own)
        paper = next(item for item in read([path]) if isinstance(item, Paper))
        saved.parent.mkdir(parents=True, exist_ok=True)
        saved.write_text(codec.dump_paper(paper), encoding="utf-8")
    return codec.load_paper(saved.read_text(encoding="utf-8"))


@cache
def _scigen() -> dict[str, Paper]:
    """SciGen's tables as papers that hold only a title, tables and the text about them."""
    items: dict[str, list[dict]] = {}  # type: ignore[type-arg]
    for path in sorted((PAPERS / "gold" / "scigen").glob("*.json.gz")):
        for item in json.loads(gzip.decompress(path.read_bytes())).values():
            items.setdefault("scigen/" + re.sub(r"v\d+$", "", item["paper_id"]), []).append(item)
    papers = {}
    for name, own in items.items():
        tables = tuple(
            _scigen_table(item["table_caption"], [item["table_column_names"], *item["table_content_values"]])
            for item in own
        )
        passages = tuple(Passage(text=_plain(item["text"])) for item in own)
        papers[name] = Paper(title=_plain(own[0]["paper"]), body=Body(passages=passages, tables=tables))
    return papers


def _scigen_table(caption: str, rows: list[list[str]]) -> Table:
    label = _SCIGEN_LABEL.match(caption)
    return Table(
        label=label[1].replace("TABLE", "Table") if label else "Table",
        caption=_plain(caption[label.end() :] if label else caption),
        cells=tuple(_scigen_cells(rows)),
        rules=(0, 1),
    )


def _scigen_cells(rows: list[list[str]]) -> Iterator[Cell]:
    for row, texts in enumerate(rows):
        for column, text in enumerate(texts):
            if _plain(text):
                yield Cell(row=row, column=column, text=_plain(text), bold="[BOLD]" in text or "<bold>" in text)


def _plain(text: str) -> str:
    return " ".join(_SCIGEN_STYLE.sub(" ", text).split())
