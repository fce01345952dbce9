"""Seeded queries for named paths that exist, with any of their nodes given by id, so that a match starts anywhere."""

import random
from collections import defaultdict

from paperatlas.graph.schema import label_of
from tests.cypher.generated.expressions import literal
from tests.cypher.generated.queries import Generated

_MOST_HOPS = 4


def walks(graph, seeds):
    steps = defaultdict(list)
    for edge in graph.edges():
        steps[edge.source].append((f"-[:{edge.type}{{}}]->", edge.target))
        steps[edge.target].append((f"<-[:{edge.type}{{}}]-", edge.source))
    return [Generated(_walk(random.Random(seed), steps), False) for seed in seeds]


def _walk(random, steps):
    hops = random.randint(1, _MOST_HOPS)
    given = random.sample(range(hops + 1), random.randint(min(hops, 2), hops + 1))

    def written(node, place):
        inside = f" {{id: {literal(node)}}}" if place in given else ""
        return f"({random.choice(['', f'n{place}'])}:{label_of(node)}{inside})"

    node = random.choice(sorted(steps))
    pattern = written(node, 0)
    for place in range(1, hops + 1):
        arrow, node = random.choice(steps[node])
        pattern += arrow.format(random.choice(["", "", "", "*1..2"])) + written(node, place)
    return (
        f"{random.choice(['', 'OPTIONAL '])}MATCH p = {pattern} RETURN [n IN nodes(p) | n.id] AS ids, length(p) AS hops"
    )
