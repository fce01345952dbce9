"""Entities that are likely one. Only those that fall into one small bucket are compared, never all pairs."""

import json
import math
import os
import re
import shlex
import subprocess
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from rapidfuzz.distance import OSA

from paperatlas.graph.corrections import Correction
from paperatlas.graph.linked import Graph
from paperatlas.names import name_key, name_words

#: Of the entities in one bucket, only so many of the commonest are compared.
_BUCKET = 6
_SMALL_WORDS = frozenset(name_words("a an and based by for from in of on the through to via with"))
_HEAD_WORDS = frozenset(name_words("algorithm benchmark corpus dataset framework method metric problem score task"))
_ENDING = re.compile(r"(?<=\w{4})(?:ications?|ations?|ating|ated?|ions?|ing|ed|e|ally|al|ly|ic)$")
_DIGITS = re.compile(r"[\d+]+")


class _Entity(NamedTuple):
    id: str
    label: str
    name: str
    aliases: list[str]
    papers: int
    proposed: bool

    @property
    def family(self) -> str:
        return {"Benchmark": "Dataset"}.get(self.label, self.label)

    @property
    def spelled_out(self) -> str:
        return max(self.aliases, key=len) if _is_acronym(self.name) else self.name


def _is_acronym(name: str) -> bool:
    return " " not in name and sum(map(str.isupper, name)) > len(name) / 2


def _words(name: str) -> list[str]:
    return [word for word in name_words(name) if word not in _SMALL_WORDS]


def _stems(name: str) -> list[str]:
    return [_ENDING.sub("", word) for word in _words(name)]


def _by_alias(entity: _Entity) -> Iterable[str]:
    return map(name_key, entity.aliases)


def _shared_alias(a: _Entity, b: _Entity) -> tuple[float, str] | None:
    shared = set(_by_alias(a)) & set(_by_alias(b))
    form = max((alias for alias in a.aliases if name_key(alias) in shared), key=len)
    if " " in form:
        return 0.9 if name_key(a.name) == name_key(b.name) else 0.6, f"both go by {form!r}"
    if all(name_key(entity.spelled_out) != name_key(form) and " " in entity.spelled_out for entity in (a, b)):
        ours, theirs = (set(_stems(entity.spelled_out)) for entity in (a, b))
        return (0.8, f"both are {form}, spelled out nearly alike") if len(ours & theirs) > len(ours ^ theirs) else None
    return None if a.proposed or b.proposed else (0.5, f"both go by {form!r}")


def _by_initials(entity: _Entity) -> Iterable[str]:
    if _is_acronym(entity.spelled_out):
        return [name_key(entity.name)]
    words = (name_words(entity.name), _words(entity.name))
    return ["".join(word[0] for word in some) for some in words if len(some) > 2]


def _initials(a: _Entity, b: _Entity) -> tuple[float, str] | None:
    short, long = sorted((a, b), key=lambda entity: len(entity.name))
    if not _is_acronym(short.spelled_out) or _is_acronym(long.name) or short.proposed or long.proposed:
        return None
    if len(short.name) < 4 and long.papers < 3:  # three letters fit many a rare phrase
        return None
    return 0.6, f"{short.name} spells the initials"


def _by_words(entity: _Entity) -> Iterable[str]:
    return ["".join(sorted(set(_stems(entity.name)) - {_ENDING.sub("", word) for word in _HEAD_WORDS}))]


def _same_words(a: _Entity, b: _Entity) -> tuple[float, str] | None:
    ours, theirs = _words(a.name), _words(b.name)
    if name_key(a.name) == name_key(b.name) or a.proposed or b.proposed:
        return None
    if sorted(ours) == sorted(theirs):
        directed = any("to" in name_words(entity.name) for entity in (a, b)) and ours != theirs  # text to image
        return None if directed else (0.9, "the same words")
    if (extra := set(ours) ^ set(theirs)) <= _HEAD_WORDS:
        return (0.7, f"the same but for {' and '.join(map(repr, sorted(extra)))}") if extra else None
    if min(len(ours), len(theirs)) < 2 or _stems(a.name) != _stems(b.name):
        return None
    return 0.7, "the same but for word endings"


