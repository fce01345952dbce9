"""Following edges from a node: one, several in a row, or as few as reach another node."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from paperatlas.graph.reading.elements import EdgeSort
from paperatlas.graph.schema import NODE_PROPERTIES
from paperatlas.queries.cypher.store import Memo, Store
from paperatlas.queries.cypher.values import Edge, Node

#: For each node, its edges of the wanted sort, each with the node at its other end.
Steps = Mapping[Node, Sequence[tuple[Edge, Node]]]
#: Edges in a row, and the node that they lead to.
Trail = tuple[list[Edge], Node]


def steps_of(store: Store, types: frozenset[str], direction: str, labels: frozenset[str]) -> Steps:
    """`direction` is ">", "<" or "" for both, and `labels` are those that the other end may have."""
    outgoing = {label: store.edges(EdgeSort("source", label, labels, types)) for label in NODE_PROPERTIES}
    incoming = {label: store.edges(EdgeSort("target", label, labels, types)) for label in NODE_PROPERTIES}
    nodes = store.nodes

    def forth(node: Node) -> list[tuple[Edge, Node]]:
        return [(edge, nodes[edge.target]) for edge in outgoing[node.label][node.id]]

    def back(node: Node) -> list[tuple[Edge, Node]]:
        return [(edge, nodes[edge.source]) for edge in incoming[node.label][node.id]]

    def both(node: Node) -> list[tuple[Edge, Node]]:
        return forth(node) + [step for step in back(node) if step[1] is not node]  # a loop counts once

    return Memo({">": forth, "<": back, "": both}[direction])


def passing(steps: Steps, test: Callable[[Edge, Node], bool]) -> Steps:
    return Memo[Node, Sequence[tuple[Edge, Node]]](lambda node: [step for step in steps[node] if test(*step)])


def trails(steps: Steps, start: Node, least: int, most: int | None, used: Collection[Edge] = ()) -> Iterator[Trail]:
    """Every way of `least` to `most` edges that takes no edge twice, and none that is `used`."""
    if least == 0:
        yield [], start
    edges, taken = list[Edge](), set(used)
    choices = [iter(steps[start])] if most != 0 else []
    while choices:
        for edge, node in choices[-1]:
            if edge in taken:
                continue
            if len(edges) + 1 >= least:
                yield [*edges, edge], node
            if len(edges) + 1 != most:
                edges.append(edge)
                taken.add(edge)
                choices.append(iter(steps[node]))
                break
        else:
            choices.pop()
            if edges:
                taken.remove(edges.pop())


class Reach:
    """A breadth-first search from one node, which goes only as far as it is asked to."""

    def __init__(self, steps: Steps, start: Node) -> None:
        self.start, self._steps = start, steps
        self.depth, self.front = 0, [start]
        self.distances = {start: 0}
        self._arrivals: dict[Node, list[tuple[Edge, Node]]] = {}

    def grow(self) -> None:
        self.depth += 1
        last, self.front = self.front, []
        for near in last:
            for edge, far in self._steps[near]:
                if far not in self.distances:
                    self.distances[far], self._arrivals[far] = self.depth, []
                    self.front.append(far)
                if self.distances[far] == self.depth:
                    self._arrivals[far].append((edge, near))

    def ways_to(self, node: Node) -> Iterator[list[Edge]]:
        if node is self.start:
            yield []
        for edge, near in self._arrivals.get(node, ()):
            yield from ([*way, edge] for way in self.ways_to(near))


def shortest_ways(forth: Reach, back: Reach, most: int | None) -> Iterator[list[Edge]]:
    """Every shortest way between the starts of two searches. The one with the narrower front grows, until they meet."""
    while True:
        few, many = sorted((forth.distances, back.distances), key=len)
        if lengths := {node: distance + many[node] for node, distance in few.items() if node in many}:
            break
        if not (forth.front and back.front) or (most is not None and forth.depth + back.depth >= most):
            return
        min(forth, back, key=lambda reach: len(reach.front)).grow()
    length = min(lengths.values())
    if most is None or length <= most:
        # Each such way passes just one node at this distance from the start.
        middle = min(forth.depth, length)
        for node in (node for node in lengths if (lengths[node], forth.distances[node]) == (length, middle)):
            yield from (first + second[::-1] for first in forth.ways_to(node) for second in back.ways_to(node))
