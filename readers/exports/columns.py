"""Which of a file's columns or keys holds which field."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

# Best first. `arxiv` is no field of a paper: it gathers the further places where an arXiv id may stand.
_USUAL = {
    "id": "id paperid key citationkey citekey bibtexkey eid ut utuniquewosid pmid uid arxivid entryid",
    "title": "title papertitle articletitle documenttitle itemtitle ti titel titre título 标题 题名 题目",
    "abstract": "abstract abstractnote abstracttext paperabstract abstracts ab summary description text "
    "zusammenfassung résumé resumen 摘要",
    "authors": "authorfullnames authors author authornames af au creators creator 作者",
    "year": "year publicationyear pubyear yearpublished py date publicationdate pubdate issued published "
    "publishedat datepublished 年份",
    "venue": "venue conference booktitle journal journaltitle containertitle publicationtitle sourcetitle so "
    "journalbook conferencename publication eventtitle journalref",
    "url": "url link paperurl absurl articleurl pdfurl pdflink",
    "doi": "doi di doilink itemdoi",
    "arxiv": "arxiv arxivid eprint archiveid extra note number volume howpublished",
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
            values[field] = filled if field == "arxiv" else filled[0]
    return values


def pick_keys(record: Mapping[str, object], columns: Mapping[str, str]) -> dict[str, object]:
    return pick(tuple(record), tuple(record.values()), columns)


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