def _by_spelling(entity: _Entity) -> Iterable[str]:
    """One slip leaves the first or the last part of a name as it was."""
    key = name_key(entity.name)
    return [f"{key[: len(key) // 2]} {len(key)}", f"{len(key)} {key[len(key) // 2 :]}"] if len(key) > 7 else []


_RULES: list[tuple[Callable[[_Entity], Iterable[str]], Callable[[_Entity, _Entity], tuple[float, str] | None]]] = [
    (_by_alias, _shared_alias),
    (_by_initials, _initials),
    (_by_words, _same_words),
]


def suggestions(graph: Graph, corrections: Iterable[Correction], limit: int) -> list[dict[str, Any]]:
    """The likeliest and weightiest first. What the user has split is not suggested again."""
    proposed = {id for (id,) in graph.sql("SELECT target FROM link WHERE type = 'PROPOSES'")}
    rows = graph.sql("SELECT id, label, name, aliases, papers FROM entity ORDER BY papers DESC, id")
    entities = [_Entity(id, label, name, json.loads(forms), n, id in proposed) for id, label, name, forms, n in rows]
    splits = [
        (name_key(split.things[0].name), set(map(name_key, (split.value, *split.aliases) if split.aliases or split.value else [split.things[0].name])))
        for split in corrections
        if split.action == "split"
    ]

    @cache
    def papers(id: str) -> set[str]:
        return {paper for (paper,) in graph.sql("SELECT source FROM link WHERE target = ? AND source = paper", [id])}

    found: dict[tuple[str, str], tuple[float, _Entity, _Entity, str]] = {}
    for a, b, likelihood, reason in _candidates(entities):
        keys = [set(_by_alias(entity)) for entity in (a, b)]
        if any(name in one and parts & other for name, parts in splits for one, other in (keys, keys[::-1])):
            continue
        if 2 * len(papers(a.id) & papers(b.id)) >= b.papers:  # the papers that name both tell them apart
            likelihood /= 2
        score = likelihood**2 * math.log2(1 + b.papers) * math.log2(2 + a.papers) ** 0.5
        found[a.id, b.id] = max(found.get((a.id, b.id), (0.0, a, b, "")), (score, a, b, reason))
    best = sorted(found.values(), key=lambda item: (-item[0], item[1].id, item[2].id))
    first: dict[str, dict[str, Any]] = {}
    for _, a, b, reason in best:
        if len(first) < limit and a.id not in first:  # each command still works after those above it
            row = {"keep": a.name, "merge": b.name, "papers": [a.papers, b.papers], "reason": reason}
            first.setdefault(b.id, row | {"ids": [a.id, b.id], "command": _command(graph.folder, a, b)})
    return list(first.values())


def _candidates(entities: list[_Entity]) -> Iterator[tuple[_Entity, _Entity, float, str]]:
    for bucket_keys, judge in _RULES:
        buckets: dict[str, list[_Entity]] = defaultdict(list)
        for entity in entities:
            for key in set(bucket_keys(entity)) - {""}:
                buckets[key].append(entity)
        for bucket in buckets.values():
            for a, b in combinations(bucket[:_BUCKET], 2):
                kindred = a.family == b.family or {a.family, b.family} <= {"Method", "Task", "Concept"}
                if not kindred or (a.proposed and b.proposed) or _DIGITS.findall(a.name) != _DIGITS.findall(b.name):
                    continue
                if verdict := judge(a, b):
                    yield a, b, verdict[0] * (1 if a.family == b.family else 0.7), verdict[1]


def _command(folder: Path, a: _Entity, b: _Entity) -> str:
    words = ["paperatlas", "fix", "merge", a.id, b.id, *["--atlas", str(folder)] * (folder != Path("atlas"))]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
