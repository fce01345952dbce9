"""Which entities are one benchmark under different conditions, as "BirdSet", "BirdSet val" and "BirdSet 64×64" are."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.results import data_named, measured_on, papers_measuring
from paperatlas.names import name_key
from paperatlas.queries.boards.conditions import Condition, conditions_of, taken_from

#: The side of a square image at the end of a name. Other numbers there count classes or items, as in "CIFAR-100".
_SIDE = re.compile(r"(?<=[^\W\d_])[- _]?(32|64|128|256|512|1024)$")


class Benchmark(NamedTuple):
    """The benchmark that an entity is, with the conditions that the entity's name adds."""

    id: str
    name: str
    conditions: tuple[Condition, ...] = ()


class Benchmarks:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        #: The benchmark that each entity with a result is.
        self.of = {id: self.named(id, name) for id, name in measured_on(graph).items()}

    def named(self, id: str, name: str) -> Benchmark:
        """An entity stands for itself, unless its name is that of another with conditions added."""
        rest, conditions = taken_from(name)
        if side := _SIDE.search(rest):
            rest, conditions = rest[: side.start()], conditions + conditions_of(f"{side[1]}×{side[1]}")
        if conditions and (base := data_named(self._graph, name_key(rest))):
            return Benchmark(*base, tuple(conditions))
        return Benchmark(id, name)

    def shared(self) -> list[str]:
        """The entities of the benchmarks on which more than one paper has results."""
        papers = defaultdict(set)
        for entity, paper in papers_measuring(self._graph):
            if entity in self.of:
                papers[self.of[entity].id].add(paper)
        return [id for id, benchmark in self.of.items() if len(papers[benchmark.id]) > 1]

    def with_others(self, ids: Iterable[str]) -> set[str]:
        """These entities, and the others that are the same benchmarks."""
        given = set(ids)
        bases = given | {self.of[id].id for id in given & self.of.keys()}
        return given | {id for id, benchmark in self.of.items() if benchmark.id in bases}
