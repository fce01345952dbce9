"""How well the PMLR atlas is linked, by model-labelled items:  python -m benchmarks.linking [ATLAS]

Nothing of the linker is learnt or tuned on PMLR's papers.
"""

import csv
import sys
from collections.abc import Iterator
from pathlib import Path

import networkx

from benchmarks.corpora import atlas_of
from paperatlas.graph.linked import Graph
from paperatlas.graph.storage.folder import reading

Row = dict[str, str]


def labelled(name: str) -> list[Row]:
    """The rows that have a clear label."""
    with Path(__file__).with_name(f"linking-{name}.tsv").open(encoding="utf-8", newline="") as lines:
        rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [row for row in rows if row["label"] != "unclear"]


def share(answers: list[bool]) -> str:
    return f"{100 * sum(answers) / max(len(answers), 1):.1f} ({sum(answers)} of {len(answers)})"


def judged_pairs(graph: Graph) -> Iterator[tuple[Row, bool]]:
    """Each pair whose mentions were both extracted, and whether the graph has one node for them."""
    node = {(text.id, text.text[start:end]): id for text in graph.texts() for start, end, id in text.mentions}
    for pair in labelled("pairs"):
        a, b = node.get((pair["paper_a"], pair["form_a"])), node.get((pair["paper_b"], pair["form_b"]))
        if a and b:
            yield pair, a == b


def report_pairs(graph: Graph) -> None:
    """The baseline matches lower-cased names."""
    found = list(judged_pairs(graph))
    print("| pairs | precision | recall | baseline precision | baseline recall |\n" + "|---" * 5 + "|")
    for name in ("all", "ordinary", "look-alike"):
        ours = [row for row in found if name == "all" or (row[0]["kind"] == "ordinary") == (name == "ordinary")]
        baseline = [(pair, pair["form_a"].lower() == pair["form_b"].lower()) for pair, _ in ours]
        cells = [name]
        for answers in (ours, baseline):
            cells.append(share([pair["label"] == "same" for pair, linked in answers if linked]))
            cells.append(share([linked for pair, linked in answers if pair["label"] == "same"]))
        print(f"| {' | '.join(cells)} |")


def report_entities(graph: Graph) -> None:
    """A row is one of the commonest entities. `other` is its "wrong alias", or the id of its "duplicate"."""
    rows = [(row, node) for row in labelled("entities") if (node := graph.node(row["entity"]))]
    aliased = {node.id for row, node in rows if row["other"] in node.properties["aliases"]}
    twins = [(node.id, twin) for row, node in rows if (twin := graph.node(row["other"]))]
    faults = {
        "a wrong alias": aliased,
        "a duplicate": {id for id, _ in twins},
        "a duplicate that several papers name": {id for id, twin in twins if twin.properties["papers"] > 1},
    }
    entities = {node.id for _, node in rows}
    for fault, faulty in faults.items():
        print(f"Commonest entities with {fault}: {share([entity in faulty for entity in entities])}")


def report_families(graph: Graph) -> None:
    """Rows were `drawn` from the graph's "edges", or from the "names" of proposed things that hold another name."""
    ties = {(edge.source, edge.target) for edge in graph.edges() if edge.type == "IS_A"}
    rows = [(row, (row["variant"], row["family"]) in ties) for row in labelled("families")]
    right = [row["label"] == "kind" for row, tied in rows if row["drawn"] == "edges" and tied]
    print(f"IS_A edges that are right: {share(right)}")
    variants = [(row, tied) for row, tied in rows if row["drawn"] == "names" and row["label"] == "kind"]
    print(f"Proposed variants with an edge to the base in their name: {share([tied for _, tied in variants])}")
    paths = set(networkx.transitive_closure_dag(networkx.DiGraph(ties)).edges)
    reached = [(row["variant"], row["family"]) in paths for row, _ in variants]
    print(f"The same, by any number of edges: {share(reached)}")


if __name__ == "__main__":
    with reading(Path(sys.argv[1]) if sys.argv[1:] else atlas_of("pmlr").folder) as linked:
        report_pairs(linked)
        report_entities(linked)
        report_families(linked)
