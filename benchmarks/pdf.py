"""How much of a paper's HTML its PDF gives too, and what reading costs.

    python -m benchmarks.pdf [--test]

The layout rules were tuned on two thirds of the papers. `--test` scores the other third.
"""

import argparse
import json
import re
import time
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from paperatlas.document import Body, Cell, Table
from paperatlas.markup import clean
from paperatlas.readers import read
from paperatlas.records import Paper
from training.corpus import SHARED

PAPERS = SHARED / "papers"
_NUMBER = re.compile(r"\d*\.?\d+")
_NUMERIC = re.compile(r"\W{0,3}\d[\W\d]*[a-zA-Z]?\W*")
_HEADING_NUMBER = re.compile(r"^(?:appendix )?(?:[a-z]|[ivx]+|\d+)(?:\.\d+)*[.:]? ", re.I)
_SHINGLE = 5  # words


class Figure(NamedTuple):
    """A numeric cell, with the letters and digits of the texts to its left and above it."""

    value: str
    row: str
    column: str
    bold: bool


def pdfs(folder: str, test: bool) -> list[Path]:
    return [path for at, path in enumerate(sorted((PAPERS / folder).glob("*.pdf"))) if (at % 3 == 2) == test]


def paper_in(path: Path) -> Paper:
    return next(item for item in read([path]) if isinstance(item, Paper))


def squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).lower()))


def _header(cells: Iterable[Cell]) -> str:
    """Citations are left out, since HTML prints them in another style."""
    texts = [re.sub(r"\[.*?\]|\([^()]*\d{4}\w?\)|\S+ et al\b.*", "", cell.text) for cell in cells]
    return squeezed("".join(texts))


def figures(table: Table) -> Iterator[Figure]:
    numeric = [cell for cell in table.cells if _NUMERIC.fullmatch(cell.text)]
    texts = [cell for cell in table.cells if cell not in numeric]
    first_row = min((cell.row for cell in numeric if cell.row), default=0)
    for cell in numeric:
        if cell.row and (value := _NUMBER.search(cell.text.replace(",", ""))):
            left = [
                other for other in texts if other.column < cell.column and 0 <= cell.row - other.row < other.row_span
            ]
            above = [
                other
                for other in table.cells
                if other.row < first_row and 0 <= cell.column - other.column < other.column_span
                if other.column_span < table.width
            ]
            yield Figure(value[0], _header(sorted(left, key=lambda cell: cell.column)), _header(above), cell.bold)


def _shingles(texts: Iterable[str]) -> list[tuple[str, ...]]:
    paragraphs = [re.findall(r"[a-z]{2,}", re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", text).lower()) for text in texts]
    return [tuple(words[at : at + _SHINGLE]) for words in paragraphs for at in range(len(words) - _SHINGLE + 1)]


def items(paper: Paper) -> dict[str, list[object]]:
    """What is compared, by the name of the measure."""
    body = paper.body or Body()
    cells = [figure for table in body.tables if not table.label.startswith("Unnumbered") for figure in figures(table)]
    paths = {passage.headings for passage in body.passages if passage.headings}
    sections = {tuple(squeezed(_HEADING_NUMBER.sub("", name)) for name in path[:2]) for path in paths}
    return {
        "titles": [squeezed(clean(paper.title).text)],
        "authors": [*map(squeezed, paper.authors)],
        "numeric cells": [cell.value for cell in cells],
        "with their row header": [(cell.value, cell.row) for cell in cells],
        "with their column header": [(cell.value, cell.column) for cell in cells],
        "with both headers": [cell[:3] for cell in cells],
        "bold cells": [cell.value for cell in cells if cell.bold],
        "sections, two levels": list(sections),
        "runs of five words": [*_shingles(passage.text for passage in body.passages if passage.kind == "paragraph")],
        "titles of references": [squeezed(reference.title) for reference in body.references],
    }


def against_html(test: bool) -> None:
    shared, in_pdf, in_html = Counter[str](), Counter[str](), Counter[str]()
    pairs = 0
    for path in pdfs("pdf-2021-2024", test):
        pages = [PAPERS / folder / f"{path.stem}.html.gz" for folder in ("html-arxiv", "html-ar5iv")]
        if wanted := next((paper for page in pages if page.exists() and (paper := paper_in(page)).body), None):
            pairs += 1
            found = items(paper_in(path))
            for name, expected in items(wanted).items():
                shared[name] += (Counter(expected) & Counter(found[name])).total()
                in_pdf[name] += len(found[name])
                in_html[name] += len(expected)
    print(f"{pairs} papers against their HTML")
    for name, count in in_html.items():
        recall, precision = shared[name] / count, shared[name] / in_pdf[name]
        print(f"  {name:26} recall {recall:6.1%}  precision {precision:6.1%}  of {count:,}")


def best_results(test: bool) -> None:
    """A leaderboard's value may be printed only in the running text, which is counted apart."""
    lines = (PAPERS / "gold/best-results.jsonl").read_text(encoding="utf-8").splitlines()
    labels = {paper["pdf"]: paper["results"] for paper in map(json.loads, lines)}
    places = Counter[str]()
    for path in pdfs("pdf-2014-2020", test):
        paper = paper_in(path)
        body = paper.body or Body()
        in_cells = {float(n) for table in body.tables for cell in table.cells for n in _NUMBER.findall(cell.text)}
        in_text = {
            float(n) for text in (paper.abstract, *(p.text for p in body.passages)) for n in _NUMBER.findall(text)
        }
        for label in labels.get(path.name, []):
            value = float(_NUMBER.findall(label["value"])[0])
            places["in a cell" if value in in_cells else "only in a passage" if value in in_text else "not found"] += 1
    print(f"leaderboard values: {dict(places)}")


def speed(test: bool) -> None:
    import pypdfium2

    paths = pdfs("pdf-2021-2024", test) + pdfs("pdf-2014-2020", test)
    pages = sum(len(pypdfium2.PdfDocument(path)) for path in paths)
    start = time.process_time()
    for path in paths:
        paper_in(path)
    print(f"{15 * (time.process_time() - start) / pages:.2f} s of CPU for 15 pages, over {pages:,} pages")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--test", action="store_true", help="score the papers that were kept unseen")
    chosen = parser.parse_args().test
    for measure in (against_html, best_results, speed):
        measure(chosen)
