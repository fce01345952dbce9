"""Random expressions of a wanted type, over the variables of a query and the values of a graph.

A type is "int", "float", "str", "bool", "edge", "path", "node" or a label, or "[T]" for a list of T.
"""

import json
from collections import Counter

from paperatlas.graph.schema import EDGE_PROPERTIES, NODE_PROPERTIES, label_of

SCALARS = ("int", "float", "str", "bool")
_TYPES = {int: "int", float: "float", str: "str", bool: "bool", list: "[str]"}
_CONSTANTS = {
    "int": ["0", "1", "2", "3", "-1", "10", "2025"],
    "float": ["0.0", "0.5", "0.9", "-2.5", "80.0", "1e-4", "2.675"],
    "str": ["''", "'a'", "'e'", "' '", "'Net'", "'learning'", "'2025'", "'É'"],
    "bool": ["true", "false"],
    "[str]": ["[]", "['a', null]", "['Method', 'Task']", "['USES', 'score', '%']"],
    "[int]": ["[]", "[1, null]", "[2024, 2025]", "[3, 1, 2]", "[null]"],
}
#: For each type, the forms that give it. <T> stands for an expression of type T, and <num> for either kind of number.
_FORMS = {
    "int": """size(<str>); size(<[str]>); size(<[int]>); (<int> + <int>); (<int> - <int>); (<int> * 2); (<int> / 2)
        (<int> % 3); abs(<int>); sign(<num>); toInteger(<float>); toInteger(<str>); <[int]>[0]; last(<[int]>)
        (-(<int>)); reduce(s = 0, x IN <[str]> | s + size(x)); nullIf(<int>, <int>); length(<path>)
        size(keys(<node>)); size(<[edge]>); reduce(m = 0, x IN <[int]> | CASE WHEN x > m THEN x ELSE m END)""",
    "float": """(<float> + <num>); (<num> * <float>); (<float> / <num>); (<num> - <float>); round(<float>)
        round(<float>, 1); round(<float>, 2, 'HALF_EVEN'); toFloat(<int>); toFloat(<str>); floor(<float>); ceil(<float>)
        sqrt(<num>); abs(<float>); (<int> ^ 2); (<float> % 2); round(log(<num>), 6); coalesce(<float>, 0)""",
    "str": """toLower(<str>); toUpper(<str>); trim(<str>); left(<str>, 3); right(<str>, 2); substring(<str>, 1, 4)
        replace(<str>, 'e', <str>); (<str> + <str>); (<str> + <int>); toString(<int>); toString(<float>)
        toString(<bool>); <[str]>[0]; <[str]>[<int>]; head(<[str]>); last(<[str]>); reverse(<str>); type(<edge>)
        labels(<node>)[0]; startNode(<edge>).id; endNode(<edge>).name; {a: <str>, b: <int>}.a; last(<[node]>).id""",
    "bool": """(<bool> AND <bool>); (<bool> OR <bool>); (<bool> XOR <bool>); (NOT <bool>); (<num> < <num>)
        (<num> >= <num>); (<int> = <int>); (<num> <> <num>); (<str> = <str>); (<str> < <str>); (<str> <> <str>)
        (<str> CONTAINS <str>); (<str> STARTS WITH <str>); (<str> ENDS WITH <str>); (<str> =~ '(?i).*[a-f]t.*')
        (<str> IN <[str]>); (<int> IN <[int]>); (<str> IS NULL); (<num> IS NOT NULL); (<node> IS NULL)
        (<node> = <node>); (<node> <> <node>); (<edge> <> <edge>); (<[int]> = <[int]>); (<[str]> <> <[str]>)
        (<node>:Method); (<node>:Task|Dataset); (<node> IN <[node]>); isEmpty(<[str]>); (1 <= <int> < 2025)
        any(x IN <[str]> WHERE x CONTAINS <str>); all(x IN <[int]> WHERE x > <int>); (<str> = <int>)
        none(x IN <[edge]> WHERE x.confidence < 0.8); single(x IN <[node]> WHERE x:Paper); isNaN(<float>)""",
    "[str]": """split(<str>, ' '); labels(<node>); [<str>, <str>]; <[str]>[..2]; <[str]>[<int>..]; tail(<[str]>)
        (<[str]> + <[str]>); (<[str]> + <str>); reverse(<[str]>); [x IN <[str]> WHERE size(x) > <int> | toLower(x)]
        [x IN <[node]> | x.id]; [x IN <[edge]> | type(x)]; [x IN <[str]> WHERE x <> <str>]""",
    "[int]": """[<int>, <int>]; range(1, <int> % 4); [x IN <[str]> | size(x)]; [x IN <[int]> WHERE x > 1 | x + <int>]
        <[int]>[1..]; (<[int]> + <int>)""",
    "[node]": "nodes(<path>); [<node>]",
    "[edge]": "relationships(<path>); [<edge>]",
}


class Impossible(Exception):
    """No variable can give the wanted type."""


def is_node(type):
    return type == "node" or type in NODE_PROPERTIES


