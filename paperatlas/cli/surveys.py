"""How `papers` and `review` read in a terminal."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from paperatlas.cli.layout import Sheet, place
from paperatlas.cli.output import Row
from paperatlas.queries.review.points import HEADINGS
from paperatlas.text import counted

#: How many shared names and words a closest paper lists.
_SHARED = 8


def papers(sheet: Sheet, rows: Sequence[Row]) -> None:
    likely = sum(not row["sure"] for row in rows)
    doubt = f": {len(rows) - likely:,} sure, {likely:,} likely" if likely else ""
    sheet.text(counted(len(rows), "paper") + doubt)
    for family, members in groupby(rows, itemgetter("family")):
        own = list(members)
        if family or len(own) < len(rows):
            sheet.heading(f"{family or 'Other approaches'} ({len(own):,})")
        for usual in ("benchmarks", "baselines"):
            if own[0][usual]:
                sheet.text(f"{usual}: {', '.join(own[0][usual])}", 2, dim=True)
        for row in own:
            sheet.text(f"{'sure  ' if row['sure'] else 'likely'}  {_title(row)}", 2)
            if sheet.quotes or not row["sure"]:
                sheet.text(row["why"], 10, dim=True)
            for quote in row["quotes"] if sheet.quotes else ():
                sheet.quote(quote, 10, cite=False)


def _title(row: Row) -> str:
    year = f" ({row['year']})" if row["year"] else ""
    return f"{row['name']}{year} [{row['id']}]"


def review(sheet: Sheet, rows: Sequence[Row]) -> None:
    for kind, points in groupby(rows, itemgetter("point")):
        own = list(points)
        if kind not in HEADINGS:
            sheet.gap()
            for row in own:
                sheet.text(row["finding"], **{"fg": "yellow"} if kind == "too_little" else {"dim": True})
            continue
        sheet.heading(HEADINGS[kind])
        if kind == "closest":
            _closest(sheet, own)
        elif own[0]["board"]:
            _figures(sheet, own)
        else:
            _suggestions(sheet, own)


def _closest(sheet: Sheet, rows: Sequence[Row]) -> None:
    for row in rows:
        cited = {True: "cited      ", False: "NOT CITED  ", None: ""}[row["cited"]]
        sheet.text(f"{row['score']:.2f}  {cited}{_title(row)}", 2)
        sheet.text(f"shares {', '.join((row['shared'] + row['words'])[:_SHARED]) or 'a few words'}", 8, dim=True)
        for quote in row["quotes"] if sheet.quotes else ():
            sheet.quote(quote, 8, cite=False)


def _suggestions(sheet: Sheet, rows: Sequence[Row]) -> None:
    for row in rows:
        sheet.text(row["finding"] if row["point"] == "name" else f"{row['name']}: {row['finding']}", 2)
        _sources(sheet, row, 6)


def _figures(sheet: Sheet, rows: Sequence[Row]) -> None:
    if rows[0]["point"] == "better":
        sheet.text("On the same board; they may still differ in model size, training data or budget.", 2, dim=True)
    for board, points in groupby(rows, itemgetter("board")):
        sheet.text(board, 2)
        for row in points:
            in_draft = place({name: row[f"draft_{name}"] for name in ("section", "page", "table")})
            sheet.text(f"{row['finding']} (draft: {in_draft})" if in_draft else row["finding"], 4)
            _sources(sheet, row, 8)


def _sources(sheet: Sheet, row: Row, indent: int) -> None:
    """Where each stands; with its sentence if that was asked for."""
    for quote in row["quotes"]:
        if sheet.quotes:
            sheet.quote(quote, indent)
        else:
            sheet.text(
                " · ".join(filter(None, (f"{quote['title']} [{quote['paper']}]", place(quote)))), indent, dim=True
            )
