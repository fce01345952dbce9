"""The tables of `results` in Markdown and LaTeX. Both cite papers by the keys of the bibliography."""

from collections.abc import Callable, Sequence

from paperatlas.queries.bibliography.bibtex import latex_text
from paperatlas.queries.bibliography.markdown import citation, markdown_text
from paperatlas.queries.boards.tables import Line, Row, Table, tables_of
from paperatlas.text import counted, printable

_HEADER = ("Rank", "Method", "Result", "Year", "Sources", "Notes")
_NO_RANK = "–"


def markdown(rows: Sequence[Row], limit: int) -> str:
    """Pipe tables, with citations as Pandoc takes them."""
    tables, more = tables_of(rows, limit)
    left_out = [f"<!-- --limit 0 gives {counted(more, 'more table')}. -->\n"] if more else []
    return "\n".join([*map(_markdown_table, tables), *left_out])


def _markdown_table(table: Table) -> str:
    def cited(key: str, place: str) -> str:
        where = f", {markdown_text(place)}" if place else ""
        return "[" + citation(key).replace("|", r"\|") + where + "]"

    body = [_cells(line, markdown_text, cited, "**{}**") for line in table.lines]
    lines = [_HEADER, ("--:", "---", "--:", "---", "---", "---"), *body]
    width = _columns(body)
    return f"### {markdown_text(table.title)}\n\n" + "".join(f"| {' | '.join(line[:width])} |\n" for line in lines)


def latex(rows: Sequence[Row], limit: int) -> str:
    """Floating tables, which need the package booktabs."""
    tables, more = tables_of(rows, limit)
    left_out = [f"% --limit 0 gives {counted(more, 'more table')}.\n"] if more else []
    return "\n".join([*map(_latex_table, tables), *left_out])


def _latex_table(table: Table) -> str:
    def text(words: str) -> str:
        return latex_text(printable(words))

    def cited(key: str, place: str) -> str:
        where = f"[{{{text(place)}}}]" if place else ""
        return rf"\cite{where}{{{key}}}"

    body = [_cells(line, text, cited, r"\textbf{{{}}}") for line in table.lines]
    width = _columns(body)
    header, *rows = (f"    {' & '.join(cells[:width])} \\\\" for cells in (_HEADER, *body))
    wrapped = r"p{0.2\linewidth}"
    lines = [
        r"\begin{table}",
        r"  \centering\small",
        rf"  \caption{{{text(table.title.replace(' · ', '; '))}}}",
        rf"  \begin{{tabular}}{{{''.join(['r', wrapped, 'r', 'l', wrapped, wrapped][:width])}}}",
        *(r"    \toprule", header, r"    \midrule", *rows, r"    \bottomrule"),
        r"  \end{tabular}",
        r"\end{table}",
    ]
    return "".join(f"{line}\n" for line in lines)


def _cells(line: Line, text: Callable[[str], str], cited: Callable[[str, str], str], bold: str) -> list[str]:
    """`text` escapes, `cited` cites a key at a place, and `bold` is a format."""
    row = line.row
    places: dict[str, str] = {}
    for source in row["quotes"]:
        page = source["page"] and f"p. {source['page']}"
        places.setdefault(source["key"], ", ".join(filter(None, (source["table"], page))))
    figure = text(line.figure)
    return [
        text(str(row["rank"] or _NO_RANK)),
        text(line.method),
        bold.format(figure) if row["rank"] == 1 else figure,
        str(row["year"] or ""),
        ", ".join(cited(key, place) for key, place in places.items()),
        text("; ".join(filter(None, (row["unranked"], *line.notes)))),
    ]


def _columns(body: Sequence[Sequence[str]]) -> int:
    """The notes are left out where there are none."""
    return len(_HEADER) - (not any(cells[-1] for cells in body))
