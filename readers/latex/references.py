"""A document's bibliography, from thebibliography, a .bbl file or the cited entries of its .bib files."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace

from paperatlas.document import Reference
from paperatlas.identifiers import arxiv_id_in, doi_in
from paperatlas.markup import clean, commands, latex_text
from paperatlas.markup.pieces import GAP, Piece
from paperatlas.readers.bibliography import parse_reference
from paperatlas.readers.exports import bibtex
from paperatlas.readers.latex.files import ReadFile
from paperatlas.readers.latex.notes import Cited
from paperatlas.readers.latex.scanning import Cursor, arguments_of_each, environment, without_comments, without_lengths
from paperatlas.readers.options import ReadOptions
from paperatlas.readers.papers import RawPaper, to_paper
from paperatlas.readers.source import Source
from paperatlas.records import Paper

_BIB_ENTRY = re.compile(r"^[ \t]*@(\w+)\s*[{(]\s*([^,\s]*)", re.MULTILINE)
_ITEM = re.compile(r"\\bibitem(?![A-Za-z])")
_ITEM_LAYOUT = re.compile(r"\\(?:bibinfo|bibfield)\s*\{\w*\}|\\(?:natexlab|BIB[A-Za-z]+|show[A-Za-z]+|urlprefix)\b")
_LINK = re.compile(r"\\href\s*\{([^{}]*)\}")
_OWN_LABEL = re.compile(r"[\w+]{1,12}")
_BIBLATEX_ENTRY = re.compile(r"\\entry\{([^{}]*)\}")
_BIBLATEX_NAME = re.compile(r"\b(family|given)=")
_BIBLATEX_FIELD = re.compile(r"\\field\{(title|year|journaltitle|booktitle)\}")
_BIBLATEX_VERBATIM = re.compile(r"\\verb\{(doi|eprint|url)\}\s*\\verb (\S+)")
_WITH_AUTHORS = ("citet", "citealt", "newcite", "textcite", "citea", "citen", "citeauthor")


class Bibliography:
    """Every citation is printed as a number in brackets, or as the entry's own label, whatever the paper's style."""

    def __init__(self, entries: dict[str, Reference]) -> None:
        self._indexes = {key.lower(): index for index, key in enumerate(entries)}
        numbered = enumerate(entries.values(), 1)
        self.references = tuple(replace(entry, label=entry.label or str(number)) for number, entry in numbered)

    def marker(self, command: str, keys: str) -> list[Piece]:
        cited = [self._indexes[key] for key in _keys(keys.lower()) if key in self._indexes]
        if not cited:
            return [Piece(GAP)]
        labels = ", ".join(self.references[index].label for index in cited)
        authors = _short_authors(self.references[cited[0]]) if command.lower() in _WITH_AUTHORS else ""
        return [Piece(f"{authors} "), Piece(f"[{labels}]", note=Cited(tuple(cited)))]


def read_bibliography(text: str, bbl_name: str, read: ReadFile) -> Bibliography:
    """`text` is the document with its macros written out, and `read` gives a file of its source."""
    bbl = read(bbl_name) or ""
    entries = dict(_items(text)) or dict(_items(without_comments(bbl)))
    if not entries:
        lists = arguments_of_each("|".join([*commands.CITATIONS, "nocite"]), text)
        cited = dict.fromkeys(key.lower() for keys in lists for key in _keys(keys))
        names = _keys(",".join(arguments_of_each("bibliography|addbibresource", text)))
        bibs = [read(name.removesuffix(".bib") + ".bib") or "" for name in names]
        found = dict(_bib_entries("\n".join([*_biblatex_entries(bbl), *bibs]), cited))
        entries = {key: found[key] for key in cited if key in found}
    return Bibliography(entries)


def _keys(listed: str) -> list[str]:
    return list(dict.fromkeys(key.strip() for key in listed.split(",") if key.strip()))


def _short_authors(reference: Reference) -> str:
    families = [name.split()[-1] for name in reference.authors if name.strip()]
    return f"{families[0]} et al." if len(families) > 2 else " and ".join(families)


def _items(text: str) -> Iterator[tuple[str, Reference]]:
    for item in _ITEM.split(text)[1:] if environment("thebibliography", text) else ():
        cursor = Cursor(item.partition("\\end{thebibliography}")[0])
        label = latex_text(cursor.optional() or "").replace("^", "")
        key = cursor.argument().strip()
        entry = without_lengths(_ITEM_LAYOUT.sub("", cursor.text[cursor.at :])).replace("\\doi", "doi:")
        blocks = [latex_text(block) for block in entry.split("\\newblock")]
        reference = parse_reference(" ".join(filter(None, blocks)))
        links = " ".join(_LINK.findall(entry)).replace("\\", "")
        yield (
            key,
            replace(
                reference,
                label=label if _OWN_LABEL.fullmatch(label) else "",
                # BibTeX's styles put the title in a block of its own, between the authors and the venue.
                title=blocks[1].rstrip(".") if len(blocks) > 2 and blocks[1] else reference.title,
                doi=reference.doi or doi_in(links),
                arxiv=reference.arxiv or arxiv_id_in([links]),
            ),
        )


def _bib_entries(bib: str, cited: dict[str, None]) -> Iterator[tuple[str, Reference]]:
    """Only the cited entries are parsed: a .bib file may hold a whole anthology."""
    starts = list(_BIB_ENTRY.finditer(bib))
    ends = [*(start.start() for start in starts[1:]), len(bib)]
    wanted = [
        bib[start.start() : end]
        for start, end in zip(starts, ends, strict=False)
        if start[2].lower() in cited or start[1].lower() == "string"
    ]
    source = Source("bibliography", io.BytesIO("\n".join(wanted).encode()), ReadOptions(encoding="utf-8"))
    for record in bibtex.read(source) if wanted else ():
        paper = next(to_paper(record, source)) if isinstance(record, RawPaper) else None
        if isinstance(paper, Paper):
            title = clean(paper.title).text
            parts = [", ".join(paper.authors), str(paper.year or ""), title, clean(paper.venue).text]
            yield (
                paper.id.lower(),
                Reference(
                    text=". ".join(filter(None, parts)) + ".",
                    title=title,
                    authors=paper.authors,
                    year=paper.year,
                    doi=paper.doi,
                    arxiv=paper.arxiv,
                ),
            )


def _biblatex_entries(bbl: str) -> Iterator[str]:
    """The .bbl file of biblatex lists fields, which are turned back into BibTeX."""
    _, *parts = _BIBLATEX_ENTRY.split(bbl)
    for key, entry in zip(parts[::2], parts[1::2], strict=True):
        fields = {match[1]: Cursor(entry, match.end()).argument() for match in _BIBLATEX_FIELD.finditer(entry)}
        fields |= dict(_BIBLATEX_VERBATIM.findall(entry))
        people = entry.partition("\\name{author}")[2].partition("\\name{")[0]
        names = "".join(
            (" and " if match[1] == "family" else ", ") + Cursor(people, match.end()).argument()
            for match in _BIBLATEX_NAME.finditer(people)
        )
        fields["author"] = re.sub(r"\\bibnamedelim\w|\\bibinitdelim", " ", names.removeprefix(" and "))
        yield f"@article{{{key},\n" + "".join(f"{name} = {{{value}}},\n" for name, value in fields.items()) + "}"
