"""Put the user's own edges and corrected results among what a paper states."""

from collections.abc import Container, Iterator, Sequence

from paperatlas.graph.deriving.edges import Statements, Support
from paperatlas.graph.fixes.amending import RESULT_FIELDS, Amendment, amended
from paperatlas.graph.schema import BY_USER, CARRIED_EDGES, EDGE_ENDS, RESULT_SLOTS, ROLE_EDGES

_CERTAIN = 1.0


def amend(stated: Statements, amendments: Sequence[Amendment], cited: Container[str]) -> None:
    """`cited` has the works of the paper's bibliography, whose edges are written from there."""
    for amendment in amendments:
        if amendment.type in (*RESULT_SLOTS, *RESULT_FIELDS):
            _correct_result(stated, amendment)
        elif amendment.type != "CITES" or amendment.target not in cited or stated.is_dropped(*amendment[1:]):
            for source in _sources(stated, amendment):
                _add(stated, source, amendment.type, amendment.target)


def _correct_result(stated: Statements, amendment: Amendment) -> None:
    paper, id, kind, target = amendment
    if id not in stated.results:  # it is dropped
        return
    support = stated.edges[paper, "REPORTS", id]._replace(confidence=_CERTAIN, basis=BY_USER)
    stated.edges[paper, "REPORTS", id] = support
    if kind in RESULT_FIELDS:
        stated.results[id] = amended(stated.results[id], kind, target)
    elif _fits(target, EDGE_ENDS[kind][1]):
        stated.edges = {ends: own for ends, own in stated.edges.items() if ends[:2] != (id, kind)}
        stated.edges[id, kind, target] = support


def _sources(stated: Statements, amendment: Amendment) -> Iterator[str]:
    """A role of a paper and the same role of its one main contribution are one statement."""
    _, source, kind, target = amendment
    yield source
    pair = {stated.paper, *stated.main}
    if kind in CARRIED_EDGES and source in pair and (source != stated.paper or len(pair) == 2):
        other = stated.main[0] if source == stated.paper else stated.paper
        if not stated.is_dropped(other, kind, target):
            yield other


def _add(stated: Statements, source: str, kind: str, target: str) -> None:
    if source != target:
        stated.edges.setdefault((source, kind, target), Support(_CERTAIN, None, basis=BY_USER))
        if kind in ROLE_EDGES and source == stated.paper:
            stated.edges.pop((source, "MENTIONS", target), None)


def _fits(entity: str, labels: Sequence[str]) -> bool:
    """A later correction may have given it another label."""
    return entity.partition(":")[0].title() in labels
