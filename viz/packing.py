"""Facts as the page carries them: JSON, compressed and in base 64, where no text can be taken for markup."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterator
from typing import Any

import numpy as np

from paperatlas.graph.linked import Graph
from paperatlas.graph.metrics import better
from paperatlas.viz.facts import LABELS, RELATIONS, Facts

#: How many papers' texts are packed together. The page unpacks such a bundle when it first needs one of them.
_BUNDLE = 32


def packed_graph(facts: Facts, **more: Any) -> str:
    """All that the page needs at once. assets/data.js reads it."""
    columns = {name: getattr(facts, name).tolist() for name in ("labels", "source", "relation", "target", "confidence")}
    lists = {name: getattr(facts, name) for name in ("ids", "names", "years", "venues", "aliases", "figures")}
    layout = {"types": LABELS, "relations": RELATIONS, "bundle": _BUNDLE, "firstEdge": _first_edges(facts)}
    return _packed(columns | lists | layout | {"lowerIsBetter": _lower_is_better(facts)} | more)


def packed_texts(graph: Graph, facts: Facts) -> Iterator[str]:
    first = _first_edges(facts)
    for start in range(0, facts.papers, _BUNDLE):
        ids = facts.ids[start : min(start + _BUNDLE, facts.papers)]
        papers = zip(graph.nodes("Paper", ids=ids), graph.texts(ids), strict=True)
        yield _packed(
            [
                {
                    **{name: node.properties[name] for name in ("authors", "url", "doi")},
                    **_text_with_evidence(facts, text.text, range(first[number], first[number + 1])),
                    "mentions": [(a, b, facts.numbers[id]) for a, b, id in text.mentions if id in facts.numbers],
                }
                for number, (node, text) in enumerate(papers, start)
            ]
        )


def _text_with_evidence(facts: Facts, abstract: str, edges: range) -> dict[str, Any]:
    """The abstract, followed by each excerpt of the body that is evidence, and where each edge's evidence stands."""
    text, sentences, spans = abstract, facts.sentence[edges.start : edges.stop].tolist(), {}
    for number, edge in enumerate(edges):
        if excerpt := facts.excerpts.get(edge):
            if excerpt not in spans:
                spans[excerpt] = [len(text), len(text) + len(excerpt)]
                text += excerpt
            sentences[number] = spans[excerpt]
    return {"text": text, "abstractEnd": len(abstract), "sentences": sentences}


def _lower_is_better(facts: Facts) -> list[int]:
    metrics = np.unique(facts.target[facts.relation == RELATIONS.index("RESULT_IN")]).tolist()
    return [node for node in metrics if better([facts.names[node], *facts.aliases[node - facts.papers]]) == "lower"]


def _first_edges(facts: Facts) -> list[int]:
    return np.searchsorted(facts.paper, np.arange(facts.papers + 1)).tolist()


def _packed(value: Any) -> str:
    return b64encode(zlib.compress(json.dumps(value, separators=(",", ":")).encode())).decode()
