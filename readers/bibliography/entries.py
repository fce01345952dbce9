"""A bibliography's entry as printed becomes a `Reference`. Every usual style gives authors, then title, then venue."""

import re

from paperatlas.document import Reference
from paperatlas.identifiers import arxiv_id_in, arxiv_year, doi_in
from paperatlas.readers.bibliography.authors import split_authors

_LONGEST_ENTRY = 20_000  # characters; what is longer is kept, but not taken apart
_LABEL = re.compile(r"\[([^\[\]]{1,20})\] ?|(\d{1,3})\. ")
_YEAR = r"(?:19|20)\d\d"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_YEAR_AFTER_AUTHORS = re.compile(
    rf"[.,:]? ?(?:\(({_YEAR})[a-z]?(?:, [^)]{{3,20}}|-[\d-]{{2,5}})?\)[.,:]?"
    rf"|({_YEAR})[a-z]?[.,](?= )|[(\[]?n\. ?d\.[)\]]?\.?) ?"
)
_FREE_YEAR = re.compile(rf"(?<![\w/–:-])(?<!\d\.)({_YEAR})[a-z]?(?![\w/–]|[.-]\d)")
_NOT_OF_PUBLICATION = re.compile(r"https?:\S+|\b(?:accessed|retrieved|visited)\b.{0,30}?\d{4}", re.I)
_QUOTED_TITLE = re.compile(r"(?:[“\"]|``)(.{3,}?)(?:[,.] ?(?:[”\"]|'')|(?:[”\"]|'')(?:[,.]|$| (?=in |[A-Z(])))")
_QUOTED_QUESTION = re.compile(r"[“\"](.{3,}?[?!])[”\"] (?=.{0,150}\d)(?![a-hj-z])")
_FULL_STOP = re.compile(r"(?<!\bvs)(?<!\bv\.s)(?<!\be\.g)(?<!\bi\.e)(?<!\b[DM]r)(?<!\bU\.S)(?<!\.\.)\.(?: |$)")
_ADDRESS = re.compile(r"\[[CJ]\]|[,.]? \(?(?:URL:? |https?:|arXiv(?::| preprint| e-print)|doi:|\[Online\])", re.I)
_VENUE = re.compile(
    r"In:? [A-Z\d]|(?i:arxiv|corr\b|proc(?:eedings|\.)|advances in|transactions|journal)"
    rf"|[^?!]*(?:, (?:vol\. |pp\. |pages )?\d|\d\(\d+\)|\({_YEAR}\))"
)
_DATE_AT_END = re.compile(
    rf"(?:, (?:\d\d? )?(?:{_MONTH} )?{_YEAR}[a-z]?| \((?:{_MONTH} |[^()]{{1,60}}, )?{_YEAR}[a-z]?\))$"
)


def parse_reference(text: str, label: str = "") -> Reference:
    """Take an entry apart. Without a `label`, one that opens the entry is used.

    >>> entry = parse_reference("[3] J. Doe and A. Roe, “Tidy nets,” in Proc. Socks, 2020.")
    >>> entry.label, entry.authors, entry.title, entry.year
    ('3', ('J. Doe', 'A. Roe'), 'Tidy nets', 2020)
    """
    text = " ".join(text.split())
    if not label and (printed := _LABEL.match(text)):
        label, text = printed[1] or printed[2], text[printed.end() :]
    if len(text) > _LONGEST_ENTRY:
        return Reference(text=text, label=label)
    authors, rest = split_authors(text)
    early_year = _YEAR_AFTER_AUTHORS.match(rest)
    rest = rest[early_year.end() :] if early_year else rest
    title = _title(rest.lstrip(".,: "), ends_at_comma=rest.startswith(",") and not early_year)
    arxiv, doi = arxiv_id_in([text]), doi_in(text)
    year = _year(early_year[0] if early_year else rest.replace(title, "", 1))
    return Reference(
        text=text,
        label=label,
        title=title,
        authors=authors,
        year=year or (arxiv_year(arxiv) if arxiv else None),
        doi=doi.rstrip(")") if "(" not in doi else doi,
        arxiv=arxiv,
    )


def _title(text: str, ends_at_comma: bool) -> str:
    """The title with which this text opens."""
    if quoted := _QUOTED_TITLE.match(text) or (_QUOTED_QUESTION.match(text) if ends_at_comma else None):
        return quoted[1].strip()
    title = _FULL_STOP.split(_ADDRESS.split(f" {text}", 1)[0], 1)[0].strip()
    title = _DATE_AT_END.sub("", title.partition(", ")[0] if ends_at_comma else title)
    # No full stop follows a title that ends in a question mark, so the venue runs on from it.
    for mark in re.finditer(r"[?!] ", title):
        if _VENUE.match(title, mark.end()):
            return title[: mark.end()].strip()
    return title


def _year(text: str) -> int | None:
    years = _FREE_YEAR.findall(_NOT_OF_PUBLICATION.sub("", text))
    return int(years[-1]) if years else None
