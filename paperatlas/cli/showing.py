"""How the answer of `show` reads in a terminal."""

from itertools import groupby

from paperatlas.cli.cards import figure, part, phrase
from paperatlas.cli.layout import Sheet, place
from paperatlas.cli.output import Row
from paperatlas.graph.schema import LINK_EDGES
from paperatlas.names import name_key
from paperatlas.records import ENTITY_TYPES
from paperatlas.text import counted

#: A card with no more facts than this shows their sentences unasked.
_FEW = 15
_ALIASES = 8


def show(sheet: Sheet, card: Row) -> None:
    entity = card["type"] in ENTITY_TYPES
    sheet.heading(card["name"])
    if entity:
        _entity(sheet, card)
    else:
        _front_matter(sheet, card)
    quotes = sheet.quotes or (card["type"] != "Paper" and len(card["links"]) <= _FEW)
    cite = entity and card["papers"] > 1
    proposers = [row for row in card["links"] if (row["relation"], row["direction"]) == ("PROPOSES", "in")]
    if proposers and proposers[0]["total"] == 1:
        sheet.home = proposers[0]["paper"]
    if entity and card["cited_as"]:
        _cited_as(sheet, card["cited_as"], quotes)
    for _, group in groupby(card["links"], lambda row: (row["relation"], row["direction"])):
        _links(sheet, list(group), quotes, cite)
    if card["results"]:
        _results(sheet, card, quotes, cite)
    if not quotes and (card["type"] != "Paper" or card["whole"]):
        sheet.footnote("--quotes 1 adds the sentences, and --limit 0 lists everything.")


def _entity(sheet: Sheet, card: Row) -> None:
    sheet.text(f"{card['type']} · {counted(card['papers'], 'paper')} · {card['id']}", dim=True)
    spellings = {name_key(alias): alias for alias in reversed(card["aliases"])}
    if others := sorted(alias for key, alias in spellings.items() if key != name_key(card["name"])):
        more = f" and {len(others) - _ALIASES} more" if len(others) > _ALIASES else ""
        sheet.text(f"Also called {', '.join(others[:_ALIASES])}{more}")


def _front_matter(sheet: Sheet, card: Row) -> None:
    """Of a paper or a reference."""
    sheet.text(" · ".join(str(card[key]) for key in ("type", "venue", "year", "id") if card.get(key)), dim=True)
    arxiv = f"arXiv:{card['arxiv']}" if card["arxiv"] and card["arxiv"] not in (card.get("url") or "") else ""
    for line in filter(None, (", ".join(card["authors"] or ()), card.get("url"), card["doi"], arxiv)):
        sheet.text(line, dim=True)
    if card.get("abstract"):
        sheet.gap()
        sheet.text(card["text"])
    if sections := [heading["text"] for heading in card.get("outline", ()) if heading["level"] == 1]:
        sheet.heading("Sections")
        sheet.text(" · ".join(sections), 2)


def _cited_as(sheet: Sheet, works: list[Row], quotes: bool) -> None:
    sheet.heading("Cited as from")
    cells = [[f"{work['name']} [{work['id']}]", counted(work["papers"], "paper")] for work in works]
    sheet.table(cells, "<>", quotes=[work["quotes"] for work in works if quotes])


def _results(sheet: Sheet, card: Row, quotes: bool, cite: bool) -> None:
    rows = card["results"]
    sheet.heading("Claimed results" + part(len(rows), card["total_results"]))
    columns = {"value": list(map(figure, rows))}
    columns |= {key: [row[key] or "" for row in rows] for key in ("kind", "metric", "on", "method")}
    extras = {"setting": [row["setting"] or "" for row in rows], "from": list(map(place, rows))}
    columns |= {key: cells for key, cells in extras.items() if any(cells)}
    cells = list(zip(*columns.values(), strict=True))
    sheet.table(cells, ">".ljust(len(columns), "<"), list(columns), [[row] for row in rows if quotes], cite)


def _links(sheet: Sheet, rows: list[Row], quotes: bool, cite: bool) -> None:
    head = rows[0]
    sheet.heading(phrase(head).capitalize() + part(len(rows), head["total"]))
    under = [row["quotes"] for row in rows if quotes or (head["relation"], head["direction"]) == ("PROPOSES", "in")]
    if head["direction"] == "in" and head["relation"] not in LINK_EDGES:
        sheet.table([[_work(row)] for row in rows], "<", quotes=under, cite=cite and any(r["papers"] > 1 for r in rows))
    else:
        cells = [
            [row["name"], row["type"], counted(row["papers"], "paper") if row["papers"] > 1 else ""] for row in rows
        ]
        sheet.table(cells, "<<>", quotes=under, cite=cite)


def _work(row: Row) -> str:
    """A paper by its title, and before that its main contribution's name if the title lacks it."""
    name = "" if row["name"].casefold() in row["title"].casefold() else f"{row['name']} · "
    more = f" and {row['papers'] - 1:,} more" if row["papers"] > 1 else ""
    return f"{name}{row['title']} [{row['paper']}]{more}"
