import os
import select
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from dataclasses import replace

import pytest

from paperatlas.errors import AtlasError
from paperatlas.graph.neo4j import connection
from paperatlas.graph.neo4j.connection import Server
from paperatlas.graph.neo4j.reading import run_query
from tests.neo4j.server import cypher, free_port
from tests.pushing.support import assert_holds, push
from tests.support import contents, run


def arguments(atlas, server):
    return [
        "push",
        "--atlas",
        atlas.folder,
        "--user",
        server.user,
        *(["--database", server.database] if server.database else []),
    ]


def failure(atlas, server):
    result = run(*arguments(atlas, server), "--uri", server.uri, env={"NEO4J_PASSWORD": server.password})
    assert (result.exit_code, result.stdout) == (1, "")
    assert not server.password or server.password not in result.stderr
    [line] = result.stderr.splitlines()
    return line.removeprefix(f"error: {server.uri}: ")


def test_the_command_takes_the_address_and_password_from_the_environment(atlas, bolt):
    result = run(*arguments(atlas, bolt), env={"NEO4J_URI": bolt.uri, "NEO4J_PASSWORD": bolt.password})
    nodes, edges = map(len, contents(atlas))
    assert result.output.splitlines() == [
        f"Wrote {nodes} nodes and {edges} edges; removed 0 nodes and 0 edges.",
        f"The database has the atlas's {nodes} nodes and {edges} edges.",
    ]


def test_the_api_takes_the_password_from_the_environment(atlas, bolt, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", bolt.password)
    assert atlas.push(bolt.uri, user=bolt.user, database=bolt.database)["nodes_written"] == len(contents(atlas)[0])


@pytest.fixture
def newcomer(bolt):
    """A second user, whose first password has yet to be changed."""
    cypher(replace(bolt, database="system"), "CREATE USER newcomer SET PASSWORD 'the first one' CHANGE REQUIRED")
    yield replace(bolt, user="newcomer", password="the first one")
    cypher(replace(bolt, database="system"), "DROP USER newcomer")


def test_a_password_that_must_be_changed_and_then_auras_variables(atlas, bolt, newcomer):
    message = failure(atlas, newcomer)
    assert message.startswith("the password of 'newcomer' must be changed first")
    change = message.partition(" run ")[2].replace("'old'", "$old").replace("'new'", "$new")
    cypher(replace(newcomer, database="system"), change, old=newcomer.password, new="the second one")

    aura = {"NEO4J_URI": bolt.uri, "NEO4J_USERNAME": "newcomer", "NEO4J_PASSWORD": "the second one"}
    assert run("push", "--atlas", atlas.folder, env=aura).exit_code == 0
    aura["NEO4J_DATABASE"] = "absent"
    assert "no database 'absent'" in run("query", "RETURN 1", "--uri", bolt.uri, env=aura).stderr
    assert run("query", "RETURN 1", "--uri", bolt.uri, "--database", "neo4j", env=aura).exit_code == 0
    assert "password for 'neo4j'" in run("push", "--atlas", atlas.folder, "--user", "neo4j", env=aura).stderr


def test_a_terminal_is_asked_for_the_password_and_does_not_show_it(atlas, bolt):
    def read_until(text):
        shown = b""
        while text not in shown:
            assert select.select([terminal], [], [], 60)[0], shown
            shown += os.read(terminal, 4096)
        return shown.decode()

    terminal, device = pytest.importorskip("pty", reason="needs a POSIX terminal").openpty()
    command = [sys.executable, "-m", "paperatlas", *arguments(atlas, bolt), "--uri", bolt.uri]
    with subprocess.Popen(command, stdin=device, stdout=device, stderr=device, start_new_session=True) as process:
        try:
            read_until(f"Password for {bolt.user}: ".encode())
            os.write(terminal, f"{bolt.password}\n".encode())
            assert bolt.password not in read_until(b"The database has")
        finally:
            process.kill()
            os.close(terminal)
            os.close(device)


def test_there_is_no_default_address(atlas):
    result = run("push", "--atlas", atlas.folder)
    assert result.exit_code == 2
    assert "NEO4J_URI" in result.stderr


@pytest.mark.parametrize(
    "uri",
    [
        "",
        "{}",
        "http://{}",
        "bolt://",
        "bolt://{}x",
        "bolt://{}/db",
        "bolt://{}?a=b",
        "bolt://me:secret@{}",
        "bolt://[",
    ],
)
def test_a_bad_address_is_a_wrong_call(atlas, uri):
    result = run("push", "--atlas", atlas.folder, "--uri", uri.format(f"127.0.0.1:{free_port()}"))
    assert result.exit_code == 2
    assert "secret" not in result.output


def test_the_password_is_not_in_the_repr():
    assert "secret" not in repr(Server(f"bolt://127.0.0.1:{free_port()}", "me", "secret"))


@pytest.mark.parametrize("scheme", ["bolt", "neo4j", "neo4j+s"])
def test_no_server(atlas, scheme):
    assert failure(atlas, Server(f"{scheme}://127.0.0.1:{free_port()}", password="secret")).startswith("cannot connect")


def test_the_port_of_a_web_server(atlas):
    def answer():
        with listener.accept()[0] as client:
            client.recv(20)
            client.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer, daemon=True).start()
        assert "HTTP" in failure(atlas, Server(f"bolt://127.0.0.1:{listener.getsockname()[1]}"))


