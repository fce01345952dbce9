"""The API's rows in fewer words: nothing empty, and nothing that a row's neighbours have said."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from paperatlas.errors import AtlasError
from paperatlas.queries.rows import Row, first
from paperatlas.serving.paging import Answer
from paperatlas.text import counted

#: What all the rows of a leaderboard share.
_BOARD = ("board", "on_id", "better")
#: Fields of a result that its board's title or its `text` gives, and those of a source that its result gives.
_SAID_BY_THE_BOARD = ("group", "on", "metric", "metric_id", "board_setting", "value")
_SAID_BY_THE_ROW = ("id", "kind", "value", "unit", "year", "key")
#: An answer of more results than this seldom fits one page.
_ONE_PAGE = 25
_LISTED_BOARDS = 15
_OF_THE_RECORD = ("id", "type", "key", "authors", "url", "doi", "arxiv", "score")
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


def families(rows: list[Row]) -> Answer:
    """The head counts the papers of all pages. A paper's id is in `paper`, and `show` has its record."""
    sizes = Counter(row["family"] or "no family" for row in rows)
    head = {"papers": len(rows), "sure": sum(row["sure"] for row in rows), "families": dict(sizes)}
    return Answer(grouped(rows, ("family", "benchmarks", "baselines"), without=_OF_THE_RECORD), head)


def results(rows: list[Row], limit: int = 10, quotes: int = 1) -> Answer:
    """The first `limit` rows of each board, without the folded ones. The head says where the main boards begin."""
    chosen: list[tuple[Row, Row]] = []
    contents = []
    for _, group in groupby(rows, key=itemgetter("group")):
        board = list(group)
        heading = compact({key: board[0][key] for key in _BOARD}) | {"total": len(board)}
        contents.append({"board": heading["board"], "offset": len(chosen)})
        unfolded = [row for row in board if not (limit and row["under"])] or board
        chosen += [(heading, _figure(row, quotes, without=_BOARD)) for row in first(unfolded, limit)]
    left_out = len(rows) - len(chosen)
    notes = [f"{counted(left_out, 'lower or folded row')} left out; `limit` 0 gives all."] if left_out else []
    head = {"boards": len(contents), "first_boards": contents[:_LISTED_BOARDS]} if len(chosen) > _ONE_PAGE else {}
    return Answer(chosen, head, notes=notes)


def _figure(row: Row, quotes: int, without: Sequence[str] = ()) -> Row:
    """A result. Its id is given where `disputed` refers to it."""
    repeated = {"score": row["value"], "place": row["rank"], "corrected": False, "papers": 1}
    dropped = [key for key, value in repeated.items() if row[key] == value] + ([] if row["disputed"] else ["id"])
    sources = [compact(source, _SAID_BY_THE_ROW) for source in first(row["quotes"], quotes)]
    figure = compact(row | {"quotes": sources}, [*without, *dropped, *_SAID_BY_THE_BOARD])
    return figure if row["metric"] else figure | {"metric": "not named"}


def shown(card: Row, relation: str | None = None) -> Answer:
    """A paper's outline and tables are left to `read`. The head counts the links of all pages."""
    head = compact(card, without=("text", "source", "outline", "tables", "links", "results"))
    head["relations"] = {f"{link['relation']} {link['direction']}": link["total"] for link in card["links"]}
    rows = grouped(card["links"], ("relation", "direction", "total"))
    heading = {"relation": "RESULTS", "total": card["total_results"]}
    rows += [(heading, _figure(row, 1, without=["on_id"])) for row in card["results"]]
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
