"""One document becomes a paper's record."""

import re
from collections.abc import Iterator

from paperatlas.document import Body, Table
from paperatlas.errors import AtlasError
from paperatlas.markup.parsing import NestedTooDeep, parse
from paperatlas.readers.latex.expansion import Expander
from paperatlas.readers.latex.files import ReadFile, bbl_name
from paperatlas.readers.latex.floats import outside_floats
from paperatlas.readers.latex.frontmatter import ABSTRACT_SECTION, front_matter
from paperatlas.readers.latex.limits import PastLimit
from paperatlas.readers.latex.notes import assemble
from paperatlas.readers.latex.printing import DocumentPrinter
from paperatlas.readers.latex.references import read_bibliography
from paperatlas.readers.latex.scanning import without_lengths
from paperatlas.readers.latex.vocabulary import document_grammar
from paperatlas.readers.papers import RawPaper
from paperatlas.readers.source import Source
from paperatlas.records import Problem

_BEGIN_DOCUMENT = re.compile(r"\\begin\s*\{document\}")
_END_DOCUMENT = re.compile(r"\\end\s*\{document\}")
# All that the body needs of the preamble, once the macros are written out.
_NUMBERING = re.compile(
    r"\\(?:documentclass|newtheorem\*?|numberformat|numberwithin|counterwithin)"
    r"(?:\[[^\[\]]{0,200}\]|\{(?:[^{}]|\{[^{}]{0,80}\}){0,200}\})+"
)


def read_paper(
    source: Source, place: str, main: str, read_file: ReadFile, names: list[str]
) -> Iterator[RawPaper | Problem]:
    """`names` are those of the main file and of what holds it."""
    if not main.strip():
        raise source.error("is empty")
    expander = Expander(read_file)
    failure: Exception | None = None
    try:
        expander.add(main)
    except (PastLimit, AtlasError) as error:
        failure = error
    text = without_lengths(_END_DOCUMENT.split(expander.text, maxsplit=1)[0])
    try:
        values = front_matter(text, names)
    except NestedTooDeep as error:
        raise source.error(str(error)) from error
    if not values["title"] and not values["abstract"]:
        is_whole = _BEGIN_DOCUMENT.search(text)
        cause = "has no title and no abstract" if is_whole else "is a part of a LaTeX document; name its main file"
        yield source.skip(place, str(failure or cause))
        return
    if not failure and not source.options.abstracts_only:
        try:
            body = _body(text, bbl_name(names[0]), read_file)
            values["body"] = body if body.passages or body.tables else None
        except (NestedTooDeep, AtlasError) as error:
            failure = error
    yield RawPaper(place, values)
    yield from (source.warning(place, warning) for warning in dict.fromkeys(expander.warnings))
    if failure:
        yield source.warning(place, f"only the abstract is read: {failure}")


def _body(text: str, bbl: str, read_file: ReadFile) -> Body:
    bibliography = read_bibliography(text, bbl, read_file)
    *before, content = _BEGIN_DOCUMENT.split(ABSTRACT_SECTION.sub(r"\\abstract{}", text, count=1), maxsplit=1)
    settings = "".join(_NUMBERING.findall("".join(before)))
    source = f"{settings}\n\n{content}"
    nodes = parse(source, document_grammar())
    first_run = DocumentPrinter(source, bibliography, {})
    first_run.nodes(nodes)
    pieces = DocumentPrinter(source, bibliography, first_run.labels.found).nodes(nodes)
    return assemble(outside_floats(pieces), bibliography.references)


def tables_in(text: str) -> list[Table]:
    """The tables in a stretch of LaTeX, such as a Markdown paper holds. Raises `NestedTooDeep`."""
    return list(_body(without_lengths(text), "", lambda name: None).tables)
