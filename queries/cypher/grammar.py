"""Parse expressions and patterns, which contain each other."""

from collections.abc import Callable
from typing import Any, TypeVar

from paperatlas.queries.cypher.syntax import Clause, Element, Expr, Match, Pattern, Projection
from paperatlas.queries.cypher.tokens import Cursor, CypherError, string_value

_T = TypeVar("_T")
#: Stands for .* among the keys of a map projection. No name can be empty.
_ALL = ""
_WORDS = {"TRUE": True, "FALSE": False, "NULL": None}
_SHORTEST = {"SHORTESTPATH": "SHORTEST", "ALLSHORTESTPATHS": "ALL SHORTEST"}


def constant(value: Any, at: int) -> Expr:
    return Expr("literal", at, detail=(type(value), value))  # the type keeps 1, 1.0 and true apart


class Grammar(Cursor):
    def clauses(self, inner: bool = False) -> tuple[Clause, ...]:
        """The clauses up to a RETURN, or those of an `inner` query, which may end without one."""
        raise NotImplementedError

    def separated(self, item: Callable[[], _T], close: str = "") -> list[_T]:
        """Items between commas. With `close`, that token ends them, and there may be none."""
        items = [] if close and self.sees(close) else [item()]
        while items and self.takes(","):
            items.append(item())
        if close:
            self.expect(close)
        return items

    def after(self, *words: str) -> Expr | None:
        return self.expression() if self.takes(*words) else None

    def _chain(self, operators: tuple[str, ...], operand: Callable[[], Expr]) -> Expr:
        left = operand()
        while (op := self.peek().text.upper()) in operators:
            left = Expr(op, self.next().at, (left, operand()))
        return left

    def expression(self) -> Expr:
        return self._chain(("OR",), lambda: self._chain(("XOR",), lambda: self._chain(("AND",), self._comparison)))

    def _comparison(self) -> Expr:
        if self.sees("NOT"):
            return Expr("NOT", self.next().at, (self._comparison(),))
        whole = left = self._predicate()
        while (op := self.peek().text) in ("=", "<>", "<", "<=", ">", ">="):
            link = Expr(op, self.next().at, (left, self._predicate()))
            whole, left = link if whole is left else Expr("AND", link.at, (whole, link)), link.args[1]
        if self.sees("!="):
            raise self.error("Cypher has no !=; write <>")
        return whole

    def _predicate(self) -> Expr:
        left, at = self._sum(), self.peek().at
        for op in ("STARTS WITH", "ENDS WITH", "CONTAINS", "IN", "=~"):
            if self.takes(*op.split()):
                return Expr(op, at, (left, self._sum()))
        for op in ("IS NULL", "IS NOT NULL"):
            if self.takes(*op.split()):
                return Expr(op, at, (left,))
        if self.sees("IS") or self.sees("::"):
            raise self.error("only IS NULL and IS NOT NULL are available here; test a label as n:Label")
        return left

    def _sum(self) -> Expr:
        return self._chain(
            ("+", "-", "||"), lambda: self._chain(("*", "/", "%"), lambda: self._chain(("^",), self._signed))
        )

    def _signed(self) -> Expr:
        if self.sees("-") and self.peek(1).kind == "number":  # the least integer has no positive twin
            at = self.next().at
            return constant(-self._number(), at)
        if self.sees("-"):
            return Expr("negative", self.next().at, (self._signed(),))
        self.takes("+")
        value = self._atom()
        while True:
            at = self.peek().at
            if self.takes("."):
                value = Expr("property", at, (value,), self.name())
                if self.sees("("):
                    raise CypherError(at, "functions with a dotted name, such as APOC's, are not available")
            elif self.takes("["):
                value = self._subscript(value, at)
            elif self.takes(":"):
                value = Expr("labelled", at, (value,), self._labels(in_pattern=False))
            else:
                return value

    def _subscript(self, value: Expr, at: int) -> Expr:
        start = constant(0, at) if self.sees("..") else self.expression()
        if not self.takes(".."):
            self.expect("]")
            return Expr("index", at, (value, start))
        end = () if self.sees("]") else (self.expression(),)
        self.expect("]")
        return Expr("slice", at, (value, start, *end))

    def _atom(self) -> Expr:
        token = self.peek()
        at, word = token.at, token.text.upper()
        if token.kind == "string":
            return constant(string_value(self.next()), at)
        if token.kind == "number":
            return constant(self._number(), at)
        if word in _WORDS:
            return constant(_WORDS[self.next().text.upper()], at)
        if self.takes("$"):
            return Expr("parameter", at, detail=self.next().text if self.peek().kind == "number" else self.name())
        if self.takes("["):
            return self._list(at)
        if self.takes("{"):
            return self._map(at)
        if self.takes("CASE"):
            return self._case(at)
        if pattern := self._maybe_pattern():
            return Expr("subquery", at, detail=("EXISTS", (Match(at, (pattern,), None),)))
        if self.takes("("):
            inner = self.expression()
            self.expect(")")
            return inner
        if not self.sees_name():
            raise self.unexpected("a value")
        name = self.name()
        if self.takes("("):
            return self._call(name, at)
        if self.takes("{"):
            is_subquery = word in ("EXISTS", "COUNT", "COLLECT")
            return self._subquery(word, at) if is_subquery else self._map(at, Expr("variable", at, detail=name))
        return Expr("variable", at, detail=name)

    def _number(self) -> int | float:
        text = self.next().text
        if text[:2] in ("0x", "0o"):
            return int(text, 0)
        return int(text) if text.replace("_", "").isdigit() and len(text) < 100 else float(text)

    def _list(self, at: int) -> Expr:
        if self.sees_name() and self.sees("IN", ahead=1):
            name, source, where = self._iteration()
            each = self.after("|") or Expr("variable", at, detail=name)
            self.expect("]")
            return Expr("comprehension", at, (source, where, each), ("comprehension", name))
        start = self.place
        path = self.name() if self.sees_name() and self.sees("=", ahead=1) else None
        self.place += bool(path)
        if (pattern := self._maybe_pattern()) and (self.sees("|") or self.sees("WHERE")):
            match = Match(at, (pattern._replace(name=path),), self.after("WHERE"))
            self.expect("|")
            returned = Projection(at, True, False, False, (("", self.expression()),))
            self.expect("]")
            return Expr("subquery", at, detail=("COLLECT", (match, returned)))
        self.place = start
        return Expr("list", at, tuple(self.separated(self.expression, "]")))

    def _iteration(self) -> tuple[str, Expr, Expr]:
        name = self.name()
        self.expect("IN")
        return name, self.expression(), self.after("WHERE") or constant(True, self.peek().at)

    def _map(self, at: int, owner: Expr | None = None) -> Expr:
        def entry() -> tuple[str, Expr]:
            here = self.peek().at
            if owner and self.takes(".", "*"):
                return _ALL, owner
            if owner and self.takes("."):
                return (key := self.name()), Expr("property", here, (owner,), key)
            key = self.name()
            if owner and not self.sees(":"):
                return key, Expr("variable", here, detail=key)
            self.expect(":")
            return key, self.expression()

        entries = dict(self.separated(entry, "}"))
        whole = entries.pop(_ALL, None)
        made = Expr("map", at, tuple(entries.values()), tuple(entries))
        if whole:
            made = Expr("all properties", at, (whole, made))
        return Expr("case", at, (Expr("IS NOT NULL", at, (owner,)), made, constant(None, at))) if owner else made

    def _case(self, at: int) -> Expr:
        subject, args = None if self.sees("WHEN") else self.expression(), []
        while self.takes("WHEN"):
            test, *others = (Expr("=", at, (subject, x)) if subject else x for x in self.separated(self.expression))
            for other in others:
                test = Expr("OR", at, (test, other))
            self.expect("THEN")
            args += [test, self.expression()]
        if not args:
            raise self.unexpected("WHEN")
        args.append(self.after("ELSE") or constant(None, at))
        self.expect("END")
        return Expr("case", at, tuple(args))

    def _call(self, written: str, at: int) -> Expr:
        name = written.lower()
        if name.upper() in _SHORTEST:
            raise CypherError(at, f"write {written}() in a MATCH: MATCH p = {written}((a)-[*]-(b))")
        if name in ("any", "all", "none", "single"):
            variable, source, where = self._iteration()
            made = Expr("quantifier", at, (source, where), (name, variable))
        elif name == "reduce":
            total = self.name()
            self.expect("=")
            first = self.expression()
            self.expect(",")
            variable, source, _ = self._iteration()
            self.expect("|")
            made = Expr("reduce", at, (first, source, self.expression()), (name, total, variable))
        elif name == "count" and self.takes("*"):
            made = Expr("call", at, (), name)
        else:
            op = "distinct" if self.takes("DISTINCT") else "call"
            return Expr(op, at, tuple(self.separated(self.expression, ")")), name)
        self.expect(")")
        return made

    def _subquery(self, word: str, at: int) -> Expr:
        is_pattern = self.sees("(") or self.sees("=", ahead=1)
        clauses = (self.match(at),) if is_pattern else self.clauses(inner=True)
        last = clauses[-1]
        if word == "COLLECT" and not (isinstance(last, Projection) and last.final and len(last.items) == 1):
            raise CypherError(at, "COLLECT { ... } must end with a RETURN of one item")
        self.expect("}")
        return Expr("subquery", at, detail=(word, clauses))

    def _labels(self, in_pattern: bool = True) -> Expr:
        def one() -> Expr:
            at = self.peek().at
            if self.takes("!"):
                return Expr("!", at, (one(),))
            if self.takes("("):
                inner = self._labels()
                self.expect(")")
                return inner
            return Expr("%", at) if self.takes("%") else Expr("label", at, detail=self.name())

        left = self._chain(("&", ":"), one)
        # In [x IN xs WHERE x:Task | x.name] the bar belongs to the list.
        while self.sees("|") and (in_pattern or (self.peek(1).text[:1].isupper() and not self.sees(".", ahead=2))):
            at = self.next().at
            self.takes(":")
            left = Expr("|", at, (left, self._chain(("&", ":"), one)))
        return left

    def match(self, at: int, optional: bool = False) -> Match:
        return Match(at, tuple(self.separated(self._pattern)), self.after("WHERE"), optional)

    def _maybe_pattern(self) -> Pattern | None:
        start = self.place
        try:
            if self.sees("(") and len(elements := self._elements()) > 1:
                return Pattern(None, elements)
        except CypherError:
            pass
        self.place = start
        return None

    def _pattern(self) -> Pattern:
        name = self.name() if self.sees("=", ahead=1) else None
        self.place += bool(name)
        if shortest := _SHORTEST.get(self.peek().text.upper()):
            self.next()
            self.expect("(")
            elements = self._elements()
            self.expect(")")
            return Pattern(name, elements, shortest)
        if self.peek().text.upper() in ("SHORTEST", "ANY", "ALL"):
            raise self.error("path selectors are not available; write shortestPath(...) or allShortestPaths(...)")
        return Pattern(name, self._elements())

    def _elements(self) -> tuple[Element, ...]:
        elements = [self._node()]
        while self.sees("-") or self.sees("<", "-"):
            elements += [self._relationship(), self._node()]
        return tuple(elements)

    def _node(self) -> Element:
        self.expect("(")
        if self.sees("("):
            raise self.error("a pattern in parentheses is not available; repeat a relationship as -[:TYPE*1..3]->")
        return self._element(")")

    def _element(self, close: str) -> Element:
        name = self.name() if self.sees_name() and not self.sees("WHERE") else None
        labels = self._labels() if self.takes(":") else None
        hops = self._hops("..", 1) if close == "]" and self.takes("*") else None
        at = self.peek().at
        element = Element(name, labels, self._map(at) if self.takes("{") else None, self.after("WHERE"), "", hops)
        self.expect(close)
        return element

    def _relationship(self) -> Element:
        left = self.takes("<")
        self.expect("-")
        element = self._element("]") if self.takes("[") else Element(None, None, None, None)
        self.expect("-")
        right = self.takes(">")
        if self.sees("+") or self.sees("*"):
            element = element._replace(hops=(int(self.next().text == "+"), None))
        elif self.takes("{"):
            element = element._replace(hops=self._hops(",", 0))
            self.expect("}")
        return element._replace(direction="" if left == right else "<" if left else ">")

    def _hops(self, between: str, least: int) -> tuple[int, int | None]:
        def bound() -> int | None:
            return int(self.next().text[:9]) if self.peek().text.isdecimal() else None

        low = bound()
        high = bound() if self.takes(between) else low
        return least if low is None else low, high
