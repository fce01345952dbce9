"""`papers`: a topic's papers, family by family."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from paperatlas.errors import AtlasError
from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.approaches import roles_in
from paperatlas.graph.reading.links import EdgeKey, Quote, quote
from paperatlas.graph.schema import Node
from paperatlas.graph.words.keeping import index_of
from paperatlas.graph.words.profiles import Profile
from paperatlas.graph.words.terms import quoted_phrases
from paperatlas.queries.citation_keys import citation_keys
from paperatlas.queries.ranking import Question, best_sentence, in_order, question, words_matched
from paperatlas.queries.rows import Row, first, named, nodes_by_id, traced
from paperatlas.queries.scope import DATA, RELATIONS, RIVALRY, WORKS_WITH, label_of, narrowed
from paperatlas.queries.topics.families import families
from paperatlas.queries.topics.members import Topic, topics_of

_DETAILS = ("authors", "year", "venue", "url", "doi", "arxiv")
#: How many of a family's benchmarks, and of its baselines, are listed.
_USUAL = 5


def papers(
    graph: Graph,
    texts: Sequence[str],
    *,
    year: int | None,
    venue: str | None,
    sure: bool,
    variants: bool,
    limit: int,
    quotes: int,
) -> list[Row]:
    if not texts:
        raise AtlasError("name a topic")
    topics = topics_of(graph, texts, variants)
    best = _surest_first(topics)
    wanted = (
        narrowed(graph, {id for id, topic in best.items() if topic.members[id].sure or not sure}, year, venue) or ()
    )
    ids = first([id for id in best if id in wanted], limit)
    family_of = families(graph, ids, [text for topic in topics for text in topic.wordings])
    groups: dict[str | None, list[str]] = defaultdict(list)
    for id in ids:
        groups[family_of.get(id)].append(id)
    own = {node.id for topic in topics for node in topic.named}
    reasons = _Reasons(graph, topics, ids)
    nodes, keys, rows = nodes_by_id(graph, ids), citation_keys(graph, ids), []
    for family in sorted(groups, key=lambda family: (family is None, -len(groups[family]), family)):
        usual = {
            "benchmarks": _usual(graph, groups[family], ["EVALUATED_ON"], DATA, own),
            "baselines": _usual(graph, groups[family], RIVALRY, ["Method"], own),
        }
        for id in groups[family]:
            rows.append(
                named(nodes[id])
                | {"key": keys[id], "topic": best[id].text, "family": family}
                | best[id].members[id]._asdict()
                | {name: nodes[id].properties[name] for name in _DETAILS}
                | usual
                | reasons.of(id, best[id], quotes)
            )
    return rows


def _surest_first(topics: list[Topic]) -> dict[str, Topic]:
    """Each paper with the topic that it is the most surely on."""
    pairs = [(id, member, topic) for topic in topics for id, member in topic.members.items()]
    pairs.sort(key=lambda pair: (not pair[1].sure, -(1 if pair[1].score is None else pair[1].score), pair[0]))
    best: dict[str, Topic] = {}
    for id, _, topic in pairs:
        best.setdefault(id, topic)
    return best


def _usual(
    graph: Graph, family: list[str], relations: Sequence[str], labels: Sequence[str], own: set[str]
) -> list[str]:
    """What the most of these papers have such an edge to. Where any is in two papers, those in one are left out."""
    pairs = {(link.paper, link.target) for link, _ in roles_in(graph, family, relations)}
    counts = Counter(id for _, id in pairs if label_of(id) in labels and id not in own)
    floor = min(2, max(counts.values(), default=0))
    nodes = nodes_by_id(graph, [id for id, count in counts.items() if count >= floor])
    ranked = sorted(nodes.values(), key=lambda node: (-counts[node.id], -node.properties["papers"], node.id))
    return [node.caption for node in ranked[:_USUAL]]


class _Reasons:
    """Why each paper is listed, and the sentences that show it."""

    def __init__(self, graph: Graph, topics: list[Topic], papers: list[str]) -> None:
        self._graph = graph
        self._asked: dict[str, Question] = {topic.text: question(graph, topic.text) for topic in topics}
        self._words = {text: words_matched(index_of(graph), papers, asked) for text, asked in self._asked.items()}
        wanted = {id for topic in topics for id in topic.entities}
        self._links: dict[str, list[EdgeKey]] = defaultdict(list)
        edges = [edge for edge in roles_in(graph, papers, RELATIONS) if edge[0].target in wanted] if wanted else []
        for link, _ in sorted(edges, key=lambda edge: (RELATIONS.index(edge[0].type), -edge[1], edge[0].target)):
            self._links[link.paper].append(link)
        self._entities: dict[str, Node] = nodes_by_id(graph, {link.target for link, _ in edges})
        self._profiles: dict[str, Profile] = {profile.id: profile for profile in in_order(graph, papers)}

    def of(self, paper: str, topic: Topic, quotes: int) -> Row:
        telling = RELATIONS if topic.members[paper].score is None else WORKS_WITH
        if links := [link for link in self._links[paper] if link.target in topic.entities and link.type in telling]:
            why = f"{links[0].type.lower().replace('_', ' ')} {self._entities[links[0].target].caption}"
            sources: list[Quote] = [quote(self._graph, link) for link in first(links, quotes)]
            return {"why": why} | traced(list({source.evidence: source for source in reversed(sources)}.values())[::-1])
        profile, asked = self._profiles[paper], self._asked[topic.text]
        matched, missing = self._words[topic.text][paper]
        parts = [f"has {', '.join(matched)}"] * bool(matched)
        parts += [f"lacks {', '.join(missing)}, but is like the topic's other papers"] * bool(missing)
        why = "; ".join(parts)
        return {"why": why} | traced([best_sentence(profile, asked.vector, quoted_phrases(topic.text))])
