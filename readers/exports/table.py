"""The rows of a table become records, whether they come from CSV or from a workbook."""

from collections.abc import Iterable, Iterator, Sequence

from paperatlas.readers.exports.columns import is_blank, locate, pick, plain
from paperatlas.readers.papers import Record
from paperatlas.readers.source import Source
from paperatlas.records import Problem

HEADER_WITHIN = 30  # rows
Row = Sequence[object]


def names(row: Row) -> list[str]:
    cells = ["" if cell is None else str(cell).strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def header_score(row: Row, source: Source) -> int:
    """How many fields this row names, or 0 if it names neither a title nor an abstract."""
    found = locate([name[:200] for name in names(row)], source.options.columns)
    return len(found) if "title" in found or "abstract" in found else 0


def find_header(rows: Sequence[Row], source: Source) -> int | None:
    scores = [header_score(row, source) for row in rows]
    return scores.index(max(scores)) if any(scores) else None


def no_header(rows: Sequence[Row]) -> str:
    """Why these rows cannot be read, and what to do about it."""
    widest = max(map(names, rows), key=len, default=[])
    return f"no title or abstract column among {_listed(widest)}; name them with --column abstract=NAME"


def records(header: Row, rows: Iterable[tuple[str, Row] | Problem], source: Source) -> Iterator[Record | Problem]:
    """`rows` are those under the header, each with its place."""
    columns, heads = source.options.columns, names(header)
    found = locate(heads, columns)
    for field, name in columns.items():
        if plain(name) not in map(plain, heads):
            if field not in found:
                raise source.error(f"no column {name!r} among {_listed(heads)}")
            yield source.warning("", f"no column {name!r}, so the {field} is read from {heads[found[field][0]]!r}")
    if "abstract" not in found:
        yield source.warning("", f"no abstract column among {_listed(heads)}; name it with --column abstract=NAME")
    for item in rows:
        if isinstance(item, Problem):
            yield item
        elif not all(map(is_blank, item[1])) and names(item[1]) != heads:
            yield Record(item[0], pick(heads, item[1], columns))


def _listed(heads: Sequence[str]) -> str:
    return ", ".join(repr(name[:30]) for name in heads[:12]) + (", ..." if len(heads) > 12 else "")
