"""`review`: the points in their order, and the notes on what could not be checked."""

from collections.abc import Iterator

from paperatlas.graph.linked import Graph
from paperatlas.queries.drafts import Draft
from paperatlas.queries.review.bibliography import Bibliography
from paperatlas.queries.review.citations import uncited
from paperatlas.queries.review.figures import better_figures, figures_of, understated_rivals
from paperatlas.queries.review.gaps import KINDS, gaps
from paperatlas.queries.review.names import taken_names
from paperatlas.queries.review.points import point
from paperatlas.queries.review.subject import Subject, subject_of
from paperatlas.queries.rows import Row, named, nodes_by_id
from paperatlas.queries.similar import similar_to
from paperatlas.text import counted


def review(graph: Graph, draft: Draft, limit: int, quotes: int) -> list[Row]:
    bibliography, figures = Bibliography(draft), figures_of(graph, draft)
    subject = subject_of(graph, draft, bibliography)
    rows = [*_notes(graph, draft, bool(bibliography), subject), *_closest(graph, draft, bibliography, limit, quotes)]
    if bibliography:
        listed = {row["id"] for row in rows}
        rows += uncited(graph, bibliography, subject.near, listed, limit, quotes)
    rows += [row for kind in KINDS for row in gaps(graph, draft, subject.near, kind, limit, quotes)]
    rows += better_figures(figures, limit, quotes) + understated_rivals(figures, limit, quotes)
    return [*rows, *taken_names(graph, draft, quotes), _figures_checked(draft, len(figures))]


def _notes(graph: Graph, draft: Draft, has_references: bool, subject: Subject) -> Iterator[Row]:
    if subject.is_thin:
        held = f"only {counted(subject.size, 'paper')}" if subject.size else "no paper"
        finding = f"The atlas holds too little on this subject to judge: it has {held} near the draft."
        yield point("too_little", f"{finding} The closest ones may be far from it.", {"papers": subject.size})
    for node in nodes_by_id(graph, draft.itself).values():
        yield point("note", f"The atlas has this paper, as {node.id}. It is left out of the review.", named(node))
    if not draft.paper.body:
        yield point("note", "The draft is an abstract alone, so its paper may have what it seems to lack.")
    if not has_references:
        yield point("note", "No bibliography was found in the draft, so its citations are not checked.")


def _closest(graph: Graph, draft: Draft, bibliography: Bibliography, limit: int, quotes: int) -> Iterator[Row]:
    rows = similar_to(graph, draft.profile, draft.itself, limit, quotes)
    nodes = nodes_by_id(graph, [row["id"] for row in rows])
    for row in rows:
        cited = bibliography.has(nodes[row["id"]]) if bibliography else None
        verdict = {True: " The draft cites it.", False: " The draft does not cite it.", None: ""}[cited]
        shares = ", ".join(row["shared"] + row["words"]) or "a few words"
        yield point("closest", f"It shares {shares}.{verdict}", row | {"cited": cited})


def _figures_checked(draft: Draft, placed: int) -> Row:
    """Silence on a figure is no sign that it is the best."""
    if not (found := len(draft.extraction.results)):
        return point("note", "No figure was found in the draft.")
    rest = " The others are not checked." if placed < found else ""
    return point("note", f"The atlas has comparable figures for {placed:,} of the {found:,} in the draft.{rest}")
