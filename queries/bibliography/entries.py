"""What is written of a paper, whatever the format."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from paperatlas.graph.linked import Graph
from paperatlas.graph.schema import Node
from paperatlas.queries.citation_keys import citation_keys
from paperatlas.queries.rows import Row, nodes_by_id
from paperatlas.text import printable

_MEETING = re.compile(r"proc(eedings|\.)|conf(erence|\.)|workshop|symposium|meeting|advances in|findings of", re.I)
_PREPRINTS = re.compile(r"rxiv|\bcorr\b|preprint|openreview", re.I)
#: A journal's acronym has its J, or the T of Transactions, first. Any other acronym is taken for a conference's.
_MEETING_ACRONYM = re.compile(r"(?![JT]|PNAS|PL[Oo]S|IJCV|IJRR|IEEE|ACM|SIAM|BMC)\w*[A-Z]\w*[A-Z]")
_PARTICLE = re.compile(r" (?=[a-zà-ÿ]+ )")
_SUFFIX = re.compile(r"[JS]r\.?|III?|IV")
_ORGANISATION = re.compile(r"\b(?:and|team|consortium|collaboration|group|labs?|institute|university|inc)\b|,", re.I)


class Kind(Enum):
    JOURNAL = "journal"
    CONFERENCE = "conference"
    PREPRINT = "preprint"


@dataclass(frozen=True, kw_only=True)
class Entry:
    """Every text is one line, and empty where it is not known."""

    key: str
    kind: Kind
    title: str
    authors: list[str]
    year: str
    venue: str
    url: str
    doi: str
    arxiv: str
    abstract: str
    #: The answer that the paper came in.
    row: Row


def entries(graph: Graph, rows: Sequence[Row]) -> list[Entry]:
    """One for each of these rows, whose `id` is a paper's."""
    ids = [row["id"] for row in rows]
    nodes, keys = nodes_by_id(graph, ids), citation_keys(graph, ids)
    abstracts = {text.id: text.text for text in graph.texts(ids)}
    return [_entry(nodes[id], keys[id], abstracts[id], row) for id, row in zip(ids, rows, strict=True)]


def _entry(paper: Node, key: str, abstract: str, row: Row) -> Entry:
    known = paper.properties
    return Entry(
        key=key,
        kind=kind_of(known["venue"] or ""),
        authors=list(map(printable, known["authors"])),
        abstract=printable(abstract) if known["abstract"] else "",
        row=row,
        **{name: printable(str(known[name] or "")) for name in ("title", "year", "venue", "url", "doi", "arxiv")},
    )


def kind_of(venue: str) -> Kind:
    """
    >>> [kind_of(venue).value for venue in ("NeurIPS 2024", "TMLR", "Machine Learning", "arXiv", "")]
    ['conference', 'journal', 'journal', 'preprint', 'preprint']
    """
    if not venue or _PREPRINTS.search(venue):
        return Kind.PREPRINT
    return Kind.CONFERENCE if _MEETING.search(venue) or _MEETING_ACRONYM.match(venue) else Kind.JOURNAL


def name_parts(name: str) -> tuple[str, str, str]:
    """The family name, the given names and a suffix. An organisation has only the first.

    >>> name_parts("Ann van der Alder Jr."), name_parts("Garden Research Team")
    (('van der Alder', 'Ann', 'Jr.'), ('Garden Research Team', '', ''))
    """
    if _ORGANISATION.search(name) or " " not in name:
        return name, "", ""
    rest, _, last = name.rpartition(" ")
    name, suffix = (rest, last) if _SUFFIX.fullmatch(last) and " " in rest else (name, "")
    cut = particle.start() if (particle := _PARTICLE.search(name)) else name.rindex(" ")
    return name[cut + 1 :], name[:cut], suffix
