"""Apply the user's corrections to the linked things, in the order in which they were made."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from paperatlas.graph.fixes.corrections import GONE, Correction, Thing
from paperatlas.graph.linking.clusters import Cluster
from paperatlas.graph.linking.naming import FAMILY, Naming
from paperatlas.graph.linking.senses import Context, Uses
from paperatlas.names import name_key

#: One end of an edge: a thing, or the id of a paper or result.
End = Cluster | str


def _kindred(a: str, b: str) -> bool:
    """Whether one thing may well get either label."""
    return FAMILY[a] == FAMILY[b] or {a, b} <= {"Method", "Task", "Concept"}


def _own_keys(cluster: Cluster) -> set[str]:
    """The keys of its names, without the forms that papers give only beside another."""
    given = map(name_key, (cluster.name, *cluster.given))
    return {*given, *(key for naming in cluster.uses for key in (naming.keys[0], naming.short))}


class Editor:
    """Edits `clusters` in place. A cluster that is left without uses is gone."""

    def __init__(
        self, clusters: list[Cluster], papers: Sequence[Context], corrections: Mapping[int, Correction]
    ) -> None:
        self._clusters, self._papers = clusters, papers
        self._merged_into: dict[Cluster, Cluster] = {}
        self._edges: list[tuple[End, str, End, tuple[str, ...]]] = []
        #: The numbers of the corrections that found nothing to correct.
        self.idle = [number for number, correction in corrections.items() if not self._apply(correction)]

    def dropped_edges(self) -> set[tuple[str, str, str, str]]:
        """(source, type, target, paper or ""), once the clusters have their ids."""

        def id_of(end: End) -> str:
            while end in self._merged_into:
                end = self._merged_into[end]
            return end if isinstance(end, str) else end.id

        edges = {(id_of(a), kind, id_of(b), paper) for a, kind, b, papers in self._edges for paper in papers or [""]}
        return {edge for edge in edges if edge[0] and edge[2]}  # a thing that was dropped since has no id

    @cached_property
    def _by_key(self) -> dict[str, set[Cluster]]:
        index = defaultdict(set)
        for cluster in self._clusters:
            for naming in cluster.uses:
                for key in naming.keys:
                    index[key].add(cluster)
        return index

    def _index(self, cluster: Cluster) -> None:
        given = map(name_key, (cluster.name, *cluster.given))
        for key in {*given, *(key for naming in cluster.uses for key in naming.keys)}:
            self._by_key[key].add(cluster)

    def _named(self, name: str) -> list[Cluster]:
        key = name_key(name)
        return [
            cluster
            for cluster in self._by_key.get(key, ())
            if any(key in naming.keys for naming in cluster.uses)
            or (cluster.uses and key in map(name_key, (cluster.name, *cluster.given)))
        ]

    def _papers_of(self, cluster: Cluster) -> set[str]:
        return {self._papers[paper].id for paper in cluster.papers()}

    def _find(self, thing: Thing) -> Cluster | None:
        """The thing of this name that the reference's paper names; failing that, one that can hardly be another."""
        key, family = name_key(thing.name), FAMILY.get(thing.label)

        def rank(cluster: Cluster) -> tuple[bool, bool, int, str]:
            return name_key(cluster.name) == key, FAMILY[cluster.label] == family, len(cluster.papers()), cluster.key

        def plausible(cluster: Cluster) -> bool:
            if family and not _kindred(cluster.label, thing.label):
                return False
            if not thing.paper:  # written by hand
                return True
            abbreviation = name_key(cluster.name) != key and any(naming.short == key for naming in cluster.uses)
            return not abbreviation and not all(naming.coined for naming in cluster.uses)

        for name in filter(None, (thing.name, thing.written)):
            if witnessed := [cluster for cluster in self._named(name) if thing.paper in self._papers_of(cluster)]:
                return max(witnessed, key=rank)
        return max(filter(plausible, self._named(thing.name)), key=rank, default=None)

    def _apply(self, correction: Correction) -> bool:
        if correction.action == "term":
            return self._term(correction.things[0], correction.aliases)
        ends = [t.name if t.label in ("Paper", "Result") else self._find(t) for t in correction.things]
        first, last = ends[0], ends[-1]
        if correction.action == "merge":
            found = [end for end in dict.fromkeys(ends) if isinstance(end, Cluster)]
            self._merge(found)
            return len(found) > 1
        if first is None or last is None or GONE in ends:
            return False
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
            self._index(first)
        elif correction.action == "retype":
            first.label = correction.value
        else:
            first.uses = {}
        return True

    def _drop_edge(self, source: End, target: End, correction: Correction) -> bool:
        """False if no paper could state the edge, because none names both its ends."""
        if correction.value == "MENTIONS" and isinstance(target, Cluster):
            return bool(self._take(target, lambda _, paper: paper == source))
        self._edges.append((source, correction.value, target, correction.papers))
        places = [set(correction.papers)] * bool(correction.papers)
        for end, thing in zip((source, target), correction.things, strict=True):
            places.append(self._papers_of(end) if isinstance(end, Cluster) else {thing.paper or end})
        # A variant is tied to its family by their names alone.
        return bool(set.intersection(*places[: -1 if correction.value == "IS_A" else None]))

    def _merge(self, clusters: list[Cluster]) -> None:
        for other in clusters[1:]:
            for naming, users in other.uses.items():
                clusters[0].uses[naming] = clusters[0].uses.get(naming, []) + users
            clusters[0].given += (other.name, *other.given)
            other.uses, self._merged_into[other] = {}, clusters[0]
            self._index(clusters[0])

    def _take(self, cluster: Cluster, wanted: Callable[[Naming, str], bool]) -> Uses:
        taken: Uses = {}
        kept: Uses = {}
        for naming, users in cluster.uses.items():
            for user in users:
                (taken if wanted(naming, self._papers[user].id) else kept).setdefault(naming, []).append(user)
        cluster.uses = kept
        return taken

    def _split(self, cluster: Cluster, correction: Correction) -> bool:
        aliases, papers, before = correction.aliases, correction.papers, cluster.uses
        keys = set(map(name_key, aliases))
        tests: list[Callable[[Naming], bool]] = [
            lambda naming: not keys or naming.keys[0] in keys,
            lambda naming: naming.forms[0] in aliases,  # they differ only in spelling, as MATH and math do
            lambda naming: not set(aliases).isdisjoint(naming.forms),  # they stand only beside another name
        ]
        for test in tests:
            taken = self._take(cluster, lambda naming, paper: test(naming) and (not papers or paper in papers))  # noqa: B023
            if taken and cluster.uses:
                break
            cluster.uses = before
        else:
            return False
        cluster.given = tuple(alias for alias in cluster.given if name_key(alias) not in keys)
        if name_key(cluster.name) in keys and not papers:
            cluster.name = Cluster.of("", cluster.uses).name
        new = Cluster.of("\t".join([cluster.key, *sorted(keys), *papers]), taken)
        new.name = correction.value or (aliases[0] if aliases and name_key(new.name) not in keys else new.name)
        self._clusters.append(new)
        self._index(new)
        return True

    def _term(self, term: Thing, aliases: tuple[str, ...]) -> bool:
        """The things that go by these names become one, but for namesakes that a paper defines or coins otherwise."""
        keys = set(map(name_key, (term.name, *aliases)))
        found: set[Cluster] = set()
        for name in (term.name, *aliases):
            named = [cluster for cluster in self._named(name) if name_key(name) in _own_keys(cluster)]
            named = [cluster for cluster in named if _kindred(cluster.label, term.label)] or named
            for cluster in named:
                defined = {naming.keys[0] for naming in cluster.uses if naming.short}
                coined = all(naming.coined for naming in cluster.uses)
                chosen = name_key(cluster.name) == name_key(name) and len(named) == 1 and not coined
                if chosen or (defined & keys if defined else not coined or len(named) == 1):
                    found.add(cluster)
            if named and found.isdisjoint(named) and not aliases:
                found.add(max(named, key=lambda cluster: (len(cluster.papers()), cluster.key)))
        if not found:
            return False
        first, *others = sorted(found, key=lambda cluster: cluster.key)
        self._merge([first, *others])
        first.name, first.label = term.name, term.label
        first.given += aliases
        self._index(first)
        return True
