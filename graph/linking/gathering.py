"""Gather the names of one block into things.

The commonest name founds a thing. Each further name joins the founder that it is most surely one with, or founds a
thing of its own. So no chain of likenesses can join two unlike names, and a rare name cannot move a common one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from paperatlas.graph.linking.clusters import Cluster, commonest
from paperatlas.graph.linking.likeness import Name, sameness
from paperatlas.graph.linking.naming import KIND, Uses, cased_key
from paperatlas.graph.linking.prior import prior
from paperatlas.graph.linking.scoring import model
from paperatlas.graph.linking.senses import Reading
from paperatlas.names import name_key

#: A name is compared with so many founders at most.
_MOST_FOUNDERS = 32


@dataclass
class Candidate:
    """The readings that are surely one thing: those with one meaning."""

    key: str
    name: Name
    readings: list[Reading]
    papers: int


def gather(block: str, readings: Iterable[Reading]) -> list[Cluster]:
    things: list[list[Candidate]] = []
    for candidate in candidates(readings):
        open_things = [thing for thing in things[:_MOST_FOUNDERS] if _may_join(candidate, thing)]
        scores = [sameness(thing[0].name, candidate.name) for thing in open_things]
        if scores and max(scores) >= model().names.threshold:
            open_things[scores.index(max(scores))].append(candidate)
        else:
            things.append([candidate])
    return [_cluster(block, thing) for thing in things]


def candidates(readings: Iterable[Reading]) -> list[Candidate]:
    """The commonest first, and coinages last."""
    by_key: dict[str, list[Reading]] = defaultdict(list)
    for reading in readings:
        by_key[_key(reading)].append(reading)
    found = [_candidate(key, own) for key, own in by_key.items()]
    return sorted(found, key=lambda c: (c.name.coined, -c.papers, -prior().known(c.name.text).papers, c.key))


def _key(reading: Reading) -> str:
    if reading.owner:
        return f"{name_key(reading.meaning)}\t{reading.owner}"
    # One word that the field does not know may be a metric here and a dataset there.
    doubtful = reading.meaning.isalnum() and not prior().known(reading.meaning).types
    return f"{cased_key(reading.meaning)} {KIND[reading.naming.type]}" if doubtful else cased_key(reading.meaning)


def _candidate(key: str, readings: list[Reading]) -> Candidate:
    texts: Counter[str] = Counter()
    types: Counter[str] = Counter()
    shorts: Counter[str] = Counter()
    for naming, meaning, _, papers in readings:
        texts[meaning] += len(papers)
        types[naming.type] += len(papers)
        if naming.short:
            shorts[name_key(naming.short)] += len(papers)
    name = Name(commonest(texts), commonest(types), bool(readings[0].owner), commonest(shorts) if shorts else "")
    return Candidate(key, name, readings, texts.total())


def _may_join(candidate: Candidate, thing: list[Candidate]) -> bool:
    """A coinage that is not spelled out has been weighed against the other uses of its name, in their contexts."""
    if not candidate.name.coined:
        return True
    ours, theirs = candidate.name, thing[0].name
    weighed = not (ours.short or theirs.short) and name_key(ours.text) == name_key(theirs.text)
    return not weighed and not any(member.name.coined for member in thing if not prior().known(member.name.text).papers)


def _cluster(block: str, thing: list[Candidate]) -> Cluster:
    uses: Uses = defaultdict(list)
    for reading in (reading for candidate in thing for reading in candidate.readings):
        uses[reading.naming] += reading.papers
    founder = thing[0]
    key = founder.key if founder.name.coined else f"{founder.key} {block}"
    return Cluster.of(key, dict(uses), founder.name.text, block)
