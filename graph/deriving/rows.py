"""Write one paper's rows into graph.sqlite."""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any

from paperatlas.codec import compact, dump_body
from paperatlas.document import Body
from paperatlas.graph.deriving.edges import Statements, cells_alike, result_id
from paperatlas.graph.papers.duplicates import plain_title
from paperatlas.graph.storage.database import digest
from paperatlas.records import Evidence, Paper, cell_quote

_BIBLIOGRAPHY = "References"
#: A citation is read from the markup or the print, not predicted.
_CERTAIN = 1.0
#: The offset and the evidence of an edge that the user has added.
_NOWHERE, _USERS_WORD = -1, "Added by the user."


def write_paper(
    db: sqlite3.Connection, paper: Paper, statements: str, stated: Statements, cited: Sequence[str]
) -> None:
    """`statements` is the digest of what it states.

    `cited` has the id of each work in its bibliography, or "" for one that gets no edge.
    """
    extraction = stated.extraction
    mentions = [mention for mention in stated.mentions if mention[0] < extraction.abstract_end]
    row = {
        "id": stated.paper,
        "statements": statements,
        "signature": signature_of(statements, compact(mentions)),
        "title": plain_title(paper.title) or stated.title(),
        "authors": compact(paper.authors),
        **{name: getattr(paper, name) or None for name in ("year", "venue", "url", "doi", "source", "arxiv")},
        "whole": paper.body is not None,
        "main": compact(stated.main),
        "text": extraction.text[: extraction.abstract_end],
        "mentions": compact(mentions),
        "abstract": paper.abstract or None,
    }
    db.execute(f"INSERT INTO paper ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", list(row.values()))
    insert(db, "result", _results(stated))
    insert(db, "link", _links(stated, {stated.paper, *(id for _, _, id in mentions)}))
    if paper.body:
        _write_body(db, paper.body, stated, cited)


def signature_of(statements: str, mentions: str) -> str:
    return digest(statements + mentions)


def insert(db: sqlite3.Connection, table: str, rows: Iterable[Sequence[Any]], replacing: bool = False) -> None:
    if rows := list(rows):
        db.executemany(
            f"{'REPLACE' if replacing else 'INSERT'} INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows
        )


def _results(stated: Statements) -> Iterable[Sequence[Any]]:
    repeats = {
        result_id(stated.paper, result): repeat
        for alike in cells_alike(stated.extraction).values()
        for repeat, result in enumerate(alike)
    }
    for id, result in stated.results.items():
        table = stated.extraction.evidence(result.sentence).table
        settings = compact([(setting.kind, setting.text) for setting in result.settings])
        cell = result.cell and compact([result.cell.table, result.cell.row, result.cell.column])
        properties = [result.text, result.value, result.unit, result.kind, table, result.own, result.setting]
        properties += [result.error, settings, result.better, result.described_as or None]
        yield id, stated.paper, *properties, cell, repeats.get(id, 0)


def _links(stated: Statements, named: set[str]) -> Iterable[Sequence[Any]]:
    """`named` has the paper and the nodes that its abstract names."""
    for (source, kind, target), (confidence, sentence, cell, second, basis) in stated.edges.items():
        if sentence is None:
            yield source, kind, target, stated.paper, _NOWHERE, _NOWHERE, confidence, True, "", _USERS_WORD, basis
            continue
        start, end = stated.extraction.sentences[sentence]
        in_abstract = start < stated.extraction.abstract_end or (source in named and target in named)
        sequel = "" if second is None else stated.extraction.evidence(sentence, second=second).text[end - start :]
        quote = cell_quote(cell) if cell else ""
        yield source, kind, target, stated.paper, start, end, confidence, in_abstract, quote, sequel, basis


def _write_body(db: sqlite3.Connection, body: Body, stated: Statements, cited: Sequence[str]) -> None:
    paper, extraction = stated.paper, stated.extraction
    cited = ["" if stated.is_dropped(paper, "CITES", work) else work for work in cited]
    #: The start and end of each work's first citation.
    citing: dict[str, tuple[int, int]] = {}
    origins: dict[tuple[str, str], int] = {}
    sentences = {support.sentence for support in stated.edges.values() if support.sentence is not None}
    for citation in extraction.citations:
        if work := cited[citation.reference]:
            span = extraction.sentences[citation.sentence]
            for entity in () if citation.entity is None else stated.ids[citation.entity]:
                origins.setdefault((entity, work), span[0])
            if work not in citing or citation.entity is not None:
                sentences.add(citation.sentence)
            citing.setdefault(work, span)
    excerpts = {extraction.sentences[sentence][0]: extraction.evidence(sentence) for sentence in sentences}
    for start, (reference, work) in enumerate(zip(body.references, cited, strict=True), len(extraction.text) + 1):
        if work and work not in citing:
            citing[work] = start, start
            excerpts[start] = Evidence(reference.text or reference.title, _BIBLIOGRAPHY, None, None)
    insert(db, "body", [(paper, compact(stated.mentions), extraction.text, dump_body(body), compact(cited))])
    insert(db, "excerpt", ((paper, start, *evidence) for start, evidence in excerpts.items()))
    edges = ((paper, "CITES", work, paper, *span, _CERTAIN, False, "", "", None) for work, span in citing.items())
    insert(db, "link", edges)
    insert(db, "origin", ((paper, entity, work, start) for (entity, work), start in origins.items()))
