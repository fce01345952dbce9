"""A real Neo4j for the tests, started once for the whole run. Use it with `from tests.bolt import bolt`."""

import atexit
import functools
import os
import tempfile
from contextlib import ExitStack

import pytest

from tests.neo4j.server import JARS, Installation, cypher


@functools.cache
def installation():
    if not JARS.is_dir():  # CI must have it
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Neo4j is not fetched: run `mvn -f tests/neo4j`")
    running = ExitStack()
    atexit.register(running.close)
    return running.enter_context(Installation(running.enter_context(tempfile.TemporaryDirectory())))


@pytest.fixture
def bolt():
    """The `Server` of an empty database."""
    server = installation().server
    yield server
    cypher(server, "MATCH (n) DETACH DELETE n")
