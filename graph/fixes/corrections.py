"""The user's corrections. They name things rather than ids, so that they outlive later builds and newer models."""

import json
from dataclasses import asdict, dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from paperatlas.errors import AtlasError
from paperatlas.graph.fixes.amending import RESULT_FIELDS, parsed_value
from paperatlas.graph.schema import EDGE_ENDS, RESULT_SLOTS
from paperatlas.records import ENTITY_TYPES
from paperatlas.text import printable

#: Stands for the id of a paper or result that the atlas does not have.
GONE = "paper:"

#: The labels of the records that a `part` leaves in their paper, and of those that it takes out.
STAYS, LEAVES = "Record", "Parted"
#: For each label of entity that a result can be given, the edge to it.
SLOT_EDGES = {label: kind for kind in RESULT_SLOTS for label in EDGE_ENDS[kind][1]}
#: The edges that the user can add. Those of a result are set with it.
ADDABLE = tuple(kind for kind in EDGE_ENDS if kind != "REPORTS" and kind not in RESULT_SLOTS)

_FILE_MARK = "paperatlas_corrections"
#: For each action, the least and the most number of things that it names.
_ACTIONS = {
    "merge": (2, 10_000),
    "split": (1, 1),
    "rename": (1, 1),
    "retype": (1, 1),
    "drop": (1, 1),
    "drop-edge": (2, 2),
    "term": (1, 1),
    "add": (2, 2),
    "result": (1, 1 + len(RESULT_SLOTS)),
    "part": (2, 10_000),
}


@dataclass(frozen=True)
class Thing:
    """An entity by name, with one of its papers to tell it from namesakes; a paper by id; or a result as printed."""

    name: str
    label: str = ""
    paper: str = ""
    #: How that paper writes the entity, if otherwise; the headers and text of a result's cell; a record's profile.
    written: str = ""
    #: How often the result's text, or such a cell, stands earlier in its paper.
    skip: int = 0


