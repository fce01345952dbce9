"""Reaching a server, and saying in one line why that failed."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from paperatlas.errors import AtlasError

if TYPE_CHECKING:
    import neo4j
    from neo4j.exceptions import Neo4jError

_SCHEMES = ("neo4j", "neo4j+s", "neo4j+ssc", "bolt", "bolt+s", "bolt+ssc")
_CONNECT_SECONDS = _RETRY_SECONDS = 15
ONLY_READS = "a query can only read, and this one writes"

# With no handler at all, Python prints the driver's log beside our own line.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


@dataclass(frozen=True)
class Server:
    """A Neo4j database and who logs in to it. Without `database`, it is the user's home database."""

    uri: str
    user: str = "neo4j"
    password: str = field(default="", repr=False)
    database: str | None = None

    @classmethod
    def of(cls, uri: str, user: str | None, password: str | None, database: str | None) -> "Server":
        """What is not given comes from the environment, under the names that Aura's credentials file uses."""
        return cls(
            uri,
            user or os.environ.get("NEO4J_USERNAME") or "neo4j",
            os.environ.get("NEO4J_PASSWORD", "") if password is None else password,
            database or os.environ.get("NEO4J_DATABASE") or None,
        )

    def __post_init__(self) -> None:
        if "@" in self.uri:  # it may hold a password, so it is not repeated
            raise AtlasError("the address must hold no user or password; use --user and NEO4J_PASSWORD")
        try:
            parts = urlsplit(self.uri)
            usable = parts.scheme in _SCHEMES and parts.hostname and parts.port != 0 and parts.path in ("", "/")
            usable = usable and not parts.fragment and (parts.scheme.startswith("neo4j") or not parts.query)
        except ValueError:
            usable = False
        if not usable:
            schemes = ", ".join(_SCHEMES)
            raise AtlasError(f"{self.uri!r} is not a Neo4j address; write SCHEME://HOST[:PORT] with one of {schemes}")


@contextmanager
def connected(server: Server, access: str) -> Iterator["neo4j.Session"]:
    """A session on the server's database. What the driver raises in the block becomes an `AtlasError`."""
    import neo4j
    from neo4j.exceptions import DriverError, Neo4jError

    reached = False
    try:
        with (
            neo4j.GraphDatabase.driver(
                server.uri,
                auth=(server.user, server.password) if server.password else None,
                connection_timeout=_CONNECT_SECONDS,
                connection_acquisition_timeout=_CONNECT_SECONDS,
                max_transaction_retry_time=_RETRY_SECONDS,
                telemetry_disabled=True,
            ) as driver,
            driver.session(database=server.database, default_access_mode=access) as session,
        ):
            session.run("RETURN 1").consume()  # fails at once, where a managed transaction would keep trying
            reached = True
            yield session
    except Neo4jError as error:
        raise AtlasError(f"{server.uri}: {_refusal(server, error)}") from error
    except (DriverError, ValueError) as error:  # the driver reports some unusable hosts as a ValueError
        if reached and not isinstance(error, DriverError):
            raise
        raise AtlasError(f"{server.uri}: {_failure(error, reached)}") from error


def _refusal(server: Server, error: "Neo4jError") -> str:
    code = error.code or ""
    if code.endswith(".Security.Unauthorized"):
        if not server.password:
            return f"the server wants a password for the user {server.user!r}; set NEO4J_PASSWORD"
        return f"wrong user or password for {server.user!r}; check --user or NEO4J_USERNAME, and NEO4J_PASSWORD"
    if code.endswith(".Security.CredentialsExpired"):
        change = "ALTER CURRENT USER SET PASSWORD FROM 'old' TO 'new'"
        return f"the password of {server.user!r} must be changed first; log in with Neo4j Browser, or run {change}"
    if code.endswith(".DatabaseNotFound") and server.database:
        return f"the server has no database {server.database!r}; check --database or NEO4J_DATABASE"
    if code.endswith(".Statement.AccessMode"):
        return ONLY_READS
    if ".TransactionTimedOut" in code:
        return "the server stopped the query at its time limit"
    return (error.message or code).strip().partition("\n")[0]


def _failure(error: BaseException, reached: bool) -> str:
    import ssl

    causes = list(_causes(error))
    for cause in causes:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return f"the server's certificate is not trusted ({cause.verify_message}); +ssc accepts a self-signed one"
    reason = getattr(causes[-1], "strerror", None) or str(causes[-1]).strip().partition("\n")[0]
    if reached:
        return f"lost the connection ({reason})"
    return f"cannot connect ({reason}); check that Neo4j runs there, and whether it needs TLS (+s)"


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """The error and what lay behind it, down to the first."""
    while error:
        yield error
        error = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__
