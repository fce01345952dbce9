"""The API's rows in fewer words: nothing empty, and nothing that a row's neighbours have said."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from paperatlas.errors import AtlasError
from paperatlas.queries.rows import Row
from paperatlas.serving.paging import Answer

#: What all the rows of a leaderboard share.
_BOARD = ("group", "board", "on", "on_id", "metric", "setting", "better")
_DIGITS = {"confidence": 2, "share": 4, "from_share": 4, "to_share": 4, "change": 4}


def compact(row: Row, without: Sequence[str] = ()) -> Row:
    """A row's own fields hold its first source, so `quotes` keeps only the others."""
    if row.get("quotes") and row["quotes"][0]["evidence"] == row.get("evidence"):
        row = row | {"quotes": row["quotes"][1:]}
    kept = {key: value for key, value in row.items() if key not in without and value not in (None, "", [])}
    return {key: _compact_value(key, value) for key, value in kept.items()}


def _compact_value(key: str, value: Any) -> Any:
    if isinstance(value, list):
        return [compact(item) if isinstance(item, dict) else item for item in value]
    return round(value, _DIGITS[key]) if key in _DIGITS else value


def grouped(rows: Iterable[Row], by: Sequence[str] = (), without: Sequence[str] = ()) -> list[tuple[Row, Row]]:
    """The fields `by` leave each row for its heading."""
    return [(compact({key: row.get(key) for key in by}), compact(row, [*by, *without])) for row in rows]


def listed(*by: str) -> Callable[[list[Row]], Answer]:
    """What arranges a list of rows, under headings of these fields."""
    return lambda rows: Answer(grouped(rows, by))


def verbatim(rows: list[Row]) -> Answer:
    """A query's columns are the asker's own, and a null in them is an answer."""
    return Answer([({}, row) for row in rows], cites=False)


def results(rows: list[Row]) -> Answer:
    return Answer(grouped(rows, _BOARD, without=("id", "value", "metric_id")))


def shown(card: Row, relation: str | None = None) -> Answer:
    """A paper's outline and tables are left to `read`. The head counts the links of all pages."""
    head = compact(card, without=("text", "source", "outline", "tables", "links", "results"))
    head["relations"] = {f"{link['relation']} {link['direction']}": link["total"] for link in card["links"]}
    rows = grouped(card["links"], ("relation", "direction", "total"))
    heading = {"relation": "RESULTS", "total": card["total_results"]}
    rows += [(heading, compact(row, ("id", "value", "group"))) for row in card["results"]]
    if not relation:
        return Answer(rows, head)
    if chosen := [pair for pair in rows if pair[0]["relation"] == relation.upper().replace(" ", "_")]:
        return Answer(chosen, {key: head[key] for key in ("id", "name", "type")})
    there_are = ", ".join(dict.fromkeys(heading["relation"].lower() for heading, _ in rows)) or "none"
    raise AtlasError(f"{card['name']} has no link of the relation {relation!r}; its relations are: {there_are}")


def schema(rows: list[Row]) -> Answer:
    """All relationships have the same properties."""
    nodes = grouped((row for row in rows if row["kind"] == "node"), ["kind"])
    edges = grouped((row for row in rows if row["kind"] != "node"), ["kind", "properties"])
    return Answer(nodes + edges)
