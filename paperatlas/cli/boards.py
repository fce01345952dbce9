"""How the answers of `results` and `compare` read in a terminal."""

from collections.abc import Sequence
from itertools import groupby

from paperatlas.cli.cards import PHRASES, error_of, figure, part
from paperatlas.cli.layout import Sheet, place
from paperatlas.cli.output import Row
from paperatlas.text import counted

CLAIMS = "The numbers are what the papers claim, each under its own settings."


def results(sheet: Sheet, rows: Sequence[Row], limit: int) -> None:
    """A table for each group of levels. The gains on one thing have no ranks, so they can share a list."""
    tables = [list(own) for _, own in groupby(rows, lambda r: (r["on_id"], r["kind"] == "gain" or -r["group"]))]
    shown = tables[: 2 * limit or None]
    for table in shown:
        head, listed = table[0], table[: limit or None]
        gains = head["kind"] == "gain"
        metric = (head["metric"] or "metric not named") + f" ({head['unit']})" * bool(head["unit"])
        way = f"{head['better']} is better" if head["better"] else "not ranked"
        title = "gains, each over its own baseline" if gains else f"{metric} · {way}"
        sheet.heading(f"{head['on'] or 'Benchmark not named'} · {title}{part(len(listed), len(table))}")
        cells = [
            [
                str(row["rank"] or ""),
                figure(row) if gains else row["text"] + error_of(row),
                (row["metric"] or "-") * gains,
                " ".join(filter(None, ("(baseline)" * (row["kind"] == "base"), row["method"]))) or "-",
                row["setting"] or "",
                str(row["year"] or ""),
                row["title"],
                place(row),
            ]
            for row in listed
        ]
        sheet.table(cells, ">><<<<<<", quotes=[[row] for row in listed if sheet.quotes], clip=True)
    sheet.footnote(CLAIMS)
    if len(shown) < len(tables):
        sheet.text(f"--limit 0 shows {counted(len(tables) - len(shown), 'more table')}.", dim=True)


def compare(sheet: Sheet, rows: Sequence[Row]) -> None:
    a, b = rows[0]["a"], rows[0]["b"]
    sheet.heading(f"A: {a}")
    sheet.text(f"B: {b}", bold=True)
    for section, rest in groupby(rows, lambda row: row["section"]):
        group = list(rest)
        quotes = [row["quotes"] for row in group if sheet.quotes or section in ("link", "result")]
        if section == "link":
            sheet.heading("Between them")
            ends = {"out": (a, b), "in": (b, a)}
            facts = [f" {PHRASES[row['relation']][0]} ".join(ends[row["direction"]]) for row in group]
            sheet.table(
                [[f, counted(r["papers"], "paper")] for f, r in zip(facts, group, strict=True)], "<>", (), quotes
            )
        elif section == "together":
            sheet.heading(f"Both are named in {counted(group[0]['papers'], 'paper')}")
            for quote in group[0]["quotes"]:
                sheet.quote(quote, 6)
        elif section == "result":
            sheet.heading("Best scores that the papers claim")
            cells = [[row[key] for key in ("name", "metric", "a_result", "b_result")] for row in group]
            sheet.table(cells, "<<>>", ["", "metric", "A", "B"], quotes)
        else:
            sides = "ab" if section == "both" else section
            sheet.heading(
                {"both": "In the papers of both", "a": "Only in A's papers", "b": "Only in B's papers"}[section]
            )
            cells = [[row["name"], row["type"], *(f"{row[f'{s}_papers']:,}" for s in sides)] for row in group]
            header = ["", "", *(f"{s.upper()} (of {group[0][f'{s}_total']:,})" for s in sides)]
            sheet.table(cells, "<<" + ">" * len(sides), header, quotes)
    sheet.footnote("A's papers are those that propose, address, use, extend, evaluate on or measure by A; so for B.")