@dataclass(frozen=True)
class Correction:
    """`value` is a new name, a new label or an edge's type. `aliases` and `papers` narrow the action.

    `titles` pairs the ids of papers with their titles, by which they are found where they have other ids.
    `changes` pairs fields of a result with their new texts.
    """

    action: str
    things: tuple[Thing, ...]
    value: str = ""
    aliases: tuple[str, ...] = ()
    papers: tuple[str, ...] = ()
    titles: tuple[tuple[str, str], ...] = ()
    changes: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        if self.action not in _ACTIONS:
            raise AtlasError(f"unknown action {self.action!r}; use one of {', '.join(_ACTIONS)}")
        least, most = _ACTIONS[self.action]
        if not least <= len(self.things) <= most:
            raise AtlasError(f"{self.action} needs {'one thing' if least == 1 else 'two things'}")
        names = [*(thing.name for thing in self.things), *self.aliases, *self.papers]
        if self.action == "rename" or self.value:
            names.append(self.value)
        if not all(name.strip() and printable(name) == name for name in names):
            raise AtlasError("a name is empty or holds a control character")
        label = {"retype": self.value, "term": self.things[0].label}.get(self.action, "Method")
        if label not in ENTITY_TYPES:
            raise AtlasError(f"unknown type {label!r}; use one of {', '.join(ENTITY_TYPES)}")
        if self.action == "drop-edge" and self.value not in EDGE_ENDS:
            raise AtlasError(f"unknown edge type {self.value!r}; use one of {', '.join(EDGE_ENDS)}")
        if self.action == "split" and not (self.aliases or self.papers):
            raise AtlasError("split needs the aliases or the papers to split off")
        if self.action == "add" and (self.value not in ADDABLE or len(self.papers) != 1):
            raise AtlasError(f"add needs one paper, and an edge type out of {', '.join(ADDABLE)}")
        if self.action == "part" and {thing.label for thing in self.things} != {STAYS, LEAVES}:
            raise AtlasError(f"part needs things with the labels {STAYS} and {LEAVES}, and no others")
        if self.action == "result":
            self._check_result()

    def _check_result(self) -> None:
        result, *entities = self.things
        if result.label != "Result" or any(entity.label not in SLOT_EDGES for entity in entities):
            raise AtlasError(f"result needs a Result, and after it only things that are a {' or '.join(SLOT_EDGES)}")
        if not (entities or self.changes):
            raise AtlasError("say what is to change: the method, benchmark, metric, setting, model, variant or value")
        for field, text in self.changes:
            if field not in RESULT_FIELDS:
                raise AtlasError(f"a result has no field {field!r}; use one of {', '.join(RESULT_FIELDS)}")
            if printable(text) != text:
                raise AtlasError(f"the {field} holds a control character")
            if field == "value":
                parsed_value(text)

    def __str__(self) -> str:
        names = [f"{thing.name} of {thing.paper}" if thing.label == "Result" else thing.name for thing in self.things]
        where = f" in {', '.join(self.papers)}" if self.papers else ""
        new = [f"{thing.label.lower()} {thing.name}" for thing in self.things[1:]]
        new += [f"{field} {text}" if text else f"no {field}" for field, text in self.changes]
        leaving, staying = ([thing.name for thing in self.things if thing.label == side] for side in (LEAVES, STAYS))
        return {
            "add": f"add {names[0]} -{self.value}-> {names[-1]}{where}",
            "result": f"give {names[0]} {', '.join(new)}",
            "part": f"part {' and '.join(leaving)} from {' and '.join(staying)}",
            "merge": f"merge {', '.join(names[1:])} into {names[0]}",
            "split": f"split {', '.join(self.aliases) or 'the uses'}{where} from {names[0]}"
            + (f" as {self.value}" if self.value else ""),
            "rename": f"rename {names[0]} to {self.value}",
            "retype": f"make {names[0]} a {self.value}",
            "drop": f"drop {names[0]}",
            "drop-edge": f"drop {names[0]} -{self.value}-> {names[-1]}{where}",
            "term": f"term {' = '.join([names[0], *self.aliases])}, a {self.things[0].label}",
        }[self.action]

    def dump(self) -> dict[str, Any]:
        things = [{name: value for name, value in asdict(thing).items() if value} for thing in self.things]
        fields = {**asdict(self), "things": things, "titles": dict(self.titles), "changes": dict(self.changes)}
        return {name: value for name, value in fields.items() if value}

    @classmethod
    def load(cls, data: Any) -> "Correction":
        try:
            things = tuple(Thing(**thing) for thing in data["things"])
            lists = {name: data.get(name, []) for name in ("aliases", "papers")}
            pairs = {name: tuple(data.get(name, {}).items()) for name in ("titles", "changes")}
            texts = [data["action"], data.get("value", ""), *chain(*chain(*pairs.values()))]
            texts += lists["aliases"] + lists["papers"]
            texts += [text for thing in things for text in (thing.name, thing.label, thing.paper, thing.written)]
            "".join(texts).encode()  # they are all text, and can be stored
            if not all(isinstance(thing.skip, int) for thing in things):
                raise TypeError
            return cls(**{**data, "things": things, **pairs, **{k: tuple(v) for k, v in lists.items()}})
        except (AttributeError, KeyError, TypeError, UnicodeError) as error:
            raise AtlasError(
                'expected "action" and "things", each with a "name", and at most "value", "aliases", "papers", '
                '"titles", "changes"'
            ) from error


def dump_file(corrections: list[Correction]) -> str:
    """JSON with one correction to a line."""
    lines = ",\n".join(f"  {json.dumps(correction.dump(), ensure_ascii=False)}" for correction in corrections)
    return f'{{"{_FILE_MARK}": 1, "corrections": [\n{lines}\n]}}\n'


def load_file(path: Path) -> list[Correction]:
    try:
        data = json.loads(path.read_bytes())
    except OSError as error:
        raise AtlasError(f"{path}: cannot read: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise AtlasError(f"{path}: not JSON: {error}") from error
    if not isinstance(data, dict) or data.get(_FILE_MARK) != 1 or not isinstance(data.get("corrections"), list):
        raise AtlasError(f"{path}: not a file of corrections that this version reads; `fix export` writes one")
    corrections = []
    for number, item in enumerate(data["corrections"], 1):
        try:
            corrections.append(Correction.load(item))
        except AtlasError as error:
            raise AtlasError(f"{path}: correction {number}: {error}") from error
    return corrections
