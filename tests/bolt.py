"""A real Bolt server for the tests: ArcadeDB on loopback, or the Neo4j that PAPERATLAS_TEST_NEO4J_URI names.

Use it with `from tests.bolt import bolt`. The tests empty the database, so they never take the address from NEO4J_URI,
and they refuse a database that holds anything when they start.
"""

import atexit
import functools
import importlib.util
import os
import secrets
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import neo4j
import pytest

from paperatlas.graph.neo4j.connection import Server

OWN_NEO4J = os.environ.get("PAPERATLAS_TEST_NEO4J_URI")


def lacking(reason):
    """Skip a test for want of a tool, except in CI, which must have them all."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def cypher(server, statement, **parameters):
    """Run any statement with the bare driver, as another user of the database would."""
    with (
        neo4j.GraphDatabase.driver(server.uri, auth=(server.user, server.password)) as driver,
        driver.session(database=server.database) as session,
    ):
        return session.run(statement, parameters).data()


@contextmanager
def arcadedb(heap="512m"):
    """Start a server that takes plain and TLS connections. Its certificate is self-signed."""
    if not (package := importlib.util.find_spec("arcadedb_embedded")):
        lacking("no Bolt server to test against: run `uv sync --group bolt`")
    home, port, password = Path(package.origin).parent, free_port(), secrets.token_hex(8)
    with tempfile.TemporaryDirectory() as folder, Path(folder, "output.txt").open("w+") as log:
        keys = Path(folder, "keys.p12")
        keytool = [home / "jre/bin/keytool", "-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost"]
        subprocess.run([*keytool, "-keystore", keys, "-storepass", password], check=True, capture_output=True)
        settings = {
            "server.rootPath": folder,
            "server.rootPassword": password,
            "server.defaultDatabases": "atlas[]",
            "server.httpIncomingHost": "127.0.0.1",
            "server.httpIncomingPort": free_port(),
            "server.plugins": "Bolt:com.arcadedb.bolt.BoltProtocolPlugin",
            "bolt.host": "127.0.0.1",
            "bolt.port": port,
            "bolt.ssl": "OPTIONAL",
            **dict.fromkeys(("ssl.keyStore", "ssl.trustStore"), keys),
            **dict.fromkeys(("ssl.keyStorePassword", "ssl.trustStorePassword"), password),
        }
        command = [home / "jre/bin/java", f"-Xmx{heap}", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
        command += [f"-Darcadedb.{key}={value}" for key, value in settings.items()]
        command += ["-cp", home / "jars" / "*", "com.arcadedb.server.ArcadeDBServer"]
        with subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log) as process:
            try:
                yield _when_ready(Server(f"bolt://127.0.0.1:{port}", "root", password, "atlas"), process, log)
            finally:
                process.kill()


def _when_ready(server, process, log):
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(neo4j.exceptions.DriverError, neo4j.exceptions.Neo4jError):
            cypher(server, "RETURN 1")
            return server
        time.sleep(0.2)
    pytest.fail(f"the Bolt server did not start:\n{Path(log.name).read_text(errors='replace')}")


@functools.cache
def _server():
    """One server for the whole run, whichever modules import the fixture."""
    if not OWN_NEO4J:
        running = ExitStack()
        atexit.register(running.close)
        return running.enter_context(arcadedb())
    user, password, database = (
        os.environ.get(f"PAPERATLAS_TEST_NEO4J_{name}") for name in ("USER", "PASSWORD", "DATABASE")
    )
    server = Server(OWN_NEO4J, user or "neo4j", password or "", database)
    if cypher(server, "MATCH (n) RETURN 1 LIMIT 1"):
        pytest.fail("PAPERATLAS_TEST_NEO4J_URI names a database that is not empty, and these tests would erase it")
    return server


@pytest.fixture
def bolt():
    """The `Server` of an empty database."""
    server = _server()
    yield server
    cypher(server, "MATCH (n) DETACH DELETE n")
