"""The authors, the year and the ids that a paper's first page shows."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from paperatlas.identifiers import arxiv_id_in, arxiv_year, doi_in
from paperatlas.readers.byline import names_in
from paperatlas.readers.pdf.page import WIDE_GAP, Line, Page, Word, text_of

_MARKS = re.compile(r"[\d*∗⋆†‡§¶♠♣♢♦♡♥◇✉#]+")
_SEPARATOR = re.compile(r"[,;&·•]|\band\b|(?:(?:Life|Senior|Graduate|Student) )*(?:Member|Fellow), IEEE")
_NAME_GAP = 0.45  # ems between two names with no comma
_VENUE = re.compile(
    r"proceedings|conference|published|accepted|workshop|transactions|journal|copyright|©|\bvol\b|\bpages \d", re.I
)
#: What the templates of IEEE and ACM print until the authors fill in their venue, with a year that is not the paper's.
_TEMPLATE = re.compile(r"L\W?A\W?T\W?E\W?X CLASS FILES|Conference ?(?:acronym|’17)|Woodstock", re.I)
_YEAR = re.compile(r"(?<![\d–-])(?:19[6-9]|20[0-4])\d(?![\d–])")
_FOOT = 0.8  # the share of the text's height under which the imprint stands


def authors_in(lines: Sequence[Line]) -> list[str]:
    """The names in the lines between the title and the abstract that are in the type of the first name."""
    lines = [Line(words, line.page) for line in lines if (words := _before_address(line))]
    rows = [(line, parts) for line in lines if (parts := list(_parts(line)))]
    for upper, lower in pairwise(rows):
        _mend_broken_name(upper, lower)
    rows = [(line, parts[:1] if _is_name_and_affiliation(parts) else parts) for line, parts in rows if parts]
    named = [(line, parts) for line, parts in rows if sum(map(_is_name, parts)) > len(parts) / 2]
    if not named:
        return []
    first = min((line for line, _ in named), key=lambda line: line.baseline)
    others = [line for line, parts in rows if _same_type(line, first) and not any(map(_is_name, parts))]
    names = []
    for line, parts in named:
        is_address = any(line.follows(other, 1.5) and other.baseline > first.baseline for other in others)
        is_affiliation = line.words[0].size < 0.85 * line.size and line.baseline > first.baseline + 1
        is_lone = len(parts) == 1 and "," not in line.text
        is_under_name = is_lone and not first.bold and any(_is_lone_over(line, *row) for row in named)
        if is_address or (is_affiliation and first.words[0].size >= 0.85 * first.size) or is_under_name:
            others.append(line)
        elif _same_type(line, first) or _has_lost_its_bold(line, parts, first):
            names += [part.title() if part.isupper() else part for part in parts if _is_name(part)]
    return list(dict.fromkeys(names))


def _mend_broken_name(upper: tuple[Line, list[str]], lower: tuple[Line, list[str]]) -> None:
    """Where a list of names runs on in the next line within a name, move the end of that name up."""
    (line, names), (next_line, rest) = upper, lower
    runs_on = len(names) > 2 and line.text.rstrip(".")[-1:].isalpha() and line.words[-1].size == line.size
    if runs_on and next_line.follows(line, 1.6) and _same_type(line, next_line):
        is_part = " " not in names[-1] or names[-1].endswith(".") or " " not in rest[0]
        if is_part and _is_name(f"{names[-1]} {rest[0]}"):
            names[-1] += f" {rest.pop(0)}"


def _has_lost_its_bold(line: Line, parts: list[str], first: Line) -> bool:
    """In ACL's style only the first line of names is bold. Marks follow names, but precede affiliations."""
    is_marked = line.words[0].size == line.size and any(word.size < 0.85 * line.size for word in line.words)
    return first.bold and abs(line.size - first.size) < 0.3 and is_marked and len(parts) > 1


def _is_name_and_affiliation(parts: list[str]) -> bool:
    """ACM's journals give each author a line: the name in capitals, then the affiliation."""
    return len(parts) > 2 and parts[0].isupper() and _is_name(parts[0]) and not parts[1].isupper()


def _before_address(line: Line) -> list[Word]:
    """Some styles put each author's e-mail address at the far end of the line."""
    return [word for piece in line.pieces(WIDE_GAP) if "@" not in piece.text for word in piece.words]


def _is_lone_over(line: Line, other: Line, parts: list[str]) -> bool:
    return len(parts) == 1 and line.follows(other, 1.5)


def _same_type(line: Line, other: Line) -> bool:
    return abs(line.size - other.size) < 0.3 and line.bold == other.bold


def _is_name(text: str) -> bool:
    return names_in([text]) == [text] and not text.lower().startswith("anonymous")


def _parts(line: Line) -> Iterator[str]:
    """The line cut at commas, wide spaces and raised marks."""
    runs: list[list[Word]] = [[]]
    for before, word in pairwise([line.words[0], *line.words]):
        is_mark = word.size < 0.85 * line.size and line.baseline - word.baseline > 0.15 * line.size
        if is_mark or word.left - before.right > _NAME_GAP * line.size:
            runs.append([])
        if not is_mark:
            runs[-1].append(word)
    for run in runs:
        for part in _SEPARATOR.split(_MARKS.sub(",", text_of(run))):
            if sum(map(str.isalpha, part)) > 1:
                yield part.strip()


def imprint(page: Page, title_top: float, body_size: float, file_stem: str) -> dict[str, object]:
    """The arXiv id from the stamp or the file's name; the DOI and the year from above the title or the page's foot."""
    arxiv = arxiv_id_in([*(line.text for line in page.lines if line.text.startswith("arXiv:")), file_stem])
    upright = [line for line in page.lines if not line.turned]
    top, bottom = min(line.top for line in page.lines), max(line.bottom for line in page.lines)
    foot = top + _FOOT * (bottom - top)
    outer = [line for line in upright if line.bottom < title_top or (line.top > foot and line.size < 0.95 * body_size)]
    doi = next(
        (doi for line in outer if re.search("doi|digital object", line.text, re.I) and (doi := doi_in(line.text))), ""
    )
    notices = [line for line in outer if _VENUE.search(line.text)]
    notices += [line for line in outer if any(line.follows(notice, 1.5) for notice in notices)]
    if any(_TEMPLATE.search(line.text) for line in outer):
        notices, doi = [], ""
    years = [int(year[0]) for line in notices if (year := _YEAR.search(line.text))]
    return {"arxiv": arxiv, "doi": doi, "year": years[0] if years else arxiv_year(arxiv) if arxiv else None}
