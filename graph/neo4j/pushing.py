"""Bringing a database into step with an atlas.

A push compares the graph with what the server really holds and sends the difference. It keeps no record of its own
progress, so the next push completes one that was cut off.
"""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any

import neo4j

from paperatlas.errors import AtlasError, AtlasWarning
from paperatlas.graph.linked import Graph
from paperatlas.graph.neo4j import statements
from paperatlas.graph.neo4j.batches import Batch, edge_batches, node_batches
from paperatlas.graph.neo4j.connection import Server, connected
from paperatlas.graph.schema import NODE_PROPERTIES, Edge, Node, label_of
from paperatlas.progress import Report, silent
from paperatlas.text import counted

_SHOWN = 5


def push(graph: Graph, server: Server, report: Report = silent) -> dict[str, int]:
    """Returns how many nodes and edges the graph has, and how many of each were written and removed."""
    report("Connecting", 0, None)
    with connected(server, neo4j.WRITE_ACCESS) as session:
        database = _Database(session, graph.atlas_id, report)
        for statement in statements.schema():
            database.write(statement)

        missing_nodes, odd_nodes = database.compare("nodes", map(_node_row, graph.nodes()), statements.read_nodes)
        missing_edges, odd_edges = database.compare("edges", graph.edges(), statements.read_edges)
        # An odd row is stale, unless the graph has it with other properties, which are then written over it.
        stale_nodes = {row[0]: Node(row[0], label_of(row[0]), {"id": row[0]}) for row in odd_nodes}
        stale_edges = {row[:4]: Edge._make(row) for row in odd_edges}
        for node in graph.nodes(ids=stale_nodes):
            del stale_nodes[node.id]
        for edge in graph.edges(papers={edge.paper for edge in stale_edges.values()}):
            stale_edges.pop(edge[:4], None)

        nodes = (node for node in graph.nodes() if _fingerprint(_node_row(node)) in missing_nodes)
        edges = (edge for edge in graph.edges() if _fingerprint(edge) in missing_edges)
        writes = chain(node_batches(nodes, statements.write_nodes), edge_batches(edges, statements.write_edges))
        database.send("Writing", writes, len(missing_nodes) + len(missing_edges))
        removals = chain(
            edge_batches(stale_edges.values(), statements.delete_edges),
            node_batches(stale_nodes.values(), statements.delete_nodes),
        )
        database.send("Removing", removals, len(stale_nodes) + len(stale_edges))

        report("Checking", 0, None)
        searches = node_batches(stale_nodes.values(), statements.find_nodes)
        kept = sorted(id for batch in searches for (id,) in database.read(*batch))
        counts = graph.counts()
        _check(server, database.counts(), Counter(counts) + Counter(map(label_of, kept)))
        others = sorted(str(id) for (id,) in database.read(statements.other_atlases()))

    if kept:
        _warn(f"kept {counted(len(kept), 'stale node')} with an edge, label or property that is not the atlas's", kept)
    if others:
        _warn(f"the database holds other atlases too, told apart by `{statements.OWNER}`", others)
    return {
        "nodes": sum(counts[label] for label in NODE_PROPERTIES),
        "edges": counts["edges"],
        "nodes_written": len(missing_nodes),
        "edges_written": len(missing_edges),
        "nodes_removed": len(stale_nodes) - len(kept),
        "edges_removed": len(stale_edges),
    }


class _Database:
    """One atlas's part of a database. Each call is a managed transaction, which the driver may run again."""

    def __init__(self, session: neo4j.Session, atlas: str, report: Report) -> None:
        self._session, self._atlas, self._report = session, atlas, report

    def read(self, statement: str, rows: Sequence[Any] = ()) -> list[list[Any]]:
        return self._session.execute_read(lambda tx: tx.run(statement, atlas=self._atlas, rows=rows).values())

    def write(self, statement: str, rows: Sequence[Any] = ()) -> None:
        self._session.execute_write(lambda tx: tx.run(statement, atlas=self._atlas, rows=rows).consume())

    def send(self, stage: str, batches: Iterable[Batch], total: int) -> None:
        done = 0
        for batch in batches if total else ():
            self.write(*batch)
            self._report(stage, done := done + len(batch.rows), total)

    def compare(
        self, kind: str, wanted: Iterable[Sequence[Any]], statement: Callable[[str], str]
    ) -> tuple[set[int], list[tuple[Any, ...]]]:
        """The fingerprints of the wanted rows that the database lacks, and the rows that it has besides."""
        stage = f"Comparing {kind}"
        self._report(stage, 0, None)
        fingerprints, held, odd = set(map(_fingerprint, wanted)), set(), {}

        def scan(transaction: neo4j.ManagedTransaction, label: str) -> None:
            for row in transaction.run(statement(label), atlas=self._atlas):
                if (fingerprint := _fingerprint(row)) in fingerprints:
                    held.add(fingerprint)
                    self._report(stage, len(held), len(fingerprints))
                else:
                    odd[fingerprint] = tuple(row)

        for label in NODE_PROPERTIES:
            self._session.execute_read(scan, label)
        return fingerprints - held, list(odd.values())

    def counts(self) -> Counter[str]:
        """In the shape of `Graph.counts`."""
        counts = Counter({label: self.read(statements.count_nodes(label))[0][0] for label in NODE_PROPERTIES})
        counts["edges"] = sum(self.read(statements.count_edges(label))[0][0] for label in NODE_PROPERTIES)
        return counts


def _node_row(node: Node) -> tuple[Any, ...]:
    return node.id, *node.properties.values()


def _fingerprint(row: Sequence[Any]) -> int:
    """Stands in for a row, so that a large graph need not be held in memory."""
    return hash(repr(tuple(row)))


def _check(server: Server, found: Counter[str], expected: Counter[str]) -> None:
    wrong = [f"{name} {found[name]:,}, not {expected[name]:,}" for name in found if found[name] != expected[name]]
    if wrong:
        raise AtlasError(
            f"{server.uri}: the counts are wrong after the push ({'; '.join(wrong)}); "
            "something else changed or copied this atlas's data there"
        )


def _warn(message: str, ids: Sequence[str]) -> None:
    more = f" and {len(ids) - _SHOWN:,} more" if len(ids) > _SHOWN else ""
    warnings.warn(f"{message}: {', '.join(ids[:_SHOWN])}{more}", AtlasWarning, stacklevel=4)
