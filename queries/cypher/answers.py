"""Turn the engine's values into the shapes that `Atlas.query` promises."""

from typing import Any

from paperatlas.graph.schema import EDGE_PROPERTIES, NODE_PROPERTIES
from paperatlas.queries.cypher.values import EDGE, FLOAT, NODE, NULL, PATH, PROPERTIES, Kind, list_of


def decoded(value: Any, kind: Kind) -> Any:
    if value is None or kind == NULL:
        return None
    if kind == FLOAT:
        return float(value)
    if kind.name == "list":
        return [decoded(item, kind.parts[0]) for item in value]
    if kind.name in ("map", "mixed list"):
        items = [decoded(value[f"f{i}"], part) for i, part in enumerate(kind.parts)]
        return dict(zip(kind.keys, items, strict=True)) if kind.name == "map" else items
    if kind == PATH:
        return {"nodes": decoded(value["f0"], list_of(NODE)), "edges": decoded(value["f1"], list_of(EDGE))}
    if kind in (NODE, EDGE, PROPERTIES):
        return _element(value, bare=kind == PROPERTIES)
    return value


def _element(value: dict[str, Any], bare: bool) -> dict[str, Any] | None:
    if label := value.get("label"):
        head, own = ["label"], NODE_PROPERTIES[label]
    elif value.get("type"):
        head, own = ["type", "source", "target"], EDGE_PROPERTIES
    else:
        return None
    return (
        {name: value[name] for name in own if value[name] is not None} if bare else {n: value[n] for n in [*head, *own]}
    )