def test_a_wrong_password_none_and_a_missing_database(atlas, bolt):
    assert failure(atlas, replace(bolt, password="not-the-password")).startswith("wrong user or password")
    assert failure(atlas, replace(bolt, password="")).endswith("set NEO4J_PASSWORD")
    assert failure(atlas, replace(bolt, database="absent")).startswith("the server has no database 'absent'")


@pytest.mark.parametrize("scheme", ["neo4j", "bolt+ssc", "neo4j+ssc"])
def test_routing_and_tls(atlas, bolt, scheme):
    push(atlas, replace(bolt, uri=bolt.uri.replace("bolt", scheme)))
    assert_holds(bolt, atlas)


@pytest.mark.parametrize("scheme", ["bolt+s", "neo4j+s"])
def test_an_untrusted_certificate_is_refused(bolt, scheme):
    with pytest.raises(AtlasError, match="certificate is not trusted"):
        run_query(replace(bolt, uri=bolt.uri.replace("bolt", scheme)), "RETURN 1")


@contextmanager
def cut_line(server, mended):
    """A relay to the server that breaks when the first edges pass, and then takes one more connection or none."""

    def relay(mark):
        with suppress(OSError), listener.accept()[0] as near, socket.create_connection(address) as far:
            while data := (side := select.select([near, far], [], [])[0][0]).recv(1 << 16):
                if mark and mark in data:
                    return
                (far if side is near else near).sendall(data)

    def serve():
        with listener:
            relay(b"MERGE (a)")
            if mended:
                relay(None)

    address, listener = ("127.0.0.1", int(server.uri.rpartition(":")[2])), socket.create_server(("127.0.0.1", 0))
    thread = threading.Thread(target=serve, daemon=True)
    thread.start()
    yield replace(server, uri=f"bolt://127.0.0.1:{listener.getsockname()[1]}")
    thread.join(10)


def test_a_push_rides_out_a_dropped_connection(atlas, bolt):
    with cut_line(bolt, mended=True) as server:
        push(atlas, server)
    assert_holds(bolt, atlas)


def test_a_lost_server_is_one_line_and_the_next_push_goes_on(atlas, bolt, monkeypatch):
    monkeypatch.setattr(connection, "_RETRY_SECONDS", 0)
    with cut_line(bolt, mended=False) as server:
        assert failure(atlas, server).startswith("lost the connection")
    assert push(atlas, bolt)["nodes_written"] == 0
    assert_holds(bolt, atlas)
