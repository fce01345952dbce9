"""Seeded, random read queries. Each has one right answer: whatever cuts or collects rows first sorts them fully."""

import random
from itertools import count
from typing import NamedTuple

from paperatlas.graph.schema import NODE_PROPERTIES
from tests.cypher.generated.expressions import SCALARS, Expressions, Impossible, Sample, is_node, literal

#: More hops than this can make millions of rows.
_MOST_HOPS = 4
_AGGREGATES = {
    "count(*)": "int",
    "count(<node>)": "int",
    "count(DISTINCT <node>)": "int",
    "count(DISTINCT <edge>)": "int",
    "count(<str>)": "int",
    "count(DISTINCT <str>)": "int",
    "count(DISTINCT <[str]>)": "int",
    "sum(<int>)": "int",
    "sum(DISTINCT <int>)": "int",
    "min(<int>)": "int",
    "max(<str>)": "str",
    "max(<float>)": "float",
    "min(<float>)": "float",
    "round(avg(<int>), 5)": "float",
    "round(sum(<float>) * 1.0, 5)": "float",
    "round(stDev(<int>), 5)": "float",
    "percentileDisc(<int>, 0.5)": "int",
    "round(percentileCont(<int>, 0.25), 5)": "float",
    "size(collect(<str>))": "int",
    "size(collect(DISTINCT <node>))": "int",
    "(count(*) * 100 / (1 + count(<num>)))": "int",
}


class Generated(NamedTuple):
    cypher: str
    #: Whether the order of the rows is part of the answer.
    ordered: bool


def generated(graph, seeds):
    """A query for each seed."""
    sample = Sample(graph)
    return [_Writer(random.Random(seed), sample).query() for seed in seeds]


