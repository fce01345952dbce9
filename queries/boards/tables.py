"""The rows of `results` as the tables that people read, in a terminal, Markdown or LaTeX alike."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from paperatlas.queries.boards.cell_doubts import CEILING
from paperatlas.queries.boards.figure import grouped
from paperatlas.text import counted

Row = Mapping[str, Any]
#: A figure above this is no rival of a winner below it, but a count or a misprint.
_WHOLE = 100


class Line(NamedTuple):
    row: Row
    method: str
    figure: str
    notes: list[str]
    #: Why it has no rank, unless it `is_folded` under the line before.
    reason: str | None
    is_folded: bool


class Table(NamedTuple):
    title: str
    lines: list[Line]
    #: Whether it leaves out variants that are folded under its lines.
    folds: bool


def tables_of(rows: Sequence[Row], limit: int) -> tuple[list[Table], int]:
    """`limit` lines in each of twice as many tables, and how many tables are left out. For 0 all, with the variants.

    The gains on one thing have no ranks, so they share a table whatever their metrics.
    """
    boards = list(grouped(rows, lambda row: (row["on_id"], 0) if row["kind"] == "gain" else row["group"]).values())
    shown = boards[: 2 * limit or None]
    return [_table(own, limit) for own in shown], len(boards) - len(shown)


def _table(rows: Sequence[Row], limit: int) -> Table:
    by_id = {source["id"]: row for row in rows for source in row["quotes"]} | {row["id"]: row for row in rows}
    folded = Counter(by_id[row["under"]]["id"] for row in rows if row["under"] in by_id)
    lines, challenger = [], _challenger(rows)
    for row in rows:
        is_folded = row["under"] in by_id
        if not (is_folded and limit):
            notes = [f"+{counted(folded[row['id']], 'variant')}"] if limit and folded[row["id"]] else []
            notes += [f"unranked {score_of(challenger)} is better"] if challenger and row["rank"] == 1 else []
            reason = None if is_folded else row["unranked"]
            lines.append(Line(row, method_of(row), score_of(row), _notes(row, by_id) + notes, reason, is_folded))
    listed, head = lines[: limit or None], rows[0]
    title = head["board"]
    if any(row["place"] for row in rows):
        title += f" · {head['better']} is better"
    if head["kind"] == "gain":
        title = f"{head['on'] or 'Benchmark not named'} · gains"
    if len(listed) < len(lines):
        title += f" ({len(listed):,} of {len(lines):,})"
    return Table(title, listed, bool(limit and folded))


def _challenger(rows: Sequence[Row]) -> Row | None:
    """The best of the doubted rows that beat the winner. A limit may well leave it out of the table."""
    if rows[0]["rank"] != 1:
        return None
    sign = 1 if rows[0]["better"] == "higher" else -1
    doubted = (row for row in rows if row["unranked"] not in (None, CEILING) and not row["under"])
    doubted = (row for row in doubted if row["score"] <= _WHOLE or rows[0]["score"] > _WHOLE)
    best = max(doubted, key=lambda row: sign * row["score"], default=rows[0])
    return best if sign * (best["score"] - rows[0]["score"]) > 0 else None


def _notes(row: Row, by_id: Mapping[str, Row]) -> list[str]:
    if row["kind"] == "gain":
        return list(filter(None, (row["metric"], row["setting"])))
    others = " and ".join(dict.fromkeys(score_of(by_id[id]) for id in row["disputed"] if id in by_id))
    notes = {
        f"place {row['place']}": row["place"] and not row["rank"],
        (f"disputed: also {others}" if others else "disputed"): row["disputed"],
        "metric not named": not row["metric"] and "metric not named" not in row["board"] and not row["under"],
        row["setting"] or "setting not given": row["setting"] != row["board_setting"],
        "corrected": row["corrected"],
    }
    return [note for note, applies in notes.items() if applies]


def method_of(row: Row) -> str:
    """With its size or backbone, and its variant."""
    details = ", ".join(filter(None, (row["model"], row["variant"])))
    name = row["method"] or ("-" if row["own"] else "a baseline")
    return f"{name} ({details})" if details else name


def score_of(row: Row) -> str:
    """As printed, with its error and unit; but a share out of 1 on a board of percentages is given out of 100."""
    text, error, unit = row["text"], row["error"], row["unit"]
    if row["score"] != row["value"]:
        decimals = max(0, len(text.partition(".")[2]) - 2)
        text, error = f"{row['score']:.{decimals}f}", error and round(error * 100, 12)
    is_bare = text[-1].isdigit() and unit not in text
    spread = "" if error is None or "±" in text else f" ± {error:g}"
    spaced_unit = unit if unit in "%×" else f" {unit}"
    return str(text) + spread + (spaced_unit if is_bare else "")
