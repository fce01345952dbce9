"""Invented whole papers with typed facts, made with no reader and no model."""

import re
from dataclasses import replace

from paperatlas.document import Body, Cell, PageStart, Passage, Reference, Table
from paperatlas.records import CellPlace, CitedWork, Mention, Part, Result, Setting
from tests.support import paper

SECTION = "2 Experiments"


def whole(abstract, passage, *facts, rows=(), references=(), pdf=True, caption="Main results.", **fields):
    """A paper with one passage, on page 2, and with `rows` one table, on page 3. The facts are as for `paper`.

    The first row has the metric and then the benchmarks; the second is the paper's own. "[1]" cites a reference.
    """
    opening = abstract or fields.get("title", "")
    _, found = paper(f"{opening} {passage}", *facts)
    start, pages = len(opening) + 1, (PageStart(0, 2),) if pdf else ()
    names = {mention.end: index for index, entity in enumerate(found.entities) for mention in entity.mentions}
    found = replace(
        found,
        parts=(
            Part(start=0, end=len(opening), section="Abstract", pages=(PageStart(0, 1),) if pdf else ()),
            Part(start=start, end=len(found.text), section=SECTION, pages=pages, passage=0),
        ),
        citations=tuple(
            CitedWork(int(match[1]) - 1, found.sentence_at(match.end() - 1), names.get(match.start()))
            for match in re.finditer(r" \[(\d+)\]", found.text)
        ),
    )
    cells = tuple(Cell(row=r, column=c, text=text) for r, row in enumerate(rows) for c, text in enumerate(row))
    table = Table(label="Table 1", caption=caption, cells=cells, headings=(SECTION,), page=3 if pdf else None)
    body = Body(
        passages=(Passage(text=passage, headings=(SECTION,), pages=pages),),
        tables=(table,) if rows else (),
        references=tuple(references),
    )
    record, _ = paper(abstract, body=body, **fields)
    return record, _with_table(found, table, rows) if rows else found


def _with_table(found, table, rows):
    index = {entity.forms[0]: number for number, entity in enumerate(found.entities)}
    (metric, *benchmarks), start, caption = rows[0], len(found.text) + 1, len(found.sentences)
    text, results = f"{found.text} {table.label}: {table.caption}", []
    sentences = [(start, len(text))]
    for row, (method, *figures) in enumerate(rows[1:], 1):
        row_start = len(text) + 1
        text += f" {method}"
        for column, (printed, on) in enumerate(zip(figures, benchmarks, strict=True), 1):
            figure, _, error = printed.partition("±")
            span = (len(text) + 1, len(text) + 1 + len(figure))
            text += f" {printed}"
            slots = (index[metric], index[on], index.get(method))
            results.append(
                Result(
                    *(figure, float(figure), "", "score" if row == 1 else "base", *slots),
                    *(Mention(*span, 0, len(figure)), caption, 0.8, CellPlace(0, row, column, printed, method, on)),
                    settings=(Setting("split", "test"), Setting("protocol", "5-shot")),
                    error=float(error) if error else None,
                    better="higher",
                    described_as=None if method in index else method,
                )
            )
        sentences.append((row_start, len(text)))
    pages = (PageStart(0, table.page),) if table.page else ()
    part = Part(start=start, end=len(text), section=SECTION, pages=pages, table=0, label=table.label)
    return replace(
        found,
        text=text,
        sentences=(*found.sentences, *sentences),
        results=(*found.results, *results),
        parts=(*found.parts, part),
    )


def entry(title, author="Ann Alder", **fields):
    return Reference(text=f"{author}. {title}. Invented Letters.", title=title, authors=(author,), **fields)


ABSTRACT = "We propose ElmNet for parsing trees of invented gardens. It reaches 91.2% accuracy on TreeSet."
TITLE = "ElmNet parses the trees of invented gardens"
FACTS = (
    "M* ElmNet = proposes",
    "T parsing = addresses",
    "E accuracy = measured_by",
    "B TreeSet",
    "R 91.2% ; score ; accuracy ; TreeSet ; ElmNet",
)
OAK = "OakNet: a parser for invented forests"
ROWS = (("accuracy", "TreeSet", "BushSet"), ("ElmNet", "91.2±0.3", "80.5"), ("OakNet", "88.0", "70.1"))


def elm(abstract=ABSTRACT, rows=(*ROWS, ("Human", "99.0", "99.0")), **fields):
    """It beats and cites OakNet, names AshNet in passing, and lists a work that its text never cites."""
    return whole(
        abstract,
        "We test ElmNet on BushSet. We beat OakNet [1] there. Others prune with AshNet [2].",
        *FACTS,
        "B BushSet = evaluated_on",
        "M OakNet = outperforms",
        "M AshNet",
        rows=rows,
        references=[
            entry(OAK),
            entry("Pruning invented hedges with AshNet", "Bo Birch", year=2020, arxiv="2001.00001"),
            entry("A survey of invented gardens", "Cy Cedar"),
        ],
        **{"title": TITLE, "year": 2025} | fields,
    )


def oak(**fields):
    return paper("We propose OakNet for parsing.", "M* OakNet = proposes", "T parsing = addresses", title=OAK, **fields)
