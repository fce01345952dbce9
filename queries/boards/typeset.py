"""The tables of `results` in Markdown and LaTeX. Both cite papers by the keys of the bibliography."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil

from paperatlas.queries.bibliography.markdown import citation, markdown_text
from paperatlas.queries.boards.tables import Line, Row, Table, tables_of
from paperatlas.queries.boards.tex import tex
from paperatlas.text import counted

_HEADER = ("Rank", "Method", "Result", "Year", "Sources", "Notes")
_NO_RANK = "–"
#: The shares of a line that the method, the sources and the notes take, by the number of columns.
_WIDTHS = {5: (0.36, 0.25), 6: (0.21, 0.2, 0.19)}
#: What a page of the class `article` holds in small type, with room to spare.
_LINES_A_PAGE, _CHARACTERS_A_LINE = 36, 60
#: LaTeX stops if more than 52 floats wait for a page.
_FLOATS_WAITING = 40
_CONTINUED = " (continued)"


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
    floats = [part for table in tables for part in _latex_tables(table)]
    for at in range(_FLOATS_WAITING, len(floats), _FLOATS_WAITING):
        floats[at] = "\\clearpage\n" + floats[at]
    return "\n".join([*floats, *left_out])


def _latex_tables(table: Table) -> Iterator[str]:
    """A float cannot break, so a table that is longer than a page goes on in another."""

    def cited(key: str, place: str) -> str:
        where = f"[{{{tex(place)}}}]" if place else ""
        return rf"\cite{where}{{{key}}}"

    body = [_cells(line, tex, cited, r"\textbf{{{}}}") for line in table.lines]
    width, caption = _columns(body), tex(table.title.replace(" · ", "; "))
    page: list[list[str]] = []
    used = 0
    for line, cells in zip(table.lines, body, strict=True):
        height = _height(line, _WIDTHS[width])
        if page and used + height > _LINES_A_PAGE:
            yield _latex_float(caption, page, width)
            page, used, caption = [], 0, caption.removesuffix(_CONTINUED) + _CONTINUED
        page.append(cells)
        used += height
    yield _latex_float(caption, page, width)


def _height(line: Line, widths: Sequence[float]) -> int:
    """About how many lines of print it takes. Each source takes one."""
    notes = "; ".join(filter(None, (line.row["unranked"], *line.notes)))
    method, *_, last = (width * _CHARACTERS_A_LINE for width in widths)
    return max(ceil(len(line.method) / method), ceil(len(notes) / last), line.row["papers"])


def _latex_float(caption: str, body: Sequence[Sequence[str]], width: int) -> str:
    header, *rows = (f"    {' & '.join(cells[:width])} \\\\" for cells in (_HEADER, *body))
    method, *last = (rf"p{{{share}\linewidth}}" for share in _WIDTHS[width])
    lines = [
        r"\begin{table}",
        r"  \centering\small\setlength{\tabcolsep}{3pt}",
        rf"  \caption{{{caption}}}",
        rf"  \begin{{tabular}}{{r{method}rl{''.join(last)}}}",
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
