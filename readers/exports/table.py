"""The rows of a table become records, whether they come from CSV or from a workbook."""

import re
from collections.abc import Iterable, Iterator, Sequence

from paperatlas.readers.exports.columns import is_blank, locate, overlooked, pick, plain
from paperatlas.readers.papers import RawPaper
from paperatlas.readers.source import Source
from paperatlas.records import Problem

HEADER_WITHIN = 30  # rows
_LONGEST_NAME = 100  # characters in a column's name
#: A column called "Source" holds the venue in some exports, and in others says where the record was found.
_DATABASE = re.compile(
    r"scopus|pubmed|medline|med|embase|web of science|wos|google scholar|ieee xplore|dblp|https?://.*|.*\.\w{2,5}", re.I
)
Row = Sequence[object]


def names(row: Row) -> list[str]:
    cells = ["" if cell is None else str(cell).strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def header_score(row: Row, source: Source) -> int:
    """How many fields this row names, or 0 if it names neither a title nor an abstract."""
    found = locate([name[:_LONGEST_NAME] for name in names(row)], source.options.columns)
    return len(found) if "title" in found or "abstract" in found else 0


def is_header(row: Row, source: Source) -> bool:
    """Whether a row among the records is the header of an export that was joined on."""
    return all(len(str(cell)) <= _LONGEST_NAME for cell in row) and header_score(row, source) > 1


def find_header(rows: Sequence[Row], source: Source) -> int | None:
    """The first row that names several fields, unless a better one follows at once; else the first that names one."""
    scores = [header_score(row, source) for row in rows]
    first = next((at for at, score in enumerate(scores) if score > 1), None)
    if first is None:
        return scores.index(1) if any(scores) else None
    return max(range(first, min(first + 2, len(rows))), key=scores.__getitem__)


def no_header(rows: Sequence[Row]) -> str:
    """Why these rows cannot be read, and what to do about it."""
    widest = max(map(names, rows), key=len, default=[])
    return f"no title or abstract column among {_listed(widest)}; name them with --column abstract=NAME"


def records(header: Row, rows: Iterable[tuple[str, Row] | Problem], source: Source) -> Iterator[RawPaper | Problem]:
    """`rows` are those under the header, each with its place."""
    heads = names(header)
    yield from _check_columns(heads, source)
    for item in rows:
        if isinstance(item, Problem):
            yield item
            continue
        place, row = item
        if all(map(is_blank, row)) or names(row) == heads:
            continue
        if is_header(row, source):
            heads = names(row)
            yield from _check_columns(heads, source)
        else:
            yield RawPaper(place, _values(heads, row, source))


def _values(heads: list[str], row: Row, source: Source) -> dict[str, object]:
    values = pick(heads, row, source.options.columns)
    if "venue" not in locate(heads, source.options.columns):
        venue = pick(heads, row, {"venue": "source"}).get("venue")
        values["venue"] = None if _DATABASE.fullmatch(str(venue).strip()) else venue
    return values


def _check_columns(heads: list[str], source: Source) -> Iterator[Problem]:
    columns = source.options.columns
    found = locate(heads, columns)
    for field, name in columns.items():
        if plain(name) not in map(plain, heads):
            if field not in found:
                raise source.error(f"no column {name!r} among {_listed(heads)}")
            yield source.warning("", f"no column {name!r}, so the {field} is read from {heads[found[field][0]]!r}")
    for field in ("title", "abstract"):
        if field not in found:
            yield source.warning("", f"no {field} column among {_listed(heads)}; name it with --column {field}=NAME")
    yield from (source.warning("", cause) for cause in overlooked(["title", *heads], columns))


def _listed(heads: Sequence[str]) -> str:
    return ", ".join(repr(name[:30]) for name in heads[:12]) + (", ..." if len(heads) > 12 else "")
