"""Neo4j Community, run from the jars that pom.xml names. It listens on loopback and contacts nobody."""

import os
import secrets
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import neo4j

from paperatlas.graph.neo4j.connection import Server

JARS = Path(__file__).with_name("jars")
_JAVA = Path(os.environ["JAVA_HOME"], "bin", "java") if os.environ.get("JAVA_HOME") else "java"
#: A small heap, and a compiler that starts quickly.
_JAVA_OPTIONS = ["-Xmx768m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=256m"]
_START_SECONDS = 300

_SETTINGS = """
server.default_listen_address=127.0.0.1
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.bolt.tls_level=OPTIONAL
dbms.ssl.policy.bolt.enabled=true
dbms.ssl.policy.bolt.base_directory=conf
dbms.ssl.policy.bolt.client_auth=NONE
server.http.enabled=false
server.https.enabled=false

dbms.usage_report.enabled=false
client.allow_telemetry=false
server.bolt.telemetry.enabled=false
dbms.fleet_manager.enabled=false
server.fleet_discovery.enabled=false
# Version 5 does not know the two settings above.
server.config.strict_validation.enabled=false

server.memory.pagecache.size=64m
# The tests empty the database all the time, which would have every statement planned anew.
dbms.cypher.min_replan_interval=1h
db.tx_log.preallocate=false
db.transaction.monitor.check.interval=100ms
"""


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


class Installation:
    """A server with its data in `home`, and its two tools. It takes TLS too, with a self-signed certificate."""

    def __init__(self, home):
        self.home, self._process = Path(home).resolve(), None
        port = free_port()
        self.server = Server(f"bolt://127.0.0.1:{port}", "neo4j", f"-{secrets.token_hex(8)}/=")
        conf = self.home / "conf"
        conf.mkdir(parents=True)
        (conf / "neo4j.conf").write_text(_SETTINGS.format(port=port))
        certificate = (
            "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout private.key -out public.crt"
        )
        subprocess.run(certificate.split(), cwd=conf, check=True, capture_output=True)
        # As compose.yaml does it.
        self.run(["neo4j-admin", "dbms", "set-initial-password", "--", self.server.password]).check_returncode()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self._process.kill()
        self._process.wait()

    def start(self):
        main = "CommunityEntryPoint" if any(JARS.glob("neo4j-5.*.jar")) else "Neo4jCommunity"
        command = _java(f"org.neo4j.server.{main}", f"--home-dir={self.home}", "--config-dir=conf")
        output = self.home / "output.txt"
        with output.open("w") as log:
            self._process = subprocess.Popen(command, cwd=self.home, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        deadline = time.monotonic() + _START_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            with suppress(neo4j.exceptions.DriverError, neo4j.exceptions.Neo4jError):
                cypher(self.server, "RETURN 1")
                return
            time.sleep(0.3)
        self._process.kill()
        raise RuntimeError(f"Neo4j did not start:\n{output.read_text(errors='replace')}")

    def stop(self):
        self._process.terminate()
        self._process.wait()

    def run(self, command, folder=None):
        """Run a command line of `neo4j-admin` or `cypher-shell`."""
        main = {"neo4j-admin": "org.neo4j.cli.AdminTool", "cypher-shell": "org.neo4j.shell.Main"}[command[0]]
        places = {"NEO4J_HOME": str(self.home), "NEO4J_CONF": str(self.home / "conf")}
        environment = os.environ | places | {"NEO4J_PASSWORD": self.server.password}
        return subprocess.run(
            _java(main, *command[1:]),
            cwd=folder or self.home,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )


def _java(main, *arguments):
    return [_JAVA, *_JAVA_OPTIONS, "-Dfile.encoding=UTF-8", "-cp", JARS / "*", main, *arguments]
