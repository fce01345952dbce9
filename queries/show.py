"""`show`: all that the atlas holds on one entity, paper or reference."""

from collections import defaultdict
from collections.abc import Iterable

from paperatlas.errors import AtlasError
from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import find, typed
from paperatlas.graph.reading.bodies import body_of, outline
from paperatlas.graph.reading.citations import origins, references_titled
from paperatlas.graph.reading.links import links_between, sources_of, targets_of
from paperatlas.graph.schema import LINK_EDGES, ROLE_EDGES, Node
from paperatlas.queries.results import results_of
from paperatlas.queries.rows import Row, first, named, nodes_by_id, quoted, traced
from paperatlas.records import ABSTRACT_SECTION, ENTITY_TYPES

_ORDER = (*LINK_EDGES, *ROLE_EDGES, "MENTIONS", "CITES")
#: Unless told otherwise: how many rows of each relation a thing gets that has more papers than this.
_FEW = 5
#: Unless told otherwise: how many mentions, citations and results are listed of the hundreds that a body has.
_OF_A_BODY = 10
#: A work that is cited beside a name less often than this share of the commonest one is a passing remark.
_ORIGIN = 0.5


def show(graph: Graph, name: str, limit: int | None, quotes: int) -> Row:
    node = _find(graph, name)
    if limit is None and node.properties.get("papers", 0) > _FEW:
        limit = _FEW
    limits = dict.fromkeys(_ORDER, limit or 0)
    answer = named(node) | {key: value for key, value in node.properties.items() if key != "title"}
    targets = targets_of(graph, node.id)
    if node.label == "Paper":
        answer |= _contents(graph, node.id)
        targets += [("CITES", work) for work in _papers_first(graph, _cited(graph, node.id))]
        if limit is None:
            limits |= {"CITES": _OF_A_BODY, "MENTIONS": _OF_A_BODY if node.properties["whole"] else 0}
    elif node.label in ENTITY_TYPES:
        answer["cited_as"] = _cited_as(graph, node.id, quotes)
    links = _links(graph, node, targets, "out", limits, quotes)
    links += _links(graph, node, sources_of(graph, node.id), "in", limits, quotes)
    answer["links"] = sorted(links, key=lambda row: row["relation"] != "PROPOSES")
    claims = results_of(graph, node, [node.id])
    return answer | {"results": _main_results(claims, limit), "total_results": len(claims)}


def _find(graph: Graph, name: str) -> Node:
    """A reference is found by its id, or by its title where nothing else has that name."""
    try:
        return find(graph, name)
    except AtlasError:
        if found := list(graph.nodes("Reference", ids=[typed(name), *references_titled(graph, typed(name))])):
            return max(found, key=lambda node: node.properties["papers"])
        raise


def _contents(graph: Graph, paper: str) -> Row:
    body = body_of(graph, paper)
    tables = [{"label": t.label, "caption": t.caption, "page": t.page} for t in body.tables] if body else []
    headings = [heading._asdict() for heading in outline(body)] if body else []
    return {"text": next(graph.texts([paper])).text, "outline": headings, "tables": tables}


def _cited(graph: Graph, paper: str) -> list[str]:
    return [edge.target for edge in graph.edges(sources=[paper], papers=[paper]) if edge.type == "CITES"]


def _papers_first(graph: Graph, works: Iterable[str]) -> list[str]:
    """The atlas's own papers, then the references that the most papers cite."""
    nodes = graph.nodes("Paper", "Reference", ids=works)
    return [node.id for node in sorted(nodes, key=lambda n: (n.label != "Paper", -n.properties.get("papers", 0)))]


def _cited_as(graph: Graph, entity: str, quotes: int) -> list[Row]:
    """The works that papers usually cite beside an entity's name."""
    found = origins(graph, entity)
    enough = _ORIGIN * max(map(len, found.values()), default=0)
    nodes = nodes_by_id(graph, found)
    return [
        named(nodes[work]) | {"papers": len(own)} | traced(first(own, quotes))
        for work, own in found.items()
        if len(own) >= enough
    ]


def _main_results(claims: list[Row], limit: int | None) -> list[Row]:
    """What abstracts claim comes first, then the papers' own figures, then those that they quote."""

    def in_body(row: Row) -> bool:
        return bool(row["section"] != ABSTRACT_SECTION)

    ordered = sorted(claims, key=lambda row: (in_body(row), in_body(row) and not row["own"]))
    if limit is None:
        limit = sum(not in_body(row) for row in claims) + _OF_A_BODY
    return first(ordered, limit)


def _links(
    graph: Graph, node: Node, ends: Iterable[tuple[str, str]], direction: str, limits: dict[str, int], quotes: int
) -> list[Row]:
    """The first neighbours by each relation. `total` says how many there are."""
    groups: dict[str, list[str]] = defaultdict(list)
    for relation, other in ends:
        groups[relation].append(other)
    shown = [(relation, other) for relation in _ORDER for other in first(groups[relation], limits[relation])]
    others, rows = nodes_by_id(graph, (other for _, other in shown)), []
    for relation, other in shown:
        source, target = (node.id, other) if direction == "out" else (other, node.id)
        links = links_between(graph, source, relation, target)
        row = {"relation": relation, "direction": direction, "total": len(groups[relation]), **named(others[other])}
        rows.append(row | {"papers": len(links)} | quoted(graph, links, quotes))
    return rows
