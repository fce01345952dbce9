"""`path`: the most telling chain of facts between two things."""

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.links import links_between
from paperatlas.queries.rows import Row, named, nodes_by_id, quoted
from paperatlas.queries.scope import find_pair


def path(graph: Graph, a: str, b: str, quotes: int) -> list[Row]:
    from paperatlas.queries.chains import cheapest_chain

    start, end = find_pair(graph, a, b)
    steps = cheapest_chain(graph, start.id, end.id)
    nodes, rows = nodes_by_id(graph, [start.id, *(step.there for step in steps)]), []
    for number, (here, relation, direction, there) in enumerate(steps, 1):
        source, target = (here, there) if direction == "out" else (there, here)
        links = links_between(graph, source, relation, target)
        row = {"step": number, **named(nodes[here], "from_"), "relation": relation, "direction": direction}
        rows.append(row | named(nodes[there], "to_") | {"papers": len(links)} | quoted(graph, links, quotes))
    return rows
