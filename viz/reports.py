"""The answers of `papers` and `review` as reports, which assets/report.js shows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any

from paperatlas.queries.review.points import HEADINGS
from paperatlas.queries.rows import Row
from paperatlas.text import counted
from paperatlas.viz.places import place_of


@dataclass(frozen=True)
class Point:
    row: Row
    text: str
    #: A word beside its name, and whether that is a warning.
    tag: str = ""
    warns: bool = False


@dataclass(frozen=True)
class Group:
    title: str
    points: list[Point]
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Report:
    kind: str
    title: str
    notes: list[str]
    groups: list[Group]

    def papers(self) -> Iterator[str]:
        """Those that it lists or quotes."""
        for row in (point.row for group in self.groups for point in group.points):
            yield from [row["id"]] if row["type"] == "Paper" else []
            yield from (quote["paper"] for quote in row["quotes"])

    def numbered(self, numbers: Mapping[str, int]) -> dict[str, Any]:
        """As the page carries it, where these are the numbers of its nodes."""
        groups = [
            {"title": group.title, "notes": group.notes, "items": [_item(point, numbers) for point in group.points]}
            for group in self.groups
        ]
        return {"kind": self.kind, "title": self.title, "notes": self.notes, "groups": groups}


def of_topic(topic: str, rows: Sequence[Row]) -> Report:
    groups = []
    for family, members in groupby(rows, itemgetter("family")):
        own = list(members)
        notes = [f"Usual {kind}: {', '.join(own[0][kind])}" for kind in ("benchmarks", "baselines") if own[0][kind]]
        title = family or ("Other approaches" if len(own) < len(rows) else "Papers")
        groups.append(Group(f"{title} ({len(own):,})", list(map(_listed, own)), notes))
    likely = sum(not row["sure"] for row in rows)
    return Report(
        "Topic", topic, [f"{counted(len(rows), 'paper')}: {len(rows) - likely:,} sure, {likely:,} likely."], groups
    )


def of_review(rows: Sequence[Row]) -> Report:
    """The points of a kind that has no heading are notes."""
    groups = [
        Group(HEADINGS[kind], list(map(_finding, own)))
        for kind, own in groupby(rows, itemgetter("point"))
        if kind in HEADINGS
    ]
    return Report(
        "Review", "Review of a draft", [row["finding"] for row in rows if row["point"] not in HEADINGS], groups
    )


def _listed(row: Row) -> Point:
    details = filter(None, (row["venue"], row["year"], row["why"]))
    return Point(row, " · ".join(map(str, details)), "" if row["sure"] else "likely")


def _finding(row: Row) -> Point:
    tag = row["board"] or {True: "cited", False: "not cited", None: ""}[row["cited"]]
    return Point(row, row["finding"], tag, warns=row["cited"] is False)


def _item(point: Point, numbers: Mapping[str, int]) -> dict[str, Any]:
    row = point.row
    quotes = [
        {"paper": numbers[quote["paper"]], **_evidence(quote)} for quote in row["quotes"] if quote["paper"] in numbers
    ]
    draft = _evidence(row, "draft_") if row.get("draft_evidence") else None
    said = {"tag": point.tag, "warns": point.warns, "text": point.text}
    return {"node": numbers.get(row["id"]), "name": row["name"], **said, "draft": draft, "quotes": quotes}


def _evidence(row: Row, prefix: str = "") -> dict[str, str]:
    place = place_of(*(row[prefix + name] for name in ("section", "page", "table")))
    return {"evidence": row[prefix + "evidence"], "place": place}
