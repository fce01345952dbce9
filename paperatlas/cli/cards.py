"""How the answers about one or two things read in a terminal: `show`, `path`, `results` and `compare`."""

from collections.abc import Sequence
from itertools import groupby

from paperatlas.cli.layout import Sheet
from paperatlas.cli.output import Row
from paperatlas.graph.schema import LINK_EDGES
from paperatlas.names import name_key
from paperatlas.text import counted

#: How each relation reads forwards and backwards.
_PHRASES = {
    "PROPOSES": ("proposes", "proposed by"),
    "ADDRESSES": ("addresses", "addressed by"),
    "USES": ("uses", "used by"),
    "EXTENDS": ("extends", "extended by"),
    "EVALUATED_ON": ("evaluated on", "used to evaluate"),
    "MEASURED_BY": ("measured by", "used to measure"),
    "OUTPERFORMS": ("outperforms", "outperformed by"),
    "COMPARES": ("compares", "compared by"),
    "MENTIONS": ("mentions", "mentioned by"),
    "IS_A": ("is a kind of", "kinds include"),
    "PART_OF": ("is part of", "parts include"),
}
CLAIMS = "The numbers are what the abstracts claim, each under its own settings."
#: A card with no more facts than this shows their sentences unasked.
_FEW = 15


def _phrase(row: Row) -> str:
    return _PHRASES[row["relation"]][row["direction"] == "in"]


def _part(shown: int, total: int) -> str:
    return f" ({shown:,} of {total:,})" * (shown < total)


def _figure(result: Row) -> str:
    """A result as printed, with its unit where that stood apart from it."""
    bare = result["text"][-1].isdigit() and result["unit"] not in result["text"]
    return str(result["text"]) + (" " * (result["unit"] not in "%×") + result["unit"]) * bare


def show(sheet: Sheet, card: Row) -> None:
    paper = card["type"] == "Paper"
    sheet.heading(card["name"])
    if paper:
        sheet.text(" · ".join(str(card[key]) for key in ("type", "venue", "year", "id") if card[key]), dim=True)
        for line in filter(None, (", ".join(card["authors"] or ()), card["url"], card["doi"])):
            sheet.text(line, dim=True)
        if card["abstract"]:
            sheet.gap()
            sheet.text(card["text"])
    else:
        sheet.text(f"{card['type']} · {counted(card['papers'], 'paper')} · {card['id']}", dim=True)
        spellings = {name_key(alias): alias for alias in reversed(card["aliases"])}
        if others := sorted(alias for key, alias in spellings.items() if key != name_key(card["name"])):
            sheet.text(f"Also called {', '.join(others[:8])}{f' and {len(others) - 8} more' * (len(others) > 8)}")
    quotes = sheet.quotes or (not paper and len(card["links"]) <= _FEW)
    cite = not paper and card["papers"] > 1
    proposers = [row for row in card["links"] if (row["relation"], row["direction"]) == ("PROPOSES", "in")]
    if proposers and proposers[0]["total"] == 1:
        sheet.home = proposers[0]["paper"]
    for _, group in groupby(card["links"], lambda row: (row["relation"], row["direction"])):
        _links(sheet, list(group), quotes, cite)
    if claims := card["results"]:
        sheet.heading("Claimed results" + _part(len(claims), card["total_results"]))
        cells = [[_figure(row), *(row[key] or "" for key in ("kind", "metric", "on", "method"))] for row in claims]
        header = ["value", "kind", "metric", "on", "method"]
        sheet.table(cells, "><<<<", header, [[row] for row in claims if quotes], cite)
    if not (paper or quotes):
        sheet.footnote("--quotes 1 adds the sentences, and --limit 0 lists everything.")


def _links(sheet: Sheet, rows: list[Row], quotes: bool, cite: bool) -> None:
    head = rows[0]
    sheet.heading(_phrase(head).capitalize() + _part(len(rows), head["total"]))
    under = [row["quotes"] for row in rows if quotes or (head["relation"], head["direction"]) == ("PROPOSES", "in")]
    if head["direction"] == "in" and head["relation"] not in LINK_EDGES:
        sheet.table([[_work(row)] for row in rows], "<", quotes=under, cite=cite and any(r["papers"] > 1 for r in rows))
    else:
        cells = [[row["name"], row["type"], counted(row["papers"], "paper") * (row["papers"] > 1)] for row in rows]
        sheet.table(cells, "<<>", quotes=under, cite=cite)


def _work(row: Row) -> str:
    """A paper by its title, and before that its main contribution's name if the title lacks it."""
    name = f"{row['name']} · " * (row["name"].casefold() not in row["title"].casefold())
    return f"{name}{row['title']} [{row['paper']}]" + f" and {row['papers'] - 1:,} more" * (row["papers"] > 1)


def path(sheet: Sheet, steps: Sequence[Row]) -> None:
    sheet.text(f"{steps[0]['from_name']} ({steps[0]['from_type']})", bold=True)
    for step in steps:
        support = f", in {counted(step['papers'], 'paper')}" * (step["papers"] > 1)
        sheet.text(f"↓ {_phrase(step)} (confidence {step['confidence']:.2f}{support})", 2)
        for quote in step["quotes"]:
            sheet.quote(quote, 4, again=True)
        sheet.text(f"{step['to_name']} ({step['to_type']})", bold=True)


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
        sheet.heading(f"{head['on'] or 'Benchmark not named'} · {title}{_part(len(listed), len(table))}")
        cells = [
            [
                str(row["rank"] or ""),
                _figure(row) if gains else row["text"],
                (row["metric"] or "-") * gains,
                " ".join(filter(None, ("(baseline)" * (row["kind"] == "base"), row["method"]))) or "-",
                str(row["year"] or ""),
                row["title"],
            ]
            for row in listed
        ]
        sheet.table(cells, ">><<<<", quotes=[[row] for row in listed if sheet.quotes], clip=True)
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
            facts = [f" {_PHRASES[row['relation']][0]} ".join(ends[row["direction"]]) for row in group]
            sheet.table(
                [[f, counted(r["papers"], "paper")] for f, r in zip(facts, group, strict=True)], "<>", (), quotes
            )
        elif section == "together":
            sheet.heading(f"Both are named in {counted(group[0]['papers'], 'paper')}")
            for quote in group[0]["quotes"]:
                sheet.quote(quote, 6)
        elif section == "result":
            sheet.heading("Best scores that the abstracts claim")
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
