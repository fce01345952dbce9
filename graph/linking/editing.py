"""Apply the user's corrections to the linked things, in the order in which they were made."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from paperatlas.graph.corrections import Correction, Reference
from paperatlas.graph.linking.clusters import Cluster
from paperatlas.graph.linking.naming import FAMILY, Naming
from paperatlas.graph.linking.senses import Context, Uses
from paperatlas.names import name_key

#: One end of an edge: a thing, or the id of a paper or result.
End = Cluster | str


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

        return {(id_of(a), kind, id_of(b), paper) for a, kind, b, papers in self._edges for paper in papers or [""]}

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

    def _find(self, thing: Reference) -> Cluster | None:
        def rank(cluster: Cluster) -> tuple[bool, bool, bool, int, str]:
            papers = cluster.papers()
            witnessed = any(self._papers[paper].id == thing.paper for paper in papers)
            alike = FAMILY[cluster.label] == FAMILY.get(thing.label)
            return witnessed, name_key(cluster.name) == name_key(thing.name), alike, len(papers), cluster.key

        best = max(self._named(thing.name), key=rank, default=None)
        # Without its witness, a name that another paper has coined is that paper's own thing.
        stranger = best and thing.paper and not rank(best)[0] and all(naming.coined for naming in best.uses)
        return None if stranger else best

    def _apply(self, correction: Correction) -> bool:
        if correction.action == "term":
            return self._term(correction.things[0], correction.aliases)
        ends = [t.name if t.label in ("Paper", "Result") else self._find(t) for t in correction.things]
        found = [end for end in dict.fromkeys(ends) if isinstance(end, Cluster)]
        first, last = ends[0], ends[-1]
        if correction.action == "merge":
            self._merge(found)
            return len(found) > 1
        if first is None or last is None:
            return False
        if correction.action == "drop-edge":
            if correction.value == "MENTIONS" and isinstance(last, Cluster):
                return bool(self._take(last, lambda _, paper: paper == first))
            self._edges.append((first, correction.value, last, correction.papers))
        elif isinstance(first, str):
            return False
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
        keys, papers = set(map(name_key, correction.aliases)), correction.papers
        before = cluster.uses
        taken = self._take(
            cluster, lambda naming, paper: (not keys or naming.keys[0] in keys) and (not papers or paper in papers)
        )
        if not (taken and cluster.uses):
            cluster.uses = before
            return False
        cluster.given = tuple(alias for alias in cluster.given if name_key(alias) not in keys)
        if name_key(cluster.name) in keys:
            cluster.name = Cluster.of("", cluster.uses).name
        self._clusters.append(Cluster.of("\t".join([cluster.key, *sorted(keys), *papers]), taken))
        self._index(self._clusters[-1])
        return True

    def _term(self, term: Reference, aliases: tuple[str, ...]) -> bool:
        """The things that go by these names become one, but for namesakes that a paper defines or coins otherwise."""
        keys = set(map(name_key, (term.name, *aliases)))
        named = {cluster for name in (term.name, *aliases) for cluster in self._named(name)}
        defined = {cluster: {naming.keys[0] for naming in cluster.uses if naming.short} for cluster in named}
        found = sorted((c for c in named if not defined[c] or defined[c] & keys), key=lambda cluster: cluster.key)
        found = found or sorted(named, key=lambda cluster: (-len(cluster.papers()), cluster.key))[:1]
        if found:
            self._merge(found)
            found[0].name, found[0].label = term.name, term.label
            found[0].given += aliases
            self._index(found[0])
        return bool(found)
