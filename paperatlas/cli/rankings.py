"""How the answers that are lists read in a terminal: `search`, `top`, `similar` and `trends`."""

from collections.abc import Sequence
from itertools import groupby

from paperatlas.cli.layout import Sheet
from paperatlas.cli.output import Row
from paperatlas.text import counted

_LEVELS = "▁▂▃▄▅▆▇█"
_EIGHTHS = "▏▎▍▌▋▊▉█"


def _percent(share: float) -> str:
    return f"{share:.2%}" if 0 < share < 0.001 else f"{share:.1%}"


def _bar(part: float, width: int = 16) -> str:
    whole, rest = divmod(max(round(part * width * 8), 1) - 1, 8)
    return "█" * whole + _EIGHTHS[rest]


def _plot(shares: Sequence[float]) -> str:
    """A column for each period, from zero to the row's own peak. A dot stands for none."""
    columns = (_LEVELS[round(7 * share / max(shares))] if share else "·" for share in shares)
    return "".join(column * max(1, 6 // len(shares)) for column in columns)


def _asked_for(sheet: Sheet, rows: Sequence[Row]) -> list[Sequence[Row]]:
    return [row["quotes"] for row in rows if sheet.quotes]


def search(sheet: Sheet, rows: Sequence[Row]) -> None:
    if entities := [row for row in rows if row["type"] != "Paper"]:
        sheet.heading("Names")
        cells = [[row["name"], row["type"], counted(row["papers"], "paper"), row["id"]] for row in entities]
        sheet.table(cells, "<<><", quotes=_asked_for(sheet, entities))
    if papers := rows[len(entities) :]:
        sheet.heading("Papers")
        for row in papers:
            sheet.text(f"{row['name']} [{row['id']}]", 2)
            if row["evidence"] != row["name"]:
                sheet.quote(row, 6, cite=False)
            if row["missing"] or any("(as " in word for word in row["matched"]):
                lacks = f"; lacks {', '.join(row['missing'])}" if row["missing"] else ""
                sheet.text(f"has {', '.join(row['matched'])}{lacks}", 6, dim=True)


def top(sheet: Sheet, rows: Sequence[Row]) -> None:
    if rows[0]["type"] == "Reference":
        return _references(sheet, rows)
    mixed = len({row["type"] for row in rows}) > 1
    header = ["name", "type" if mixed else "", "papers", f"% of {rows[0]['total']:,}", ""]
    cells = [
        [
            row["name"],
            row["type"] if mixed else "",
            f"{row['papers']:,}",
            _percent(row["share"]),
            _bar(row["papers"] / rows[0]["papers"]),
        ]
        for row in rows
    ]
    sheet.table(cells, "<<>><", header, _asked_for(sheet, rows))


def _references(sheet: Sheet, rows: Sequence[Row]) -> None:
    header = ["cited, but not in the atlas", "year", "arXiv or DOI", f"papers (of {rows[0]['total']:,})"]
    cells = [
        [row["name"], str(row["year"] or ""), row["arxiv"] or row["doi"] or "", f"{row['papers']:,}"] for row in rows
    ]
    sheet.table(cells, "<<<>", header, _asked_for(sheet, rows))


def similar(sheet: Sheet, rows: Sequence[Row]) -> None:
    for row in rows:
        sheet.table([[f"{row['score']:.2f}", f"{row['name']} [{row['id']}]"]], "><")
        sheet.text(f"shares {', '.join(row['shared'] + row['words'])}", 8, dim=True)
        for quote in {quote["evidence"]: quote for quote in row["quotes"] if sheet.quotes}.values():
            sheet.quote(quote, 8, cite=False)


def trends(sheet: Sheet, rows: Sequence[Row]) -> None:
    head = rows[0]
    ends = (f"{head[f'{end}_period']} ({counted(head[f'{end}_total'], 'paper')})" for end in ("from", "to"))
    sheet.text("Shares of papers, from " + " to ".join(ends))

    def way(row: Row) -> str:
        return "Rising" if row["change"] > 0 else "Falling" if row["change"] < 0 else "Level"

    for heading, rest in groupby(sorted(rows, key=lambda row: ("Rising", "Falling", "Level").index(way(row))), way):
        group = list(rest)
        cells = [
            [
                row["name"],
                row["type"],
                _percent(row["from_share"]),
                _plot([point["share"] for point in row["series"]]),
                _percent(row["to_share"]),
                f"{row['from_papers']:,} → {row['to_papers']:,}",
            ]
            for row in group
        ]
        venue = {"Rising": head["to_period"], "Falling": head["from_period"]}.get(heading, "")
        sheet.heading(f"Commoner in {venue}" if venue and not venue.isdigit() else heading)
        labels = [head[key] if len(head[key]) < 8 else key.partition("_")[0] for key in ("from_period", "to_period")]
        sheet.table(cells, "<<><>>", ["name", "type", labels[0], "", labels[1], "papers"], _asked_for(sheet, group))
