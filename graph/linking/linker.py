"""Link the papers' names, step by step, redoing only what a change reaches.

Each step is a function of what the step before has filed under one place, so any order of changes ends in one graph:

    paper → namings by handle → readings by block → things by the id that they want → entities → ties

Uses, ties and corrected edges know a thing by its tag, so a new name or id for it leaves them as they are.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from paperatlas.graph.fixes.amending import Amendment
from paperatlas.graph.fixes.corrections import Correction
from paperatlas.graph.linking.clusters import Cluster, ids
from paperatlas.graph.linking.editing import Editor, keys_named
from paperatlas.graph.linking.entities import EntityTable, UseTable
from paperatlas.graph.linking.families import Claim, Families
from paperatlas.graph.linking.gathering import gather
from paperatlas.graph.linking.meanings import Context
from paperatlas.graph.linking.papers import Named
from paperatlas.graph.linking.rewording import reworded
from paperatlas.graph.linking.senses import Reading, Senses
from paperatlas.graph.linking.shelves import Drawer, Shelf
from paperatlas.graph.linking.spelling import block_of

#: The blocks that corrections name are gathered and edited together, and filed as this one source.
_CORRECTED = ""
#: The place of the uses that the user has dropped.
_DROPPED = ""

_T = TypeVar("_T")
#: Source, type, target, and the paper that states it, or "" for any.
DroppedEdge = tuple[str, str, str, str]


class Linker:
    """Call `put` for each paper that is new, changed or gone, and then `settle`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._uses = UseTable(db)
        self._papers = Drawer(db, "paper", Named)
        self._contexts = Drawer(db, "context", Context)
        self._corrected = Drawer(db, "corrected", list[str])
        self._readings = Shelf(db, "readings", list[Reading])
        #: Under the key of every form, the blocks that have it.
        self._blocks = Shelf(db, "blocks", list[str])
        self._things = Shelf(db, "things", list[Cluster])
        self.families = Families(db)
        self.entities = EntityTable(db, self.families)
        self._handles: set[str] = set()
        #: The papers whose entities or ties may have changed.
        self.touched: set[str] = set()
        #: The numbers of the corrections that found nothing to correct.
        self.idle: list[int] = []
        self.dropped: set[DroppedEdge] = set()
        self.amendments: list[Amendment] = []

    def put(self, paper: str, named: Named | None, context: Context | None) -> None:
        before, after = (own.slots if own else [] for own in (self._papers.get(paper), named))
        self._uses.replace(paper, before, after)
        self._papers.put(paper, named)
        self._contexts.put(paper, context)
        self._handles.update(slot.handle for slot in (*before, *after))
        self.touched.add(paper)

    def tags(self, paper: str) -> dict[int, list[str]]:
        """For each entity of a paper's extraction, its tags: none if it is dropped, two for "CIFAR-10/100"."""
        found = defaultdict(list)
        for slot in self._papers[paper].slots:
            if tag := self._uses.tag(paper, slot):
                found[slot.entity].append(tag)
        return found

    def settle(self, corrections: Mapping[int, Correction]) -> None:
        context_of = lru_cache(maxsize=1 << 12)(self._contexts.__getitem__)
        blocks = {block for handle in sorted(self._handles) for block in self._read(handle, context_of)}
        editor, wanted = self._gather(blocks, corrections)
        for id in sorted(wanted):
            self.entities.clear(id)
        for id in sorted(wanted):
            self._write(id)
        self.entities.end()
        self.idle = editor.idle
        self.dropped = editor.dropped_edges()
        self.amendments = editor.amendments()
        for paper in sorted(self.touched):
            self.families.note_claims(paper, self._claims(paper))
        self.touched |= self.families.settle()

    def _read(self, handle: str, context_of: Callable[[str], Context]) -> set[str]:
        """Returns the blocks whose readings have changed."""
        uses = self._uses.with_handle(handle)
        readings = reworded(Senses(uses, context_of).readings) if uses else []
        by_block = _by(lambda reading: block_of(reading.meaning), readings)
        named = sorted({(key, block) for block, own in by_block.items() for r in own for key in r.naming.keys})
        by_key = _by(lambda pair: pair[0], named)
        self._blocks.file(handle, {key: [block for _, block in pairs] for key, pairs in by_key.items()})
        return self._readings.file(handle, by_block)

    def _gather(self, changed: set[str], corrections: Mapping[int, Correction]) -> tuple[Editor, set[str]]:
        """Returns the editor that has applied the corrections, and the ids that other things now want."""
        corrected = {block for key in keys_named(corrections.values()) for block in self._blocks.at(key)}
        wanted = set()
        for block in sorted(changed | corrected.symmetric_difference(self._corrected.get("blocks") or ())):
            things = [] if block in corrected else gather(block, self._readings.at(block))
            wanted |= self._things.file(block, _by(Cluster.wanted_id, things))
        self._corrected.put("blocks", sorted(corrected))
        editor = Editor(
            [t for block in sorted(corrected) for t in gather(block, self._readings.at(block))], corrections
        )
        edited = _by(Cluster.wanted_id, editor.things()) | {_DROPPED: [editor.dropped]}
        return editor, wanted | self._things.file(_CORRECTED, edited)

    def _write(self, wanted: str) -> None:
        rivals = self._things.at(wanted)
        for id, thing in dict(zip(ids(wanted, rivals), rivals, strict=True)).items():
            self.touched |= self._uses.assign(thing.uses, "" if wanted == _DROPPED else thing.tag)
            if wanted != _DROPPED:
                self.entities.write(id, thing)

    def _claims(self, paper: str) -> dict[str, list[Claim]]:
        claims: dict[str, list[Claim]] = defaultdict(list)
        if (named := self._papers.get(paper)) and named.hints:
            own = self.tags(paper)
            for hint in named.hints:
                for variant in own[hint.variant]:
                    claims[variant] += (Claim(paper, tag, hint.relation, hint.confidence) for tag in own[hint.family])
        return claims


def _by(place: Callable[[_T], str], items: Iterable[_T]) -> dict[str, list[_T]]:
    groups = defaultdict(list)
    for item in items:
        groups[place(item)].append(item)
    return groups