class _Writer(Expressions):
    def __init__(self, random, sample):
        super().__init__(random, sample)
        self._numbers, self._hops = count(), 0

    def query(self):
        if self.chance(0.05):
            parts = []
            for _ in range(2):
                self.variables, self._hops = {}, 0
                parts.append(f"{self._match()} RETURN {self.of('str', 1)} AS a, {self.of('num', 1)} AS b")
            return Generated(self.random.choice([" UNION ", " UNION ALL "]).join(parts), False)
        clauses = [self._unwind() if self.chance(0.06) else self._shortest() if self.chance(0.05) else self._match()]
        steps = [self._match, self._match, self._optional, self._optional, self._with, self._with, self._with]
        for _ in range(self.random.choice([0, 0, 1, 1, 2, 2, 3])):
            clauses.append(self.random.choice([*steps, self._unwind, self._collect])())
        last, ordered = self._projection(final=True)
        return Generated(" ".join(filter(None, [*clauses, last])), ordered)

    def _declare(self, type):
        name = f"{'n' if is_node(type) else type.strip('[')[0]}{next(self._numbers)}"
        self.variables[name] = type
        return name

    def _new_node(self, label, narrow=False):
        if not narrow and self.chance(0.25):
            return f"({self._declare('node')})"
        inside = ""
        if narrow:
            inside = f" {{id: {literal(self.random.choice(self.sample.nodes[label])['id'])}}}"
        elif self.chance(0.04):
            key, value = self.some_property(label)
            inside = f" {{{key}: {literal(value)}}}"
        return f"({self._declare(label)}:{label}{inside})"

    def _label(self):
        return self.random.choice([*NODE_PROPERTIES, *["Paper"] * 10, *["Method"] * 5])

    def _match(self):
        if self._hops >= _MOST_HOPS:
            return ""
        before = set(self.variables)
        patterns = [self._pattern() for _ in range(1 + self.chance(0.15))]
        new = [name for name in self.variables if name not in before] or [None]
        where = self.sometimes(f" WHERE {self.condition(self.random.choice(new))}", 0.35)
        return f"MATCH {', '.join(patterns)}{where}"

    def _optional(self):
        return (clause := self._match()) and f"OPTIONAL {clause}"

    def _pattern(self):
        bound = self.named("node")
        if bound and self.chance(0.92):
            name = self.random.choice(bound)
            text, label = f"({name})", self.variables[name]
        else:
            label = self._label()
            text = self._new_node(label, narrow=bool(self.variables))
        hops = min(self.random.choice([1, 1, 1, 2, 2, 3] + ([] if bound else [0])), _MOST_HOPS - self._hops)
        for _ in range(hops):
            arrow, label = self.step(label)
            self._hops += 1
            if ":" in arrow and "!" not in arrow and self.chance(0.15):
                lengths = self.random.choice(["*1..2", "*0..1", "*2", "*0..2", "*..3"])
                text += arrow.format(self._declare("[edge]") if self.chance(0.3) else "").replace("]", f"{lengths}]")
                self._hops += 1
            else:
                text += arrow.format(self._declare("edge") if self.chance(0.4) else "")
            text += f"({self.random.choice(bound)})" if bound and self.chance(0.04) else self._new_node(label)
        return f"{self._declare('path')} = {text}" if hops > 0 and self.chance(0.12) else text

    def _shortest(self):
        ends = [self._new_node(label, narrow=True) for label in ("Method", self.random.choice(["Paper", "Task"]))]
        first, second = self.variables
        inside = self.random.choice(["*..4", "*..6", ":USES|ADDRESSES|EXTENDS|PROPOSES*..5"])
        where = self.random.choice(["", "", " WHERE all(r IN relationships(p) WHERE r.confidence > 0.8)"])
        optional = self.sometimes("OPTIONAL ", 0.3)
        match = f"MATCH {ends[0]}, {ends[1]} {optional}MATCH p = {{}}(({first})-[{inside}]-({second}))"
        self._hops = 2
        if self.chance(0.5):
            self.variables["p"] = "path"
            return match.replace("{}", "allShortestPaths") + where
        return match.replace("{}", "shortestPath") + f"{where} WITH *, length(p) AS {self._declare('int')}"

    def _unwind(self):
        type = self.random.choice(["str", "str", "int", *(t[1:-1] for t in self.variables.values() if t[0] == "[")])
        return f"UNWIND {self.of(f'[{type}]', 1)} AS {self._declare(type)}"

    def _with(self):
        return self._projection(final=False)[0]

    def _collect(self):
        """Sort the rows, and collect them in that order."""
        key, item = self._item(), self._item()
        if "path" in (key[1], item[1]) or item[1] not in ("str", "int", *NODE_PROPERTIES, "node"):
            return ""
        self.variables = {}
        k, i = self._declare(key[1]), self._declare(item[1])
        text = f"WITH {key[0]} AS {k}, {item[0]} AS {i} ORDER BY {', '.join(self._sort_keys(i))}"
        del self.variables[i]
        if ungrouped := self.chance(0.3):
            del self.variables[k]
        items = self._declare("[node]" if is_node(item[1]) else f"[{item[1]}]")
        key, distinct = "" if ungrouped else f"{k}, ", self.sometimes("DISTINCT ", 0.3)
        return f"{text} WITH {key}collect({distinct}{i}) AS {items}"

    def _item(self):
        if self.variables and self.chance(0.45):
            return self.random.choice(list(self.variables.items()))
        type = self.random.choice([*SCALARS, "str", "str", "int", "[str]", "[int]"])
        return self.of(type, self.random.choice([0, 0, 1, 2])), type

    def _aggregate(self):
        form, type = self.random.choice(list(_AGGREGATES.items()))
        try:
            return self.filled(form, self.random.choice([0, 0, 1])), type
        except Impossible:
            return "count(*)", "int"

    def _projection(self, final):
        grouped = self.chance(0.4)
        items = [self._item() for _ in range(self.random.randint(not grouped, 3 - grouped))]
        if not final and (nodes := self.named("node")) and self.chance(0.8):
            items.insert(0, (name := self.random.choice(nodes), self.variables[name]))
        items += [self._aggregate() for _ in range(self.random.randint(1, 2) * grouped)]
        before, self.variables, columns = self.variables, {}, []
        for text, type in dict(items).items():
            if text in before:
                self.variables[text] = type
            columns.append(text if text in before else f"{text} AS {self._declare(type)}")
        clause = f"{'RETURN' if final else 'WITH'} {self.sometimes('DISTINCT ', 0.2)}{', '.join(columns)}"
        ordered = self.chance(0.5) and not {"path", "[node]", "[edge]"} & set(self.variables.values())
        if ordered:
            names = self.random.sample(list(self.variables), len(self.variables))
            keys = [f"{key}{self.sometimes(' DESC', 0.4)}" for name in names for key in self._sort_keys(name)]
            clause += f" ORDER BY {', '.join(keys)}"
            clause += self.sometimes(f" SKIP {self.random.choice([1, 3])}", 0.15)
            clause += self.sometimes(f" LIMIT {self.random.choice([1, 2, 5, 5, 20])}", 0.65)
        if not final and self.chance(0.3):
            clause += f" WHERE {self.condition(self.random.choice(list(self.variables)))}"
        return clause, ordered

    def _sort_keys(self, name):
        """Keys by which only equal values of this variable tie."""
        type = self.variables[name]
        if type == "edge":
            return [f"{name}.paper", f"type({name})", f"startNode({name}).id", f"endNode({name}).id"]
        if type == "Paper" and self.chance(0.5):
            return [f"{name}.year", f"{name}.id"]
        return [f"{name}.id" if is_node(type) else name]
