"""A paper's title, abstract, authors, year and ids."""

import re

from paperatlas.identifiers import arxiv_id_in, arxiv_year, doi_in
from paperatlas.markup import latex_text
from paperatlas.readers.latex.authors import authors_in
from paperatlas.readers.latex.scanning import arguments_of_each, environment
from paperatlas.readers.metadata import year_in

ABSTRACT_SECTION = re.compile(r"\\section\*?\{\s*Abstract\s*\}(?P<content>.*?)(?=\\section|\\end\{document\}|\Z)", re.S)
_FIRST_SECTION = re.compile(r"\\section\b(?!\*?\{\s*Abstract)")
_FOOTNOTE_MARK = re.compile(r"[\s*†‡]+$")
_ARCHIVE_NAME = re.compile(r"^arxiv[-_]?|(?:\.(?:tar|tgz|gz|zip|tex))+$", re.IGNORECASE)
# These styles print their conference's year on an accepted paper. Drafts use any year's style.
_ACCEPTED = re.compile(r"\[[\w, ]{0,40}(?:final|accepted)[\w, ]{0,40}\]\{[\w/]{0,40}(?:neurips|nips|icml)_?(\d{4})")
_ICLR = re.compile(r"\\usepackage\{[\w/,]{0,40}iclr(\d{4})")
_TEMPLATE_DOI = re.compile(r"X{4}|n{4}|1122445\.1122456", re.IGNORECASE)


def front_matter(text: str, file_names: list[str]) -> dict[str, object]:
    """The values of a record. A source shows its arXiv id only in the name of its file or folder."""
    first_section = _FIRST_SECTION.search(text, max(text.find("\\begin{document}"), 0))
    front = text[: first_section.start()] if first_section else text
    titles = arguments_of_each("icmltitle", front) or arguments_of_each("title", front)
    arxiv = arxiv_id_in(_ARCHIVE_NAME.sub("", name) for name in file_names)
    doi = doi_in(" ".join(arguments_of_each("acmDOI|doi", front)))
    return {
        "title": _FOOTNOTE_MARK.sub("", latex_text(titles[-1])) if titles else "",
        "abstract": latex_text(_abstract(text)),
        "authors": authors_in(front),
        "year": _year(front) or (arxiv_year(arxiv) if arxiv else None),
        "arxiv": arxiv,
        "doi": "" if _TEMPLATE_DOI.search(doi) else doi,
    }


def _abstract(text: str) -> str:
    if found := environment("abstract", text) or ABSTRACT_SECTION.search(text):
        return _FIRST_SECTION.split(found["content"], maxsplit=1)[0]
    return next(iter(arguments_of_each("abstract", text)), "")


def _year(front: str) -> int | None:
    if style := _ACCEPTED.search(front) or ("\\iclrfinalcopy" in front and _ICLR.search(front)):
        return int(style[1])
    return year_in(" ".join(arguments_of_each("acmYear|copyrightyear|date", front)))
