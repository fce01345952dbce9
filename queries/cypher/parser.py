"""Parse a query's clauses. Only those that read are known."""

from paperatlas.queries.cypher.grammar import Grammar
from paperatlas.queries.cypher.syntax import Clause, Expr, Projection, Query, Unwind

_NOT_READING = {
    *("CREATE", "MERGE", "SET", "DELETE", "DETACH", "REMOVE", "FOREACH", "INSERT", "DROP", "ALTER", "COMMENT"),
    *("COPY", "LOAD", "EXPORT", "IMPORT", "ATTACH", "USE", "INSTALL", "UNINSTALL", "UPDATE", "BEGIN", "CHECKPOINT"),
}


def parse(text: str) -> Query:
    source = _Parser(text)
    parts, distinct = [source.clauses()], set()
    while source.takes("UNION"):
        distinct.add(source.takes("DISTINCT") or not source.takes("ALL"))
        if len(distinct) > 1:
            raise source.error("UNION and UNION ALL cannot be mixed")
        parts.append(source.clauses())
    ended = source.takes(";")
    if source.peek().kind != "end":
        raise source.error("give one query at a time") if ended else source.unexpected("the end of the query")
    return Query(parts, True in distinct)


class _Parser(Grammar):
    def clauses(self, inner: bool = False) -> tuple[Clause, ...]:
        return tuple(_clauses(self, inner))


def _clauses(source: Grammar, inner: bool) -> list[Clause]:
    clauses: list[Clause] = []
    while not (inner and clauses and source.sees("}")):
        at, word = source.peek().at, source.peek().text.upper()
        if source.takes("MATCH") or source.takes("OPTIONAL", "MATCH"):
            clauses.append(source.match(at, optional=word == "OPTIONAL"))
        elif source.takes("UNWIND"):
            values = source.expression()
            source.expect("AS")
            clauses.append(Unwind(values, source.name()))
        elif source.takes("WITH"):
            clauses.append(_projection(source, at, final=False))
        elif source.takes("RETURN"):
            return [*clauses, _projection(source, at, final=True)]
        elif word in _NOT_READING:
            raise source.error(f"a query can only read the graph, so {word} is not allowed")
        elif source.sees("CALL", "{") or source.sees("CALL", "("):
            raise source.error("CALL { ... } is not available; write WITH, OPTIONAL MATCH or COLLECT { ... } instead")
        elif word in ("CALL", "SHOW"):
            raise source.error(f"{word} is not allowed; `paperatlas schema` lists the labels, types and properties")
        elif word in ("EXPLAIN", "PROFILE", "CYPHER"):
            raise source.error(f"{word} is not available; leave it out")
        else:
            raise source.unexpected("MATCH, OPTIONAL MATCH, UNWIND, WITH or RETURN")
    return clauses


def _projection(source: Grammar, at: int, final: bool) -> Projection:
    def item() -> tuple[str, Expr]:
        start, expression = source.peek().at, source.expression()
        if source.takes("AS"):
            return source.name(), expression
        if expression.op == "variable":
            return expression.detail, expression
        if not final:
            raise source.unexpected("AS and a name")
        return source.since(start), expression

    def key() -> tuple[Expr, bool]:
        expression, word = source.expression(), source.peek().text.upper()
        source.place += word in ("ASC", "ASCENDING", "DESC", "DESCENDING")
        return expression, word in ("DESC", "DESCENDING")

    distinct, star = source.takes("DISTINCT"), source.takes("*")
    items = source.separated(item) if not star or source.takes(",") else []
    order = source.separated(key) if source.takes("ORDER", "BY") else []
    skip, limit = source.after("SKIP") or source.after("OFFSET"), source.after("LIMIT")
    where = None if final else source.after("WHERE")
    return Projection(at, final, distinct, star, tuple(items), tuple(order), skip, limit, where)
