"""The labels, types, properties and entities that a query names, with a warning where one is likely a slip."""

from collections.abc import Collection

from paperatlas.graph.schema import EDGE_ENDS, EDGE_PROPERTIES, NODE_PROPERTIES
from paperatlas.queries.cypher.scope import Variable, suggestion
from paperatlas.queries.cypher.store import Store
from paperatlas.queries.cypher.syntax import Expr
from paperatlas.queries.cypher.values import Node, warn

LABELS, TYPES = frozenset(NODE_PROPERTIES), frozenset(EDGE_ENDS)
_INSTEAD = {"label": "; write labels(n)[0]", "type": "; write type(r)"}


def allowed(labels: Expr | None, every: frozenset[str]) -> frozenset[str]:
    """Those of `every` that satisfy a label expression. Each node has one label and each edge one type."""
    if labels is None or labels.op == "%":
        return every
    if labels.op == "label":
        if labels.detail not in every:
            hint = suggestion(labels.detail, every) or "; `paperatlas schema` lists them"
            warn(f"there is no {'relationship type' if every == TYPES else 'label'} {labels.detail}{hint}")
        return every & {labels.detail}
    first, *rest = (allowed(arg, every) for arg in labels.args)
    return every - first if labels.op == "!" else first | rest[0] if labels.op == "|" else first & rest[0]


def check_property(owner: Variable, name: str) -> None:
    if owner.kind == "a relationship":
        what, known = "relationship", list(EDGE_PROPERTIES)
    else:
        what = min(owner.labels) if len(owner.labels) == 1 else "such node"
        known = list({key: None for label in sorted(owner.labels or LABELS) for key in NODE_PROPERTIES[label]})
    if name not in known:
        hint = _INSTEAD.get(name) or suggestion(name, known) or f"; it has {', '.join(known)}"
        warn(f"no {what} has the property {name}, so it is null{hint}")


def check_name(store: Store, labels: Collection[str], key: str, text: str) -> None:
    """Where no entity of these labels has this "name" or "aliases", tell of one that goes by the text all the same."""

    def forms(key: str, node: Node) -> list[str]:
        found = store.node_property(node, key)
        return found if key == "aliases" else [found]

    alike = store.having(LABELS, "aliases", text) or store.having(LABELS, "aliases", text.lower())
    if not alike or any(node.label in labels and text in forms(key, node) for node in alike):
        return
    node = max(alike, key=lambda n: (text in forms("aliases", n), n.label in labels, store.node_property(n, "papers")))
    what, name = min(labels) if len(labels) == 1 else "such node", store.node_property(node, "name")
    missing = f"no {what} has the {'alias' if key == 'aliases' else 'name'} {text!r}"
    advice = f"write (n:{node.label} {{name: {name!r}}})"
    if key == "name" and text != name and text in forms("aliases", node):
        advice += f", or WHERE {text!r} IN n.aliases"
    warn(f"{missing}; the atlas has it as the {node.label} {name!r}: {advice}")
