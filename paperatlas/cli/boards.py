"""How the answers of `results` and `compare` read in a terminal."""

from collections.abc import Sequence
from itertools import groupby

from paperatlas.cli.cards import PHRASES
from paperatlas.cli.layout import Sheet, place
from paperatlas.cli.output import Row
from paperatlas.queries.boards.tables import Line, method_of, score_of, tables_of
from paperatlas.text import counted

CLAIMS = "The numbers are what the papers claim, each under its own settings."


def results(sheet: Sheet, rows: Sequence[Row], limit: int) -> None:
    """A table for each board: its ranked rows, and then the others by the reason why they have no rank."""
    tables, more = tables_of(rows, limit)
    for table in tables:
        sheet.heading(table.title)
        reasons = dict.fromkeys(line.reason for line in table.lines)
        for reason in reasons:
            if reason:
                sheet.text(f"Not ranked: {reason}", 2, dim=True)
            lines = [line for line in table.lines if line.reason == reason]
            cells = [_cells(line, with_id=bool(sheet.quotes)) for line in lines]
            sheet.table(cells, ">><<<<<<", quotes=[line.row["quotes"] for line in lines if sheet.quotes], clip=True)
    sheet.footnote(CLAIMS)
    hidden = [counted(more, "more table")] if more else []
    if any(table.folds for table in tables):
        hidden.append("the variants")
    if hidden:
        sheet.text(f"--limit 0 shows {' and '.join(hidden)}.", dim=True)


def _cells(line: Line, with_id: bool) -> list[str]:
    row = line.row
    notes = [*line.notes, f"in {row['papers']} papers"] if row["papers"] > 1 else line.notes
    source = [str(row["year"] or ""), row["title"], place(row), row["id"] if with_id else ""]
    method = f"  {line.method}" if line.is_folded else line.method
    return [str(row["rank"] or ""), line.figure, method, "; ".join(notes), *source]


def disputes(sheet: Sheet, rows: Sequence[Row]) -> None:
    """For each board, the figures that differ, with every paper that gives each."""
    for _, own in groupby(rows, lambda row: row["group"]):
        listed = list(own)
        sheet.heading(listed[0]["board"])
        cells, quotes = [], []
        for row in listed:
            sources = {source["paper"]: source for source in reversed(row["quotes"])}
            for number, source in enumerate(each for each in row["quotes"] if each is sources[each["paper"]]):
                claim = ["", ""] if number else [method_of(row), score_of(row)]
                whose = "its own paper" if source["own"] else ""
                cells.append([*claim, whose, str(source["year"] or ""), source["title"], place(source)])
                quotes.append([source] if sheet.quotes else [])
        sheet.table(cells, "<><<<<", quotes=quotes, clip=True)
    sheet.footnote("The papers give these under the same benchmark, metric and setting, as far as they state it.")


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
            cells = [[r["name"], r["metric"] or "not named", r["a_setting"] or "not given", *_sides(r)] for r in group]
            sheet.table(cells, "<<<><><", ["", "metric", "setting", "A", "", "B", ""], quotes)
        elif section == "unlike":
            sheet.heading("Scores that cannot be compared, as their settings differ")
            cells = [[row["name"], row["metric"] or "not named", *_sides(row)] for row in group]
            sheet.table(cells, "<<><><", ["", "metric", "A", "", "B", ""], quotes)
        else:
            sides = "ab" if section == "both" else section
            sheet.heading(
                {"both": "In the papers of both", "a": "Only in A's papers", "b": "Only in B's papers"}[section]
            )
            cells = [[row["name"], row["type"], *(f"{row[f'{s}_papers']:,}" for s in sides)] for row in group]
            header = ["", "", *(f"{s.upper()} (of {group[0][f'{s}_total']:,})" for s in sides)]
            sheet.table(cells, "<<" + ">" * len(sides), header, quotes)
    sheet.footnote("A's papers are those that propose, address, use, extend, evaluate on or measure by A; so for B.")


def _sides(row: Row) -> list[str]:
    """The two figures on one scale, each with its setting where those differ, or else with what was tested."""
    cells = []
    for side in "ab":
        printed, score, method = row[f"{side}_result"], row[f"{side}_score"], row[f"{side}_method"]
        shown = f"{score:g}" if score > 1 and printed.startswith(("0.", ".", "1.0")) else printed
        cells.append(f"{shown}%" if row["unit"] == "%" and "%" not in shown else shown)
        tested = "" if method in (row[side], row["name"], "-") else method.removeprefix(f"{row[side]} ")
        setting = row[f"{side}_setting"] or "setting not given"
        cells.append(setting if row["section"] == "unlike" else tested)
    return cells
