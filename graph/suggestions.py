"""Entities that are likely one. Only those that fall into one small bucket are compared, never all pairs."""

import json
import math
import os
import re
import shlex
import subprocess
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Any

from paperatlas.graph.fixes.corrections import Correction
from paperatlas.graph.linked import Graph
from paperatlas.graph.resemblance import RULES, Named
from paperatlas.names import name_key

#: Of the entities in one bucket, only so many of the commonest are compared.
_BUCKET = 6
_VERSION = re.compile(r"\d+[a-z]?\b|\d+|\+")
_KINDRED = ({"Benchmark", "Dataset"}, {"Method", "Task", "Concept"})


def suggestions(graph: Graph, corrections: Iterable[Correction], limit: int) -> list[dict[str, Any]]:
    """The likeliest and weightiest first. What the user has split is not suggested again."""
    proposed = {id for (id,) in graph.sql("SELECT target FROM link WHERE type = 'PROPOSES'")}
    rows = graph.sql("SELECT id, label, name, aliases, papers FROM entity ORDER BY papers DESC, id")
    entities = [Named(id, label, name, json.loads(forms), n, id in proposed) for id, label, name, forms, n in rows]
    splits = [correction for correction in corrections if correction.action == "split"]

    @cache
    def papers(id: str) -> set[str]:
        return {paper for (paper,) in graph.sql("SELECT paper FROM link WHERE target = ? AND source = paper", [id])}

    scored = []
    for a, b, likelihood, reason in _candidates(entities):
        if not any(_parted(split, a, b) or _parted(split, b, a) for split in splits):
            apart = 2 * len(papers(a.id) & papers(b.id)) >= b.papers  # papers that name both tell them apart
            weight = math.log2(1 + b.papers) * math.log2(2 + a.papers) ** 0.5
            scored.append((-weight * (likelihood / (1 + apart)) ** 3, a, b, reason))
    merged: dict[str, dict[str, Any]] = {}
    for _, a, b, reason in sorted(scored):
        if len(merged) < limit and a.id not in merged:  # each command still works after those above it
            row = {"keep": a.name, "merge": b.name, "papers": [a.papers, b.papers], "reason": reason}
            merged.setdefault(b.id, row | {"ids": [a.id, b.id], "command": _command(graph.folder, a, b)})
    return list(merged.values())


def _candidates(entities: list[Named]) -> Iterator[tuple[Named, Named, float, str]]:
    for bucket_keys, judge in RULES:
        buckets: dict[str, list[Named]] = defaultdict(list)
        for entity in entities:
            for key in set(bucket_keys(entity)) - {""}:
                buckets[key].append(entity)
        for a, b in (pair for bucket in buckets.values() for pair in combinations(bucket[:_BUCKET], 2)):
            labels = {a.label, b.label}
            if (a.proposed and b.proposed) or _VERSION.findall(a.name.lower()) != _VERSION.findall(b.name.lower()):
                continue
            if (len(labels) == 1 or any(labels <= kin for kin in _KINDRED)) and (verdict := judge(a, b)):
                alike = len(labels) == 1 or labels == _KINDRED[0] or name_key(a.name) == name_key(b.name)
                yield a, b, verdict[0] * (1 if alike else 0.7), verdict[1]


def _parted(split: Correction, whole: Named, part: Named) -> bool:
    name = split.things[0].name
    return name_key(name) in whole.alias_keys() and not part.alias_keys().isdisjoint(
        map(name_key, split.aliases or [name])
    )


def _command(folder: Path, a: Named, b: Named) -> str:
    words = ["paperatlas", "fix", "merge", a.id, b.id, *["--atlas", str(folder)] * (folder != Path("atlas"))]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
