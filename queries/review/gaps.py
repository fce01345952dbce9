"""The baselines, benchmarks and metrics that the papers nearest to a draft use, and that it lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.approaches import roles_in
from paperatlas.graph.reading.links import EdgeKey
from paperatlas.graph.schema import Node
from paperatlas.queries.boards.measures import measure_of
from paperatlas.queries.drafts import Draft
from paperatlas.queries.review.points import point
from paperatlas.queries.review.subject import vote
from paperatlas.queries.review.wording import Wording
from paperatlas.queries.rows import Row, named, nodes_by_id, quoted
from paperatlas.queries.scope import DATA, RIVALRY, label_of
from paperatlas.records import Evidence


class Kind(NamedTuple):
    labels: Sequence[str]
    relations: Sequence[str]
    verb: str


KINDS = {
    "baseline": Kind(("Method",), RIVALRY, "compare with"),
    "benchmark": Kind(DATA, ("EVALUATED_ON",), "evaluate on"),
    "metric": Kind(("Metric",), ("MEASURED_BY",), "measure by"),
}
#: What a near paper's own method counts as a baseline, beside one that it compares with.
_OWN_METHOD = 0.5


def gaps(graph: Graph, draft: Draft, near: Mapping[str, float], name: str, limit: int, quotes: int) -> list[Row]:
    """`name` is one of `KINDS`, and `near` has the weight of each paper."""
    kind, rows = KINDS[name], list[Row]()
    links, weights = _usage(graph, near, kind)
    nodes = nodes_by_id(graph, links)
    ranked = [nodes[id] for id in sorted(links, key=lambda id: (-round(weights[id], 6), id))]
    telling = _other_measures(draft, ranked, links) if name == "metric" else list(filter(is_proper, ranked))
    for node, named_in in lacking(draft, telling):
        fields = named(node) | {"score": round(weights[node.id], 3), "papers": len(links[node.id])}
        finding = _finding(kind, links[node.id], named_in)
        rows.append(point(name, finding, fields | quoted(graph, links[node.id], quotes), named_in))
        if len(rows) == limit:
            break
    return rows


def lacking(draft: Draft, nodes: Sequence[Node]) -> Iterator[tuple[Node, Evidence | None]]:
    """Those that the draft has under no name; or only as background, each then with the sentence that names it."""
    wording, had = (
        Wording(draft),
        draft.with_role("evaluated_on", "measured_by", "outperforms", "compares", "uses", "extends"),
    )
    for node in nodes:
        if node.id not in had:
            is_used, named_in = wording.places([node.caption, *node.properties["aliases"]])
            if not is_used:
                yield node, named_in


def _usage(graph: Graph, near: Mapping[str, float], kind: Kind) -> tuple[dict[str, list[EdgeKey]], dict[str, float]]:
    """For each entity, one edge from each paper that uses it, and their share of the votes."""
    main = {(text.id, id) for text in graph.texts(near) for id in text.main} if kind.relations == RIVALRY else set()
    worth: dict[tuple[str, str], tuple[float, EdgeKey]] = {}
    for link, confidence in roles_in(graph, near, [*kind.relations, "PROPOSES"]):
        pair = link.paper, link.target
        if label_of(link.target) in kind.labels and (link.type != "PROPOSES" or pair in main):
            own = confidence * (_OWN_METHOD if link.type == "PROPOSES" else 1)
            worth[pair] = max(worth.get(pair, (0, link)), (own, link))
    links, weights = defaultdict(list), defaultdict[str, float](float)
    votes = {paper: vote(near[paper], names) for paper, names in Counter(paper for paper, _ in worth).items()}
    for own, link in sorted(worth.values(), key=lambda pair: (-pair[0] * votes[pair[1].paper], pair[1])):
        links[link.target].append(link)
        weights[link.target] += own * votes[link.paper] / sum(votes.values())
    return links, weights


def _other_measures(draft: Draft, metrics: list[Node], links: Mapping[str, list[EdgeKey]]) -> list[Node]:
    """Those that several papers use, and that are no other word for one of the draft's or for an earlier one."""
    own = [entity for entity in draft.extraction.entities if entity.type == "Metric" and entity.roles]
    families, found = {"", *(measure_of(*entity.forms).family for entity in own)}, []
    for metric in metrics:
        if len(links[metric.id]) > 1 and (family := measure_of(metric.caption).family) not in families:
            families.add(family)
            found.append(metric)
    return found


def is_proper(node: Node) -> bool:
    """Whether it is one thing that can be run, as "RoBERTa" is and "prior methods" are not."""
    return any(not name.islower() and not any(map(str.islower, name.split())) for name in node.properties["aliases"])


def _finding(kind: Kind, links: list[EdgeKey], named_in: Evidence | None) -> str:
    users = sum(link.type != "PROPOSES" for link in links)
    verb, _, rest = kind.verb.partition(" ")
    parts = [f"{users} of the nearest papers {verb}{'s' if users == 1 else ''} {rest} it"] if users else []
    if users < len(links):
        parts.append("one proposes it" if users else "One of the nearest papers proposes it")
    return f"{', and '.join(parts)}." + (f" The draft names it only in {named_in.section}." if named_in else "")
