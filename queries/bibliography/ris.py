"""RIS, which Zotero, EndNote and Mendeley read."""

from collections.abc import Sequence

from paperatlas.queries.bibliography.entries import Entry, Kind, name_parts

_TYPES = {Kind.JOURNAL: "JOUR", Kind.CONFERENCE: "CPAPER", Kind.PREPRINT: "GEN"}


def ris(entries: Sequence[Entry]) -> str:
    return "\n".join(map(_record, entries))


def _record(entry: Entry) -> str:
    fields = [
        ("TY", _TYPES[entry.kind]),
        ("ID", entry.key),
        ("TI", entry.title),
        *(("AU", ", ".join(filter(None, name_parts(author)))) for author in entry.authors),
        ("T2", entry.venue),
        ("PY", entry.year),
        ("DO", entry.doi),
        ("UR", entry.url),
        ("N1", entry.arxiv and f"arXiv:{entry.arxiv}"),
        ("KW", entry.row.get("family")),
        ("AB", entry.abstract),
    ]
    return "".join(f"{tag}  - {value}\n" for tag, value in fields if value) + "ER  - \n"
