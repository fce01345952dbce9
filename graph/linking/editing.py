"""Apply the user's corrections to the linked things, in the order in which they were made."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from paperatlas.graph.fixes.amending import Amendment
from paperatlas.graph.fixes.corrections import GONE, SLOT_EDGES, Correction, Thing
from paperatlas.graph.linking.clusters import Cluster
from paperatlas.graph.linking.finding import Finder
from paperatlas.graph.linking.naming import Naming, Uses
from paperatlas.names import name_key

#: One end of an edge: a thing, or the id of a paper or result.
End = Cluster | str


def keys_named(corrections: Iterable[Correction]) -> set[str]:
    """The keys of all the names by which these corrections may look for a thing."""
    names: set[str] = set()
    for correction in corrections:
        names.update(correction.aliases, *((thing.name, thing.written) for thing in correction.things))
    return {name_key(name) for name in names if name}


class Editor:
    """Edits `clusters` in place. They must include every thing that has one of the corrections' `keys_named`."""

    def __init__(self, clusters: list[Cluster], corrections: Mapping[int, Correction]) -> None:
        self._clusters, self._finder = clusters, Finder(clusters)
        self._merged_into: dict[Cluster, Cluster] = {}
        self._edges: list[tuple[End, str, End, tuple[str, ...]]] = []
        #: The paper, source, type and target of each amendment.
        self._added: list[tuple[str, End, str, End]] = []
        #: Holds the uses that belong to no thing any more.
        self.dropped = Cluster("", {}, "", "")
        #: The numbers of the corrections that found nothing to correct.
        self.idle = [number for number, correction in corrections.items() if not self._apply(correction)]

    def things(self) -> list[Cluster]:
        return [cluster for cluster in self._clusters if cluster.uses]

    def dropped_edges(self) -> set[tuple[str, str, str, str]]:
        """(source, type, target, paper or ""), for the edges whose ends are still there."""
        edges = set()
        for source, kind, target, papers in self._edges:
            ends = [self._after_merges(source), self._after_merges(target)]
            if all(isinstance(end, str) or end.uses for end in ends):
                edges |= {(_tag(ends[0]), kind, _tag(ends[1]), paper) for paper in papers or [""]}
        return edges

    def amendments(self) -> list[Amendment]:
        """In the order in which they were made, and only those whose ends are still there."""
        found = []
        for paper, source, kind, target in self._added:
            ends = [self._after_merges(source), self._after_merges(target)]
            if all(isinstance(end, str) or end.uses for end in ends):
                found.append(Amendment(paper, _tag(ends[0]), kind, _tag(ends[1])))
        return found

    def _after_merges(self, end: End) -> End:
        while isinstance(end, Cluster) and end in self._merged_into:
            end = self._merged_into[end]
        return end

    def _apply(self, correction: Correction) -> bool:
        if correction.action == "term":
            return self._term(correction.things[0], correction.aliases)
        if correction.action == "part":  # the papers are parted before they are linked
            return True
        ends = [t.name if t.label in ("Paper", "Result") else self._finder.find(t) for t in correction.things]
        first, last = ends[0], ends[-1]
        if correction.action == "merge":
            return self._merge_named(correction.things, ends)
        if first is None or last is None or GONE in ends:
            return False
        if correction.action in ("add", "result"):
            return self._amend(first, ends[1:], correction)
        if correction.action == "drop-edge":
            return self._drop_edge(first, last, correction)
        if isinstance(first, str):
            if (correction.action, correction.things[0].label) != ("drop", "Result"):
                return False
            self._edges.append((correction.things[0].paper, "REPORTS", first, ()))
        elif correction.action == "split":
            return self._split(first, correction)
        elif correction.action == "rename":
            first.name = correction.value
            self._finder.add(first)
        elif correction.action == "retype":
            first.label = correction.value
        else:
            _move(first, self.dropped)
        return True

    def _amend(self, source: End, targets: list[End | None], correction: Correction) -> bool:
        paper = correction.papers[0] if correction.action == "add" else correction.things[0].paper
        kinds = [correction.value or SLOT_EDGES[thing.label] for thing in correction.things[1:]]
        found = [(kind, target) for kind, target in zip(kinds, targets, strict=True) if target is not None]
        if paper == GONE or len(found) < len(targets):
            return False
        self._added += [(paper, source, kind, target) for kind, target in (*found, *correction.changes)]
        return True

    def _drop_added(self, source: End, target: End, correction: Correction) -> bool:
        """Take back what earlier corrections added of this edge. Returns whether they added one like it."""
        alike = [
            edge
            for edge in self._added
            if (edge[2], self._after_merges(edge[3])) == (correction.value, target)
            and edge[0] in (correction.papers or [edge[0]])
        ]
        self._added = [edge for edge in self._added if edge not in alike or self._after_merges(edge[1]) != source]
        return bool(alike)

    def _drop_edge(self, source: End, target: End, correction: Correction) -> bool:
        """False if no paper could state the edge, because none names both its ends."""
        was_added = self._drop_added(source, target, correction)
        if correction.value == "MENTIONS" and isinstance(target, Cluster):
            return _move(target, self.dropped, lambda _, paper: paper == source) or was_added
        self._edges.append((source, correction.value, target, correction.papers))
        places = [set(correction.papers)] if correction.papers else []
        for end, thing in zip((source, target), correction.things, strict=True):
            places.append(end.papers() if isinstance(end, Cluster) else {thing.paper or end})
        if correction.value == "IS_A":  # the paper that is cited for a variant need not name its family
            places.pop()
        return was_added or bool(set.intersection(*places))

    def _merge_named(self, things: Iterable[Thing], ends: Iterable[End | None]) -> bool:
        """The thing that takes in the others keeps the name and type that it had then, whatever papers come later."""
        found: dict[Cluster, Thing] = {}
        for thing, end in zip(things, ends, strict=True):
            if isinstance(end, Cluster):
                found.setdefault(end, thing)
        if len(found) < 2:
            return False
        (first, named), *_ = found.items()
        self._merge(list(found))
        if named.paper:  # not written by hand
            first.name, first.label = named.name, named.label or first.label
            self._finder.add(first)
        return True

    def _merge(self, clusters: list[Cluster]) -> None:
        first, *others = clusters
        for other in others:
            first.given += (other.name, *other.given)
            _move(other, first)
            self._merged_into[other] = first
        self._finder.add(first)

    def _split(self, cluster: Cluster, correction: Correction) -> bool:
        aliases, papers, before = correction.aliases, correction.papers, cluster.uses
        keys = set(map(name_key, aliases))
        tests: list[Callable[[Naming], bool]] = [
            lambda naming: not keys or name_key(naming.name) in keys,
            lambda naming: naming.name in aliases,  # they differ only in spelling, as MATH and math do
            lambda naming: not set(aliases).isdisjoint(naming.forms),  # they stand only beside another name
        ]
        for test in tests:
            taken = Cluster("", {}, "", "")
            _move(cluster, taken, lambda naming, paper: test(naming) and (not papers or paper in papers))  # noqa: B023
            if taken.uses and cluster.uses:
                break
            cluster.uses = before
        else:
            return False
        cluster.given = tuple(alias for alias in cluster.given if name_key(alias) not in keys)
        if name_key(cluster.meaning) in keys:
            cluster.meaning = ""
        if name_key(cluster.name) in keys and not papers:
            cluster.name = Cluster.of("", cluster.uses).name
        origin = f"split {sum(other.split_off for other in self._clusters)}"
        new = Cluster.of("\t".join([cluster.key, *sorted(keys), *papers]), taken.uses, origin=origin)
        new.name = correction.value or (aliases[0] if aliases and name_key(new.name) not in keys else new.name)
        new.split_off = True
        self._clusters.append(new)
        self._finder.add(new)
        return True

    def _term(self, term: Thing, aliases: tuple[str, ...]) -> bool:
        if not (found := self._finder.of_term(term, aliases)):
            return False
        self._merge(found)
        found[0].name, found[0].label = term.name, term.label
        found[0].given += aliases
        self._finder.add(found[0])
        return True


def _tag(end: End) -> str:
    return end if isinstance(end, str) else end.tag


def _move(source: Cluster, target: Cluster, wanted: Callable[[Naming, str], bool] = lambda *_: True) -> bool:
    """Move all uses, or the wanted ones. Returns whether there were any."""
    kept: Uses = defaultdict(list)
    moved = False
    for naming, papers in source.uses.items():
        for paper in papers:
            if wanted(naming, paper):
                target.uses.setdefault(naming, []).append(paper)
                moved = True
            else:
                kept[naming].append(paper)
    source.uses = dict(kept)
    return moved
