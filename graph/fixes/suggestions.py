"""Pairs of entities that are likely one, though the linker was not sure enough to join them."""

import json
import math
import os
import shlex
import subprocess
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from paperatlas.graph.fixes.corrections import Correction
from paperatlas.graph.linked import Graph
from paperatlas.graph.linking.likeness import Name, features, may_be_one, sameness
from paperatlas.graph.linking.naming import kindred
from paperatlas.graph.linking.spelling import block_of
from paperatlas.names import name_key, name_words

#: Of the entities in one bucket, only so many of the commonest are compared.
_BUCKET = 6
#: The least probability that is worth a look, and that of a slip of the pen or an acronym, which the model cannot tell.
_WORTH_A_LOOK = 0.25
_LIKELY = 0.8
#: A name with a slip is so many times rarer than the right one, and an acronym has at least so many letters.
_RARER = 3
_LEAST_INITIALS = 3
_SMALL_WORDS = frozenset(name_words("a an and by for from in of on the to via with"))
#: What the model's flags mean, the most telling first.
_REASONS = {
    "same letters": "the same name",
    "reordered": "the same words in another order",
    "swapped": "the same but for a word",
    "added": "the same but for an added word",
    "ending": "the same but for word endings",
}


class Entity(NamedTuple):
    id: str
    label: str
    name: str
    aliases: list[str]
    papers: int
    proposed: bool

    def alias_keys(self) -> set[str]:
        return set(map(name_key, self.aliases))

    def spelled_out(self) -> str:
        """Its name, or the first alias of several words if that is an acronym."""
        phrases = (alias for alias in self.aliases if " " in alias)
        return next(phrases, self.name) if _is_acronym(self.name) else self.name


def suggestions(graph: Graph, corrections: Iterable[Correction], limit: int) -> list[dict[str, Any]]:
    """The likeliest and weightiest first. What the user has split is left out, and so are kinds of one another."""
    proposed = {id for (id,) in graph.sql("SELECT target FROM link WHERE type = 'PROPOSES'")}
    rows = graph.sql("SELECT id, label, name, aliases, papers FROM entity ORDER BY papers DESC, id")
    entities = [Entity(id, label, name, json.loads(forms), n, id in proposed) for id, label, name, forms, n in rows]
    kinds = set(map(frozenset, graph.sql("SELECT source, target FROM link WHERE type = 'IS_A'")))
    splits = [correction for correction in corrections if correction.action == "split"]

    @cache
    def papers(id: str) -> set[str]:
        return {paper for (paper,) in graph.sql("SELECT paper FROM link WHERE target = ? AND source = paper", [id])}

    scored = []
    for a, b, likelihood, reason in candidates(entities):
        parted = any(_parted(split, a, b) or _parted(split, b, a) for split in splits)
        if not parted and frozenset((a.id, b.id)) not in kinds:
            if 2 * len(papers(a.id) & papers(b.id)) >= b.papers:  # papers that name both tell them apart
                likelihood /= 2
            weight = math.log2(1 + b.papers) * math.sqrt(math.log2(2 + a.papers))
            scored.append((-weight * likelihood**3, a, b, reason))
    merged: dict[str, dict[str, Any]] = {}
    for _, a, b, reason in sorted(scored):
        if len(merged) < limit and a.id not in merged:  # each command still works after those above it
            row = {"keep": a.name, "merge": b.name, "papers": [a.papers, b.papers], "reason": reason}
            merged.setdefault(b.id, row | {"ids": [a.id, b.id], "command": _command(graph.folder, a, b)})
    return list(merged.values())


def candidates(entities: list[Entity]) -> Iterator[tuple[Entity, Entity, float, str]]:
    """Pairs of these entities, which come commonest first, with how likely they are one and why."""
    buckets: dict[str, list[int]] = defaultdict(list)
    for number, entity in enumerate(entities):
        name = entity.spelled_out()
        for key in {*entity.alias_keys(), *_initials(name), f"block {block_of(name)}", _outline(name)}:
            buckets[key].append(number)
    for first, second in sorted({pair for bucket in buckets.values() for pair in combinations(bucket[:_BUCKET], 2)}):
        a, b = entities[first], entities[second]
        if kindred(a.label, b.label):
            likelihood, reason = _judged(a, b)
            if likelihood >= _WORTH_A_LOOK:
                yield a, b, likelihood, reason


def _judged(a: Entity, b: Entity) -> tuple[float, str]:
    shared = (alias for alias in a.aliases if _is_acronym(alias) and name_key(alias) in b.alias_keys())
    short = min(shared, key=len, default="")
    ours, theirs = (Name(entity.spelled_out(), entity.label, entity.proposed, short) for entity in (a, b))
    if not may_be_one(ours, theirs):
        return 0, ""
    flags = features(ours, theirs)
    if not (a.proposed or b.proposed):
        if "a letter apart, long" in flags and "added inside" not in flags and a.papers >= _RARER * b.papers:
            return _LIKELY, "one letter apart"
        acronym, phrase = sorted((ours.text, theirs.text), key=len)
        if _is_acronym(acronym) and name_key(acronym) in _initials(phrase):
            return _LIKELY * (1 - 1 / (1 + b.papers)), f"{acronym} spells the initials"
    reasons = (reason for start, reason in _REASONS.items() if any(flag.startswith(start) for flag in flags))
    return sameness(ours, theirs), f"both go by {short}" if short else next(reasons, "spelled nearly alike")


def _is_acronym(name: str) -> bool:
    return " " not in name and sum(map(str.isupper, name)) > len(name.removesuffix("s")) / 2


def _initials(name: str) -> set[str]:
    words = name_words(name)
    ways = (words, [word for word in words if word not in _SMALL_WORDS])
    return {"".join(word[0] for word in some) for some in ways if len(some) >= _LEAST_INITIALS}


def _outline(name: str) -> str:
    """A slip inside a word leaves its ends as they were."""
    return " ".join(word[:2] + word[-2:] for word in name_words(name))


def _parted(split: Correction, whole: Entity, part: Entity) -> bool:
    name = split.things[0].name
    taken = map(name_key, split.aliases or [name])
    return name_key(name) in whole.alias_keys() and not part.alias_keys().isdisjoint(taken)


def _command(folder: Path, a: Entity, b: Entity) -> str:
    words = ["paperatlas", "fix", "merge", a.id, b.id]
    if folder != Path("atlas"):
        words += ["--atlas", str(folder)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
