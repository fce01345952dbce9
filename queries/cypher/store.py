"""The graph as one query sees it. Nothing is read until the query touches it, and nothing twice."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from functools import cache, partial
from itertools import groupby
from operator import attrgetter
from typing import Any, TypeVar

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading import elements
from paperatlas.graph.schema import EDGE_PROPERTIES, NODE_PROPERTIES, label_of
from paperatlas.queries.cypher.values import Edge, Node

_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")
#: After this many single reads of one sort, reading all at once is likely the quicker way.
SINGLE_READS = 3000


class Memo(dict[_Key, _Value]):
    """A dict that works out what it lacks."""

    def __init__(self, make: Callable[[_Key], _Value]) -> None:
        self._make = make

    def __missing__(self, key: _Key) -> _Value:
        self[key] = value = self._make(key)
        return value


class _Fetched(dict[Any, Any]):
    """A dict that fetches what it lacks. `fetch(key)` gives one key's item, if any, and `fetch(None)` all items."""

    def __init__(self, fetch: Callable[[Any], Iterable[tuple[Any, Any]]], patience: int, default: Any = None) -> None:
        self._fetch, self._patience, self._default = fetch, patience, default
        self._whole = False

    def whole(self) -> dict[Any, Any]:
        if not self._whole:
            self.clear()
            self.update(self._fetch(None))
            self._whole = True
        return self

    def __missing__(self, key: Any) -> Any:
        if self._whole or len(self) >= self._patience:
            return self.whole().get(key, self._default)
        self[key] = self._default
        self.update(self._fetch(key))
        return self[key]


class Store:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        #: The node of an id that is known to exist.
        self.nodes = Memo[str, Node](lambda id: Node(id, label_of(id)))
        self.count = cache(partial(elements.node_count, graph))
        self.edges = cache(self._edges)
        self.having = cache(self._having)
        self._columns = Memo[tuple[str, str], _Fetched](
            lambda key: _Fetched(partial(elements.property_values, graph, *key), SINGLE_READS)
        )
        self._details = Memo[str, _Fetched](
            lambda type: _Fetched(partial(elements.edge_details, graph, type), SINGLE_READS)
        )
        self._ids = cache(lambda label: [id for id, _ in elements.property_values(graph, label, "id")])
        self._ids_by_value = cache(self._invert)

    def labelled(self, label: str) -> Iterator[Node]:
        return map(self.nodes.__getitem__, self._ids(label))

    def node_property(self, node: Node, name: str) -> Any:
        if name == "id":
            return node.id
        return self._columns[node.label, name][node.id] if name in NODE_PROPERTIES[node.label] else None

    def edge_property(self, edge: Edge, name: str) -> Any:
        if name in elements.DETAILS:
            return self._details[edge.type][edge][elements.DETAILS.index(name)]
        return getattr(edge, name) if name in EDGE_PROPERTIES else None

    def properties(self, element: Node | Edge) -> dict[str, Any]:
        """All that the schema gives it, those that are null included."""
        if isinstance(element, Node):
            return {name: self.node_property(element, name) for name in NODE_PROPERTIES[element.label]}
        return {name: self.edge_property(element, name) for name in EDGE_PROPERTIES}

    def _having(self, labels: Collection[str], name: str, value: str) -> list[Node]:
        """The nodes whose property is this text. For "aliases", those that have it or a spelling of it."""
        if name == "aliases":
            ids = elements.spelled_like(self._graph, value)
        elif name == "id":
            ids = [value] if self._columns[label_of(value), "id"][value] else []
        else:
            known = [label for label in labels if NODE_PROPERTIES[label].get(name) is str]
            ids = [id for label in known for id in self._ids_by_value(label, name).get(value, ())]
        return [node for id in ids if (node := self.nodes[id]).label in labels]

    def _invert(self, label: str, name: str) -> dict[str, list[str]]:
        ids = defaultdict(list)
        for id, value in self._columns[label, name].whole().items():
            ids[value].append(id)
        return ids

    def _edges(self, sort: elements.EdgeSort) -> dict[str, list[Edge]]:
        """For each id, the edges of this sort that have it at the sort's end."""

        def fetch(id: str | None) -> list[tuple[str, list[Edge]]]:
            edges = elements.bare_edges(self._graph, sort, id)
            if id is not None:
                return [(id, list(edges))]
            return [(key, list(group)) for key, group in groupby(edges, attrgetter(sort.end))]

        return _Fetched(fetch, SINGLE_READS, [])
