"""A query's values as the text of one cell, with nodes, edges and paths drawn as Cypher draws them."""

from typing import Any

from paperatlas.cli.output import plain
from paperatlas.graph.schema import EDGE_PROPERTIES


def readable(value: Any, ids: bool = False, nested: bool = False) -> str:
    """A node is shown by its name; with `ids` also by its id, so that rows can be joined."""
    if isinstance(value, list):
        items = [readable(item, ids, nested=True) for item in value]
        return f"[{', '.join(items)}]" if nested else "; ".join(items)
    if isinstance(value, bool) or (value is None and nested):
        return {True: "true", False: "false", None: "null"}[value]
    if not isinstance(value, dict):
        return plain(value)
    if _is_node(value):
        caption = value.get("name") or value.get("title") or value.get("text") or value["id"]
        shown_id = f" {{id: {value['id']}}}" if ids else ""
        return f"(:{value['label']} {caption}{shown_id})"
    if _is_edge(value):
        return f"({value['source']})-[:{value['type']}]->({value['target']}): {plain(value['evidence'])}"
    if _is_path(value):
        text = readable(value["nodes"][0], ids)
        for edge, node in zip(value["edges"], value["nodes"][1:], strict=True):
            arrow = "-[:{}]->" if edge["target"] == node["id"] else "<-[:{}]-"
            text += arrow.format(edge["type"]) + readable(node, ids)
        return text
    return "{" + ", ".join(f"{key}: {readable(item, ids, nested=True)}" for key, item in value.items()) + "}"


def _is_node(value: Any) -> bool:
    return isinstance(value, dict) and list(value)[:2] == ["label", "id"] and len(value) > 4


def _is_edge(value: Any) -> bool:
    return isinstance(value, dict) and list(value) == ["type", "source", "target", *EDGE_PROPERTIES]


def _is_path(value: dict[str, Any]) -> bool:
    if list(value) != ["nodes", "edges"] or not all(isinstance(part, list) for part in value.values()):
        return False
    nodes, edges = value.values()
    return len(nodes) == len(edges) + 1 and all(map(_is_node, nodes)) and all(map(_is_edge, edges))
