"""One whole paper to parse, and what is left of it when its parser fails."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from paperatlas.errors import AtlasError
from paperatlas.readers.formats import LATEX, choose
from paperatlas.readers.latex.files import is_archive
from paperatlas.readers.options import ReadOptions
from paperatlas.readers.papers import RawPaper, to_paper
from paperatlas.readers.source import encoding_warning, one_line, opened
from paperatlas.records import Paper, Problem

Outcome = list[Paper | Problem]


@dataclass(frozen=True, slots=True)
class Job:
    name: str
    path: Path | None
    options: ReadOptions
    #: The file's content, where the parser cannot open `path`.
    data: bytes | None = None
    #: The library's entry that the file is attached to.
    record: Paper | None = None


class ParserFailed(Exception):
    """A parser crashed, hung or raised what it should not. The message says which."""


def attempt(job: Job) -> Outcome:
    """Parse in this process. Raises `AtlasError` for a bad file, and `ParserFailed` for any other error."""
    try:
        with opened(job.name, job.path, job.options, job.data) as source:
            outcome: Outcome = []
            for item in choose(source, named=True).read(source):
                outcome += to_paper(item, source) if isinstance(item, RawPaper) else [item]
            return outcome + encoding_warning(source)
    except AtlasError:
        raise
    except Exception as error:  # no file's content may end a build
        raise ParserFailed(one_line(f"failed with {type(error).__name__}: {error}")[:200]) from error


def parse_here(job: Job) -> Outcome:
    return _at_least_the_abstract(job, attempt)


def parse(job: Job, run: Callable[[Job], Outcome]) -> Outcome:
    """The job's papers and problems. `run` does what `attempt` does, wherever it likes."""
    try:
        outcome = _at_least_the_abstract(job, run)
    except AtlasError as error:
        outcome = [Problem(job.name, "", str(error).removeprefix(f"{job.name}: "), skipped=True)]
    return _attached(job.record, outcome) if job.record else outcome


def packed(job: Job) -> Job | None:
    """The job with its file's content, for another machine. None if it needs this one's disk, as a .tex file does."""
    if job.data is not None:
        return job
    try:
        with opened(job.name, job.path, job.options) as source:
            needs_folder = choose(source, named=True) is LATEX and not is_archive(source.start)
            return None if needs_folder else replace(job, data=source.data())
    except AtlasError:  # parsing it here will report this
        return None


def _at_least_the_abstract(job: Job, run: Callable[[Job], Outcome]) -> Outcome:
    try:
        return run(job)
    except ParserFailed as failure:
        if job.options.abstracts_only:
            raise AtlasError(f"{job.name}: cannot be read: the parser {failure}") from failure
        front = _at_least_the_abstract(replace(job, options=replace(job.options, abstracts_only=True)), run)
        return [*front, Problem(job.name, "", f"only its abstract is read: the parser {failure}", skipped=False)]


def _attached(record: Paper, outcome: Outcome) -> Outcome:
    """The entry keeps its own values, and takes from its file the body and what it lacks."""
    warnings = [replace(item, skipped=False) for item in outcome if isinstance(item, Problem)]
    if file := next((item for item in outcome if isinstance(item, Paper)), None):
        lacking = (
            name for name in ("title", "abstract", "authors", "year", "arxiv", "doi") if not getattr(record, name)
        )
        record = replace(record, body=file.body, **{name: getattr(file, name) for name in lacking})
    return [record, *warnings]
