"""Which of a file's columns or keys holds which field."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

# Best first. `arxiv` gathers the further places where an arXiv id may stand, and `files` names attachments.
_USUAL = {
    "id": "id paperid key citationkey citekey bibtexkey eid ut utuniquewosid pmid uid arxivid entryid",
    "title": "title papertitle articletitle documenttitle itemtitle primarytitle displayname ti t1 titel titre título "
    "标题 题名 题目 篇名 title题名",
    "abstract": "abstract abstractnote abstracttext paperabstract notesabstract abstracts ab summary description text "
    "zusammenfassung résumé resumen 摘要 summary摘要",
    "authors": "authorfullnames authors author authornames authorname authorlist authorstring authorsprimary "
    "firstauthors authorshipsauthordisplayname authorshipsrawauthorname af au creators creator contributors "
    "autor autoren autores auteur auteurs 作者 author作者",
    "year": "year publicationyear pubyear yearpublished publishedyear yearofpublication py yr date publicationdate "
    "pubdate issued published publishedat datepublished publisheddate dateofpublication coverdate "
    "jahr année año 年份 year年 pubtime发表时间",
    "venue": "venue conference booktitle journal journaltitle journalname containertitle publicationtitle sourcetitle "
    "sourcetitleanthologytitle primarylocationsourcedisplayname hostvenuedisplayname secondarytitle pubtitle "
    "publicationname periodicalfull jn jf jo so journalbook conferencename proceedingstitle publication publishedin "
    "eventtitle journalref zeitschrift revue revista 期刊 source文献来源",
    "url": "url link paperurl absurl articleurl documenturl primarylocationlandingpageurl pdfurl pdflink",
    "doi": "doi di do doilink doiurl itemdoi digitalobjectidentifier",
    "arxiv": "arxiv arxivid eprint archiveid extra note number volume howpublished",
    "files": "file fileattachments pdf localurl",
}
#: A column that is not known, and has one of these in its name, may hold a field that no known column does.
_HINTS = {
    "title": "title",
    "authors": r"author(?!.*\bID)",
    "year": "year",
    "venue": "journal|venue|conference",
    "doi": r"\bdoi",
}


def plain(name: str) -> str:
    """A column's name without its letter case, spaces and punctuation. Delimiters stay: "a,b" is not "AB"."""
    return "".join(char for char in name.strip().casefold() if char.isalnum() or char in ",;|\t") or name.strip()


def locate(names: Sequence[str], columns: Mapping[str, str]) -> Mapping[str, tuple[int, ...]]:
    """For each field that has any, the positions in `names` that may hold it, best first."""
    return _locate(tuple(names), tuple(columns.items()))


def pick(names: Sequence[str], cells: Sequence[object], columns: Mapping[str, str]) -> dict[str, object]:
    """Each field's value: the first of its columns that is filled."""
    values: dict[str, object] = {}
    for field, positions in locate(names, columns).items():
        filled = [cells[at] for at in positions if at < len(cells) and not is_blank(cells[at])]
        if filled:
            values[field] = filled if field in ("arxiv", "files") else filled[0]
    return values


def pick_keys(record: Mapping[str, object], columns: Mapping[str, str]) -> dict[str, object]:
    return pick(tuple(record), tuple(record.values()), columns)


def overlooked(names: Sequence[str], columns: Mapping[str, str]) -> Iterator[str]:
    """A warning for each field that is not found, though a name that is not known seems to hold it."""
    found = locate(names, columns)
    unknown = [name for at, name in enumerate(names) if not any(at in positions for positions in found.values())]
    for field, hint in _HINTS.items():
        if field not in found and (likely := [name for name in unknown if re.search(hint, name, re.I)]):
            yield f"no {field} found; if {likely[0][:40]!r} holds it, say so with --column {field}=NAME"


def is_blank(value: object) -> bool:
    return not value.strip() if isinstance(value, str) else value is None or value == []


@lru_cache(maxsize=64)
def _locate(names: tuple[str, ...], columns: tuple[tuple[str, str], ...]) -> dict[str, tuple[int, ...]]:
    positions: dict[str, int] = {}
    for at, name in enumerate(names):
        positions.setdefault(plain(name), at)
    chosen = {
        field: (names.index(name) if name in names else positions[plain(name)],)
        for field, name in columns
        if plain(name) in positions
    }
    found = {
        field: tuple(
            positions[name] for name in usual.split() if name in positions and (positions[name],) not in chosen.values()
        )
        for field, usual in _USUAL.items()
    }
    # Beside an empty abstract, a "summary" or a "text" is something else.
    found["abstract"] = found["abstract"][:1]
    return {field: places for field, places in (found | chosen).items() if places}
