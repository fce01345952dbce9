"""What a paper says around a table."""

import re
from typing import NamedTuple

from paperatlas.document import Table
from paperatlas.records import Paper
from paperatlas.sentences import sentences

#: The most characters of running text that are read with a table.
_TEXT_LENGTH = 700


class Context(NamedTuple):
    title: str
    section: str
    text: str


def reference_to(table: Table) -> re.Pattern[str]:
    """Matches "Table 2", "Tab. 2" and "Tables 1 and 2"."""
    number = re.escape(table.label.rpartition(" ")[2])
    return re.compile(rf"\b(?:tables?|tabs?\.?|tbl\.?) ?(?:\w+(?:,| and|, and| &) )*{number}(?!\d|\.\d|[IVX])", re.I)


def context_of(table: Table, paper: Paper) -> Context:
    """The paper's title, and the sentences that refer to the table, with those beside them and their heading."""
    refers = reference_to(table)
    paragraphs = [one for one in (paper.body.passages if paper.body else ()) if one.kind == "paragraph"]
    referring = [one for one in paragraphs if refers.search(one.text)]
    in_section = [one for one in paragraphs if one.headings == table.headings]
    # The paragraphs of the table's own section come first: an introduction only points ahead.
    chosen = sorted(referring, key=lambda one: one.headings[:1] != table.headings[:1]) or in_section
    if not chosen:
        return Context(paper.title, " > ".join(table.headings), "")
    ranked = []
    for order, paragraph in enumerate(chosen[:2]):
        texts = [paragraph.text[start:end] for start, end in sentences(paragraph.text)]
        hits = [index for index, text in enumerate(texts) if refers.search(text)] or [0]
        ranked += [(min(abs(index - hit) for hit in hits), order, index, text) for index, text in enumerate(texts)]
    kept: list[tuple[int, int, str]] = []
    length = 0
    for _, order, index, text in sorted(ranked):
        length += len(text)
        if length > _TEXT_LENGTH and kept:
            break
        kept.append((order, index, text[:_TEXT_LENGTH]))
    return Context(paper.title, " > ".join(chosen[0].headings), " ".join(text for _, _, text in sorted(kept)))
