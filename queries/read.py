"""`read`: a paper's own words, a part at a time."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator

from paperatlas.document import Body, Passage, Table, page_at, section_name
from paperatlas.errors import AtlasError
from paperatlas.graph.lookup import typed
from paperatlas.queries.rows import Row

#: What stands for the heading of passages that have none, and of the bibliography.
UNTITLED, REFERENCES = "Untitled", "References"
#: A longer passage is given in several rows.
_MOST_CHARACTERS = 3000
_HEADING_NUMBER = re.compile(r"(?:(?:section|sec\.?|appendix|§) ?)?((?:\d+|[a-z]|[ivx]+)(?:\.\d+)*)[.:]?(?: |$)")
_TABLE_WORD = re.compile(r"^tab(?:le|\.)? ?")

Headings = tuple[str, ...]


def sections(body: Body) -> list[Row]:
    """Each heading in reading order, with the page where it begins and its words, those of its subsections too."""
    words: Counter[Headings] = Counter()
    pages: dict[Headings, int | None] = {}
    for passage in body.passages:
        for headings in _enclosing(passage):
            words[headings] += len(passage.text.split())
            pages.setdefault(headings, page_at(passage.pages, 0))
    rows = [{"section": path[-1], "level": len(path), "page": pages[path], "words": words[path]} for path in words]
    if body.references:
        rows.append({"section": REFERENCES, "level": 1, "entries": len(body.references)})
    return rows


def section_text(body: Body, name: str) -> list[Row]:
    """The passages of the section with this number, heading or chain of headings, and of its subsections."""
    if _plain(name) == REFERENCES.lower() and body.references:
        return [{"section": REFERENCES, "label": entry.label, "text": entry.text} for entry in body.references]
    wanted = _section_called(body, name)
    return list(_rows(passage for passage in body.passages if wanted in _enclosing(passage)))


def passages_with(body: Body, words: str) -> list[Row]:
    """The passages and tables in which each of these words and "phrases" begins a word.

    The passages that have them side by side come first.
    """
    terms = [phrase or word for phrase, word in re.findall(r'"([^"]+)"|([^\s"]+)', typed(words))]
    patterns = [re.compile(rf"(?<!\w){re.escape(term)}", re.IGNORECASE) for term in terms]

    def has_all(text: str) -> bool:
        return all(pattern.search(text) for pattern in patterns)

    rows = list(_rows(passage for passage in body.passages if has_all(passage.text)))
    rows.sort(key=lambda row: " ".join(terms).casefold() not in row["text"].casefold())
    for table in body.tables:
        if has_all(" ".join([table.caption, *(cell.text for cell in table.cells)])):
            rows.append(about_table(table))
    return rows


def tables_called(body: Body, name: str) -> list[Table]:
    """The grids with this label, which may be just its number."""
    wanted = _TABLE_WORD.sub("", _plain(name))
    if found := [table for table in body.tables if _TABLE_WORD.sub("", _plain(table.label)) == wanted]:
        return found
    labels = ", ".join(dict.fromkeys(table.label for table in body.tables))
    hint = f"its tables are: {labels}" if labels else "no table was read from it, so try a section"
    raise AtlasError(f"the paper has no table {name!r}; {hint}")


def about_table(table: Table) -> Row:
    return {"table": table.label, "caption": table.caption, "section": section_name(table.headings), "page": table.page}


def grid(table: Table) -> list[list[str]]:
    """A merged cell is repeated in each place that it covers, unless it spans the table. Bold is written **so**."""
    width = table.width
    rows = [[""] * width for _ in range(table.height)]
    for cell in table.cells:
        columns = 1 if cell.column_span == width else cell.column_span
        for row in rows[cell.row : cell.row + cell.row_span]:
            row[cell.column : cell.column + columns] = [f"**{cell.text}**" if cell.bold else cell.text] * columns
    return rows


def _enclosing(passage: Passage) -> list[Headings]:
    """The sections that it stands in, outermost first."""
    headings = passage.headings or (UNTITLED,)
    return [headings[:depth] for depth in range(1, len(headings) + 1)]


def _section_called(body: Body, name: str) -> Headings:
    wanted = _plain(name)
    every = list(dict.fromkeys(headings for passage in body.passages for headings in _enclosing(passage)))
    number, title = _number_and_title(wanted)
    best_first = [
        [path for path in every if _plain(section_name(path) or "") == wanted],
        [path for path in every if wanted in (_plain(path[-1]), _number_and_title(path[-1])[1])],
        [path for path in every if not title and _number_and_title(path[-1])[0] == number],
        [path for path in every if title and wanted in _plain(path[-1])],
    ]
    found = next(filter(None, best_first), [])
    outermost = [path for path in found if not any(path[:depth] in found for depth in range(1, len(path)))]
    if len(outermost) == 1:
        return outermost[0]
    if outermost:
        choices = "; ".join(section_name(path) or "" for path in outermost)
        raise AtlasError(f"{name!r} fits {len(outermost)} sections; give one of these: {choices}")
    main = "; ".join(path[0] for path in every if len(path) == 1)
    raise AtlasError(f"the paper has no section {name!r}; try `words`. Its main sections are: {main}")


def _number_and_title(heading: str) -> tuple[str | None, str]:
    """
    >>> _number_and_title("4.1. Setup"), _number_and_title("Appendix B"), _number_and_title("Results")
    (('4.1', 'setup'), ('b', ''), (None, 'results'))
    """
    plain = _plain(heading)
    number = _HEADING_NUMBER.match(plain)
    return (number[1], plain[number.end() :]) if number else (None, plain)


def _plain(name: str) -> str:
    return typed(name).casefold().strip(" .:")


def _rows(passages: Iterable[Passage]) -> Iterator[Row]:
    for passage in passages:
        start = 0
        for text in textwrap.wrap(passage.text, _MOST_CHARACTERS, break_on_hyphens=False):
            start = max(start, passage.text.find(text, start))
            kind = None if passage.kind == "paragraph" else passage.kind
            section = section_name(passage.headings) or UNTITLED
            yield {"section": section, "page": page_at(passage.pages, start), "kind": kind, "text": text}
