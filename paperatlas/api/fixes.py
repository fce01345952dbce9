"""What `Atlas.fix` offers."""

import json
import os
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from paperatlas.api.arguments import several
from paperatlas.api.refreshing import refresh
from paperatlas.errors import AtlasError, AtlasWarning
from paperatlas.files import refuse_overwrite, replacing
from paperatlas.graph.fixes import drafting, glossary, parting
from paperatlas.graph.fixes.anchors import with_titles
from paperatlas.graph.fixes.corrections import Correction, dump_file, load_file
from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.entities import entity_ids
from paperatlas.graph.reading.papers import signatures
from paperatlas.graph.storage import tables
from paperatlas.graph.storage.folder import PAGE, explained, reading, writing
from paperatlas.graph.storage.store import Store
from paperatlas.text import counted

Row = dict[str, Any]
Rows = list[Row]

_WHY_NOTHING = {
    "split": "it would take all of that entity's uses, or none",
    "term": "no paper names it; `fix term --file` keeps terms for papers yet to come",
}


class Fixes:
    """Corrections, which outlast later builds and newer models. A name is a name, an alias or an id.

    A method that makes one correction returns its `number`, its words as `correction`, and as `new` the ids of the
    entities or papers that it gave rise to. If it would change nothing, it raises `AtlasError` and stores nothing.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def merge(self, name: str, other: str, *others: str) -> Row:
        """Make these entities one, with the name and type of the first."""
        return self._make(lambda graph: drafting.merge(graph, (name, other, *others)))

    def split(self, name: str, *aliases: str, papers: Sequence[str] = (), new_name: str = "") -> Row:
        """Make a new entity of the uses under these aliases, or in these papers, or with both, of those in both."""
        return self._make(lambda graph: drafting.split(graph, name, aliases, several(papers), new_name))

    def rename(self, name: str, new_name: str) -> Row:
        """Give an entity another name. The forms that papers use stay its aliases."""
        return self._make(lambda graph: drafting.rename(graph, name, new_name))

    def retype(self, name: str, type: str) -> Row:
        """Make an entity a Method, Task, Benchmark, Dataset, Metric or Concept."""
        return self._make(lambda graph: drafting.retype(graph, name, type))

    def drop(self, name: str) -> Row:
        """Drop an entity, or the result with this id, with all its edges."""
        return self._make(lambda graph: drafting.drop(graph, name))

    def drop_edge(self, source: str, type: str, target: str, *, papers: Sequence[str] = ()) -> Row:
        """Drop an edge, whichever paper states it, or only where these papers do."""
        return self._make(lambda graph: drafting.drop_edge(graph, source, type, target, several(papers)))

    def add(self, source: str, type: str, target: str, *, paper: str = "") -> Row:
        """Add an edge, marked as the user's. It belongs to `paper`, or else to the one most about its source."""
        return self._make(lambda graph: drafting.add(graph, source, type, target, paper))

    def result(
        self,
        id: str,
        *,
        method: str | None = None,
        benchmark: str | None = None,
        metric: str | None = None,
        setting: str | None = None,
        model: str | None = None,
        variant: str | None = None,
        value: str | float | None = None,
    ) -> Row:
        """Set these of the result with this id. An empty `setting`, `model` or `variant` says that it has none."""
        names = {"RESULT_OF": method, "RESULT_ON": benchmark, "RESULT_IN": metric}
        texts = {"setting": setting, "model": model, "variant": variant, "value": None if value is None else str(value)}
        return self._make(lambda graph: drafting.result(graph, id, names, texts))

    def part(self, paper: str, *records: str) -> Row:
        """Make another paper of these records of a paper. Where it has only two, they need not be named."""
        return self._make(lambda graph: parting.part(graph, paper, records))

    def term(self, name: str, *aliases: str, type: str) -> Row:
        """Make one entity of this term and its aliases, and find them wherever they stand in a paper."""
        return self._make(lambda _: glossary.term(name, type, aliases))

    def terms(self, path: str | os.PathLike[str], *, type: str = "") -> Rows:
        """Add the new terms of a CSV file of `term`, `type` and `aliases`. Returns them as `list` does."""
        return self._add(list(dict.fromkeys(glossary.read_terms(Path(path), type))))

    def apply(self, path: str | os.PathLike[str]) -> Rows:
        """Add the new corrections of a file that `export` wrote. Returns them as `list` does."""
        return self._add(load_file(Path(path)))

    def export(self, path: str | os.PathLike[str], *, force: bool = False) -> int:
        """Write the corrections to a JSON file, one to a line. Returns how many there are."""
        refuse_overwrite(Path(path), force)
        with explained(self._folder), Store(self._folder) as store:
            corrections = _stored(store)
        with replacing(Path(path)) as scratch:
            scratch.write_text(dump_file([*corrections.values()]), encoding="utf-8")
        return len(corrections)

    def undo(self, number: int | None = None) -> Row:
        """Take back the last correction, or the one with this number. Returns its `number` and `correction`."""
        with writing(self._folder) as store:
            if not (corrections := _stored(store)):
                raise AtlasError("there is no correction to undo")
            number = max(corrections) if number is None else number
            if number not in corrections:
                raise AtlasError(f"there is no correction {number}; `fix list` shows them")
            store.remove_correction(number)
            self._refresh(store)
        return {"number": number, "correction": str(corrections[number])}

    def list(self) -> Rows:
        """Each correction's `number`, its words as `correction`, and whether it is `idle`: finds nothing to correct."""
        with reading(self._folder), Store(self._folder) as store:
            return self._rows(_stored(store))

    def suggest(self, limit: int = 30) -> Rows:
        """Pairs of entities that are likely one, best first, each with the `reason` and the `command` to merge them."""
        from paperatlas.graph.fixes.suggestions import suggestions

        if limit < 1:
            raise AtlasError("the limit must be at least 1")
        with reading(self._folder) as graph, Store(self._folder) as store:
            return suggestions(graph, _stored(store).values(), limit)

    def _make(self, draft: Callable[[Graph], Correction]) -> Row:
        from paperatlas.graph.deriving.derive import derive

        with writing(self._folder) as store:
            derive(store)
            with Graph(self._folder) as graph:
                correction = with_titles(store, graph, draft(graph))
                ids, before = entity_ids(graph), signatures(graph)
            if correction.action == "term" and correction in _stored(store).values():
                raise AtlasError(f"nothing to do for `{correction}`: the atlas has that term already")
            try:
                with store.changing():  # tried on the graph before it is kept
                    store.add_corrections([correction.dump()])
                    number = max(store.corrections())
                    derive(store)
                    if number in self._idle():
                        why = _WHY_NOTHING.get(correction.action, "it finds nothing to correct")
                        raise AtlasError(f"nothing to do for `{correction}`: {why}")
                    if correction.action == "result" and self._signatures() == before:
                        raise AtlasError(f"nothing to do for `{correction}`: it has been corrected so already")
            except AtlasError:
                derive(store)
                raise
            self._refresh(store)
            with Graph(self._folder) as graph:
                new = sorted({*entity_ids(graph), *signatures(graph)} - ids - before.keys())
        return {"number": number, "correction": str(correction), "new": new}

    def _add(self, corrections: Sequence[Correction]) -> Rows:
        with writing(self._folder) as store:
            before = _stored(store)
            have, new = Counter(before.values()), []
            for correction in corrections:
                have[correction] -= 1
                if have[correction] < 0:
                    new.append(correction.dump())
            if new:
                store.add_corrections(new)
            self._refresh(store)
            rows = self._rows({number: c for number, c in _stored(store).items() if number not in before})
        if idle := sum(row["idle"] for row in rows):
            message = f"nothing here matches {counted(idle, 'correction')}, kept for papers yet to come"
            warnings.warn(message, AtlasWarning, stacklevel=3)
        return rows

    def _refresh(self, store: Store) -> None:
        refresh(self._folder, store, page=(self._folder / PAGE).exists(), words=False)

    def _signatures(self) -> dict[str, str]:
        with Graph(self._folder) as graph:
            return signatures(graph)

    def _idle(self) -> set[int]:
        return set(json.loads(tables.meta_of(self._folder)["idle_corrections"]))

    def _rows(self, corrections: dict[int, Correction]) -> Rows:
        idle = self._idle()
        return [{"number": n, "correction": str(c), "idle": n in idle} for n, c in corrections.items()]


def _stored(store: Store) -> dict[int, Correction]:
    return {number: Correction.load(data) for number, data in store.corrections().items()}
