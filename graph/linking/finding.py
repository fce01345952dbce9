"""Find the things that a correction names."""

from collections import defaultdict
from collections.abc import Iterable

from paperatlas.graph.fixes.corrections import Thing
from paperatlas.graph.linking.clusters import Cluster
from paperatlas.graph.linking.naming import KIND, kindred
from paperatlas.names import name_key


class Finder:
    def __init__(self, clusters: Iterable[Cluster]) -> None:
        self._by_key: dict[str, set[Cluster]] = defaultdict(set)
        for cluster in clusters:
            self.add(cluster)

    def add(self, cluster: Cluster) -> None:
        """Also to be called when a thing has gained a name."""
        for key in _keys(cluster):
            self._by_key[key].add(cluster)

    def find(self, thing: Thing) -> Cluster | None:
        """The thing of this name that the correction's paper names; failing that, one that can hardly be another."""
        key, kind = name_key(thing.name), KIND.get(thing.label)

        def rank(cluster: Cluster) -> tuple[bool, bool, int, str]:
            return name_key(cluster.name) == key, KIND[cluster.label] == kind, len(cluster.papers()), cluster.key

        def plausible(cluster: Cluster) -> bool:
            if kind and not kindred(cluster.label, thing.label):
                return False
            if not thing.paper:  # written by hand
                return True
            abbreviation = name_key(cluster.name) != key and any(name_key(n.short) == key for n in cluster.uses)
            return not abbreviation and not _only_coined(cluster)

        for name in filter(None, (thing.name, thing.written)):
            if witnessed := [cluster for cluster in self._named(name) if thing.paper in cluster.papers()]:
                return max(witnessed, key=rank)
        return max(filter(plausible, self._named(thing.name)), key=rank, default=None)

    def of_term(self, term: Thing, aliases: tuple[str, ...]) -> list[Cluster]:
        """The things that go by these names, but for namesakes that a paper defines or coins otherwise."""
        keys = set(map(name_key, (term.name, *aliases)))
        found: set[Cluster] = set()
        for name in (term.name, *aliases):
            named = [cluster for cluster in self._named(name) if name_key(name) in _own_keys(cluster)]
            named = [cluster for cluster in named if kindred(cluster.label, term.label)] or named
            for cluster in named:
                defined = {name_key(naming.name) for naming in cluster.uses if naming.short}
                coined = _only_coined(cluster)
                chosen = name_key(cluster.name) == name_key(name) and len(named) == 1 and not coined
                if chosen or (defined & keys if defined else not coined or len(named) == 1):
                    found.add(cluster)
            if named and found.isdisjoint(named) and not aliases:
                found.add(max(named, key=lambda cluster: (len(cluster.papers()), cluster.key)))
        return sorted(found, key=lambda cluster: cluster.key)

    def _named(self, name: str) -> list[Cluster]:
        key = name_key(name)
        return [cluster for cluster in self._by_key.get(key, ()) if cluster.uses and key in _keys(cluster)]


def _only_coined(cluster: Cluster) -> bool:
    return all(naming.coined for naming in cluster.uses)


def _keys(cluster: Cluster) -> set[str]:
    return _own_keys(cluster).union(*(naming.keys for naming in cluster.uses))


def _own_keys(cluster: Cluster) -> set[str]:
    """The keys of its names, without the forms that papers give only beside another."""
    return set(map(name_key, (cluster.name, *cluster.given))).union(*(naming.own_keys for naming in cluster.uses))