def literal(value):
    return json.dumps(value, ensure_ascii=False)


class Sample:
    """What a graph holds, so that most queries find something."""

    def __init__(self, graph):
        self.nodes = {label: [node.properties for node in graph.nodes(label)] for label in NODE_PROPERTIES}
        #: How often each step can be taken: from a label, by a type, in a direction, to a label.
        self.steps = Counter()
        for edge in graph.edges():
            source, target = label_of(edge.source), label_of(edge.target)
            self.steps.update([(source, edge.type, ">", target), (target, edge.type, "<", source)])


class Expressions:
    def __init__(self, random, sample):
        self.random, self.sample = random, sample
        #: The type of each variable in scope.
        self.variables = {}

    def chance(self, share):
        return self.random.random() < share

    def sometimes(self, text, share):
        return text if self.chance(share) else ""

    def named(self, type):
        return [name for name, held in self.variables.items() if held == type or (type == "node" and is_node(held))]

    def of(self, type, depth=2):
        if type == "num":
            type = self.random.choice(["int", "float"])
        for _ in range(4):
            try:
                return self._compound(type, depth) if depth and self.chance(0.6) else self._simple(type)
            except Impossible:
                continue
        return self._simple(type)

    def _simple(self, type):
        found = self.named(type) * 3 + self._properties(type)
        if found and (type not in _CONSTANTS or self.chance(0.8)):
            return self.random.choice(found)
        if type not in _CONSTANTS:
            raise Impossible
        return "null" if self.chance(0.03) else self.random.choice(_CONSTANTS[type])

    def _properties(self, type):
        found = []
        for name, held in self.variables.items():
            known = NODE_PROPERTIES.get(held) or {"edge": EDGE_PROPERTIES}.get(held, {})
            if held == "node":
                known = NODE_PROPERTIES["Method"] | {"year": int, "value": float, "title": str}
            found += [f"{name}.{key}" for key, kind in known.items() if _TYPES[kind] == type and key != "abstract"]
        return found

    def _compound(self, type, depth):
        forms = [form.strip() for form in _FORMS.get(type, "").replace("\n", ";").split(";") if form.strip()]
        forms += [f"coalesce(<{type}>, <{type}>)", f"CASE WHEN <bool> THEN <{type}> ELSE <{type}> END"]
        if type in SCALARS:
            forms += [f"CASE <int> WHEN 1 THEN <{type}> WHEN 2025 THEN <{type}> END"]
        elif type not in _FORMS:
            return self._simple(type)
        if type in ("int", "bool") and self.named("node") and self.chance(0.15):
            return self.subquery(type)
        return self.filled(self.random.choice(forms), depth - 1)

    def filled(self, form, depth):
        for type in ("num", "node", "edge", "path", *_FORMS):
            while f"<{type}>" in form:
                form = form.replace(f"<{type}>", self.of(type, depth), 1)
        return form

    def subquery(self, type):
        """A test or a count of the neighbours of a node in scope."""
        start, outer = self.random.choice(self.named("node")), self.variables
        arrow, label = self.step(outer[start])
        if type == "bool" and self.chance(0.3):
            return f"exists(({start}){arrow.format('')}(:{label}))"
        inner = f"q{len(outer)}"
        self.variables = outer | {inner: label}
        where = self.sometimes(f" WHERE {self.condition(inner)}", 0.6)
        self.variables = outer
        pattern = f"({start}){arrow.format('')}({inner}:{label}){where}"
        if type == "int" and self.chance(0.15):
            return f"size([{pattern} | {inner}.id])"
        return f"{'COUNT' if type == 'int' else 'EXISTS'} {{ {pattern} }}"

    def step(self, label):
        """An arrow that the graph has from this label, with {} for its inside's start, and the label at its end."""
        steps = [step for step in self.sample.steps if label in (step[0], "node")]
        weights = [self.sample.steps[step] ** 0.8 for step in steps]
        (_, type, direction, other), (_, second, _, _) = self.random.choices(steps, weights, k=2)
        types = self.random.choice([f":{type}"] * 5 + [f":{type}|{second}"] * 2 + ["", "", f":!{second}"])
        direction = "" if self.chance(0.12) else direction
        return f"{'<' if direction == '<' else ''}-[{{}}{types}]-{'>' if direction == '>' else ''}", other

    def condition(self, name=None):
        """Mostly a test that a person would write of this variable, with a value that the graph has."""
        label = self.variables.get(name)
        if label not in NODE_PROPERTIES or self.chance(0.45):
            return self.of("bool")
        key, value = self.some_property(label)
        if isinstance(value, list):
            return f"{literal(self.random.choice(value))} IN {name}.{key}"
        return f"{name}.{key} {self.random.choice(['=', '<>', '<', '>=', '>='])} {literal(value)}"

    def some_property(self, label):
        properties = self.random.choice(self.sample.nodes[label])
        return self.random.choice([(k, v) for k, v in properties.items() if v not in (None, []) and k != "abstract"])
