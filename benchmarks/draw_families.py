"""Draw pairs of a variant and a family for labelling:  python -m benchmarks.draw_families ATLAS

Some are the graph's IS_A edges. The others use nothing of the linker's ties: a proposed thing whose name holds the
proper name of a thing that at least two papers have.
"""

import random
import re
import sys
from pathlib import Path

from paperatlas.graph.storage.folder import reading
from paperatlas.records import ENTITY_TYPES

_DRAWN = 200
#: Change it for a new draw.
_SEED = 2
_PROPER = re.compile(r"[A-Z]\w*[A-Z]\w*")
_LEAST_LETTERS = 3


def main(atlas: Path) -> None:
    with reading(atlas) as graph:
        nodes, edges = {node.id: node for node in graph.nodes(*ENTITY_TYPES)}, list(graph.edges())
    ties = {(edge.source, edge.target) for edge in edges if edge.type == "IS_A"}
    proposed = {edge.target for edge in edges if edge.type == "PROPOSES"}
    bases = [
        (alias, id)
        for id, node in nodes.items()
        for alias in node.properties["aliases"]
        if node.properties["papers"] > 1 and len(alias) >= _LEAST_LETTERS and _PROPER.fullmatch(alias)
    ]
    named = {(id, base) for id in proposed for alias, base in bases if id != base and alias in nodes[id].caption}
    for drawn, pairs in (("edges", ties), ("names", named)):
        for ids in random.Random(_SEED).sample(sorted(pairs), min(_DRAWN, len(pairs))):
            names = (f"{nodes[id].caption} ({max(nodes[id].properties['aliases'], key=len)})" for id in ids)
            print(drawn, *ids, *names, sep="\t")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
