"""Answer a query from an atlas's graph."""

import json
import os
import tempfile
import time
import warnings
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from paperatlas.errors import AtlasError, AtlasWarning
from paperatlas.graph.linked import Graph
from paperatlas.queries.cypher import index
from paperatlas.queries.cypher.answers import decoded
from paperatlas.queries.cypher.clauses import Statement, translate_clauses
from paperatlas.queries.cypher.engine import Engine, EngineError
from paperatlas.queries.cypher.parser import parse
from paperatlas.queries.cypher.scope import Scope
from paperatlas.queries.cypher.tokens import CypherError

_GIGABYTES = 3
#: What to say in place of an error of the engine's, by a piece of its text.
_ADVICE = {
    "Lambda paramName": "an inner list expression cannot use the item of an outer one here; UNWIND the outer list",
    "buffer pool is full": f"the query needs more than {_GIGABYTES} GB; narrow its patterns or shorten its paths",
    "Divide by zero": "an integer is divided by zero",
    "Modulo by zero": "an integer is divided by zero",
}


class Plan(NamedTuple):
    """The statements whose rows, one after the other, answer a query."""

    statements: list[Statement]
    distinct: bool


def plan(cypher: str, parameters: Mapping[str, Any]) -> Plan:
    """Translate a query, and warn of whatever may not mean what it seems to."""
    scope = Scope(parameters)
    try:
        query = parse(cypher)
        statements = [translate_clauses(clauses, scope) for clauses in query.parts]
    except CypherError as error:
        line, column = cypher.count("\n", 0, error.at) + 1, error.at - cypher.rfind("\n", 0, error.at)
        raise AtlasError(f"line {line}, column {column}: {error}") from None
    except RecursionError:
        raise AtlasError("the query is nested too deeply; for many alternatives write x IN [...]") from None
    if any(statement.columns.keys() != statements[0].columns.keys() for statement in statements):
        raise AtlasError("every part of a UNION must return the same columns; name them with AS")
    for message in scope.warnings:
        warnings.warn(message, AtlasWarning, stacklevel=3)
    return Plan(statements, query.distinct)


@contextmanager
def engine_for(graph: Graph) -> Iterator[Engine]:
    """An engine that has this graph open and cannot change it."""
    with ExitStack() as stack:
        folder = graph.folder / index.FOLDER
        if not index.index_path(graph, folder).exists() and not os.access(graph.folder, os.W_OK):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        engine = stack.enter_context(Engine())
        try:
            engine.open(index.refresh(graph, folder), read_only=True, gigabytes=_GIGABYTES)
        except EngineError:  # the file is damaged or of another version, or a build has just removed it
            with suppress(OSError):
                index.index_path(graph, folder).unlink()
            engine = stack.enter_context(Engine())
            try:
                engine.open(index.refresh(graph, folder), read_only=True, gigabytes=_GIGABYTES)
            except EngineError as error:
                raise AtlasError(f"{folder}: the Cypher engine cannot start: {error}") from error
        yield engine


def answer(engine: Engine, query: Plan, timeout: float | None = None) -> list[dict[str, Any]]:
    start, rows = time.monotonic(), []
    for code, columns in query.statements:
        try:
            found = engine.run(code, timeout=timeout and timeout - (time.monotonic() - start))
        except TimeoutError:
            raise AtlasError(f"the query was stopped at its time limit of {timeout:g} s") from None
        except EngineError as error:
            advice = next((advice for sign, advice in _ADVICE.items() if sign in str(error)), None)
            raise AtlasError(advice or f"the embedded engine cannot run this query: {error}") from error
        wanted = [(name, *columns[name]) for name in query.statements[0].columns]
        rows += [{name: decoded(row[place], kind) for name, place, kind in wanted} for row in found]
    return list({json.dumps(row, sort_keys=True): row for row in rows}.values()) if query.distinct else rows
