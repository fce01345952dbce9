"""Read a user's draft as `build` would, in this process and with nothing stored."""

import os
import re
import tempfile
import warnings
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from paperatlas.api.extracting import extracted
from paperatlas.errors import AtlasError, AtlasWarning
from paperatlas.graph.linked import Graph
from paperatlas.graph.lookup import typed
from paperatlas.queries.drafts import Draft
from paperatlas.readers import ReadOptions, limits, read
from paperatlas.records import Paper, Problem

_ONE_LINE = re.compile(r"[^\n{}<>]{1,200}")
_FILE_NAME = re.compile(r"(?:\S+|\S*[/\\].*)\.[a-z]{2,5}")


def read_draft(
    graph: Graph,
    path: str | os.PathLike[str] | None,
    text: str | None,
    *,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    front_only: bool = False,
) -> Draft:
    """The one paper in a file or folder, or else in `text`, which is read as such a file would be.

    With `front_only`, its body is read only if it has no abstract.
    """
    if (path is None) == (text is None):
        raise AtlasError("give either a draft's file or its text")
    options = ReadOptions(columns=columns or {}, encoding=encoding)
    paper = _from_text(text or "") if path is None else _only_paper(path, options)
    if front_only and paper.abstract:
        paper = replace(paper, body=None)
    ((_, extraction),) = extracted([paper])
    return Draft.of(graph, paper, extraction)


def _from_text(text: str) -> Paper:
    """The text lies alone in its folder and has no attachments, so it can bring in no other file.

    One short line, which a file could not be, is the draft's title.
    """
    if line := _ONE_LINE.fullmatch(text.strip()):
        if _FILE_NAME.fullmatch(line[0]):
            raise AtlasError(f"{line[0]!r} looks like a file's name; give the draft's text itself")
        return Paper(title=typed(line[0]))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "draft")
        path.write_bytes(text.encode(errors="replace"))
        try:
            return _only_paper(path, ReadOptions(encoding="utf-8", attachments=False))
        except AtlasError as error:
            raise AtlasError(str(error).replace(str(path), "the draft")) from None


def _only_paper(path: str | os.PathLike[str], options: ReadOptions) -> Paper:
    """A text of several paragraphs is a list of abstracts to `build`. Here they are one draft."""
    name = "stdin" if path == "-" else os.fspath(path)
    parts: list[Paper] = []
    problems: list[Problem] = []
    with closing(read([path], options)) as items:
        for item in items:
            if isinstance(item, Problem):
                problems.append(item)
                continue
            parts.append(item)
            if len(parts) > 1 and not _may_be_one(parts):
                starts = " and ".join(repr((paper.title or paper.abstract)[:40]) for paper in parts[:2])
                raise AtlasError(f"{name}: holds several papers, such as {starts}, and a draft is one")
    for problem in problems:
        if problem.skipped or problem.place or len(parts) == 1:
            warnings.warn(f"skipped {problem}" if problem.skipped else str(problem), AtlasWarning, stacklevel=2)
    if len(parts) == 1:
        return parts[0]
    warnings.warn(f"the {len(parts)} parts of the text are read as one draft", AtlasWarning, stacklevel=2)
    return replace(parts[0], abstract="\n\n".join(part.abstract for part in parts if part.abstract))


def _may_be_one(parts: list[Paper]) -> bool:
    """Whether all but the first are bare text, and no more than an abstract may be."""
    described = any(part.id or part.authors or part.year or part.url or part.doi for part in parts[1:])
    return not (described or any(part.body for part in parts)) and sum(len(p.text) for p in parts) <= limits.ABSTRACT
