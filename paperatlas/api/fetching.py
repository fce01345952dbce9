"""One run of `get`: the services' answers become papers, and every failure a problem that names its paper."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from paperatlas.graph.papers.duplicates import Pair, Profile, plain_title
from paperatlas.progress import Report
from paperatlas.readers import ReadOptions
from paperatlas.readers.whole.jobs import Job, attempt, parse
from paperatlas.readers.whole.workers import Workers
from paperatlas.records import Paper, Problem
from paperatlas.sources import arxiv
from paperatlas.sources.entries import look_up
from paperatlas.sources.fulltexts import first_readable, places_of
from paperatlas.sources.names import Name, name_in
from paperatlas.sources.services import ARXIV, Entry, Missing, Page, Rejected, Unavailable, Withdrawn
from paperatlas.sources.web import Web
from paperatlas.text import counted

#: Rough seconds to download and read one abstract, and one whole paper.
_ABSTRACT_SECONDS, _WHOLE_SECONDS = 0.05, 7


class Fetcher:
    def __init__(self, web: Web, workers: Workers, report: Report, announce: bool) -> None:
        self._web, self._workers, self._report, self._announces = web, workers, report, announce
        self.problems: list[Problem] = []

    def named(self, names: Iterable[Name]) -> Iterator[Paper]:
        distinct = list(dict.fromkeys(names))
        for done, (id, entry) in enumerate(look_up(self._web, distinct), 1):
            self._report("Looking up", done, len(distinct))
            if isinstance(entry, Unavailable):
                self._fail(id, entry)
            elif entry.withdrawn:
                self._fail(id, f"was withdrawn from {entry.service.name}")
            else:
                yield from self._papers_in(entry)

    def listed(self, name: str, pages: Iterable[Page], limit: int) -> Iterator[Paper]:
        """The first `limit` papers of a search or a venue, or those that came before a failure."""
        done = total = 0
        try:
            for number, page in enumerate(pages):
                total = page.total
                if number == 0:
                    self._announce(min(total, limit), "as abstracts", _ABSTRACT_SECONDS)
                for entry in page.entries[: limit - done]:
                    done += 1
                    self._report("Listing", done, min(total, limit))
                    if entry.withdrawn:
                        self._warn(entry.id, f"was withdrawn from {entry.service.name}, and is left out")
                    else:
                        yield from self._papers_in(entry)
        except Unavailable as error:
            can_go_on = done and not isinstance(error, Rejected)
            self._fail(name, f"{error}; run the command again to get the rest" if can_go_on else error)
            return
        if total == 0:
            self._warn(name, "no paper matches")
        elif done == limit < total:
            self._warn(name, f"{done:,} of {counted(total, 'paper')} were taken; --limit 0 takes all")

    def cited(self, works: Sequence[Paper]) -> Iterator[Paper]:
        """The papers that these entries of bibliographies stand for."""
        names = [name_in(work.arxiv) or name_in(work.doi) for work in works]
        yield from self.named(filter(None, names))
        for done, (work, name) in enumerate(zip(works, names, strict=True), 1):
            self._report("Seeking by title", done, len(works))
            if not name:
                try:
                    yield self._preprint(work)
                except Missing as error:
                    self._warn(_name(work), f"is cited with no arXiv id or DOI, and {error}")
                except Unavailable as error:
                    self._fail(_name(work), error)

    def whole(self, papers: Sequence[Paper]) -> Iterator[Paper]:
        """Each paper with its body, or as it is where none can be had. A withdrawn paper is left out."""
        self._announce(len(papers), "in full", _WHOLE_SECONDS)
        for done, paper in enumerate(papers):
            self._report("Downloading", done, len(papers))
            try:
                paper = self._with_body(paper)
            except Withdrawn as error:
                self._fail(_name(paper), error)
                continue
            except Missing as error:
                self._warn(_name(paper), f"no full text: {error}; if you have the PDF, add it with `paperatlas build`")
            except Unavailable as error:
                self._fail(_name(paper), f"no full text: {error}")
            yield paper

    def _with_body(self, paper: Paper) -> Paper:
        """From where the paper says that it is; failing that, from its preprint."""
        if not (places := places_of(paper)):
            return self._with_body_of_preprint(paper)
        try:
            return first_readable(self._web, places, partial(self._attach, paper))
        except Unavailable as error:
            if not paper.arxiv and not isinstance(error, Withdrawn):
                with suppress(Unavailable):
                    return self._with_body_of_preprint(paper)
            raise

    def _with_body_of_preprint(self, paper: Paper) -> Paper:
        preprint = self._preprint(paper)
        whole = first_readable(self._web, places_of(preprint), partial(self._attach, paper))
        self._warn(_name(paper), f"its text is that of the preprint arXiv:{preprint.arxiv}")
        return replace(whole, arxiv=preprint.arxiv)

    def _attach(self, paper: Paper, data: bytes) -> Paper:
        """The record and the file as one paper, just as a library's entry and its PDF are."""
        whole, *problems = self._workers.parse(Job("download", None, ReadOptions(), data, record=paper))
        causes = [problem.cause for problem in problems if isinstance(problem, Problem)]
        if not (isinstance(whole, Paper) and whole.body and whole.body.passages):
            raise Unavailable(f"the download cannot be read: {causes[0] if causes else 'it holds no paper'}")
        for cause in causes:
            self._warn(_name(paper), cause)
        return whole

    def _preprint(self, paper: Paper) -> Paper:
        """The one paper on arXiv that the atlas would take for this one."""
        entries = [entry for entry in arxiv.titled(self._web, plain_title(paper.title)) if not entry.withdrawn]
        profile = Profile(paper)
        found = (other for entry in entries for other in self._papers_in(entry))
        same = [other for other in found if Pair(profile, Profile(other)).is_one_paper()]
        if len(same) != 1:
            raise Missing("arXiv has no paper of this title and these authors")
        return same[0]

    def _papers_in(self, entry: Entry) -> Iterator[Paper]:
        job = Job(entry.service.name, None, ReadOptions(encoding="utf-8"), entry.data)
        for item in parse(job, attempt):
            if isinstance(item, Paper):
                yield replace(item, id=item.arxiv if entry.service is ARXIV else entry.id)
            elif item.skipped:
                self._fail(entry.id, f"its record at {entry.service.name} {item.cause}")

    def _announce(self, count: int, how: str, seconds_each: float) -> None:
        if self._announces and count > 1:
            minutes = round(count * seconds_each / 60)
            duration = f"about {counted(minutes, 'minute')}" if minutes else "under a minute"
            print(f"Getting {counted(count, 'paper')} {how} will take {duration}.", file=sys.stderr)

    def _fail(self, name: str, cause: object) -> None:
        self.problems.append(Problem(name, "", str(cause), skipped=True))

    def _warn(self, name: str, cause: str) -> None:
        self.problems.append(Problem(name, "", cause, skipped=False))


def _name(paper: Paper) -> str:
    return f"{paper.id} {paper.title[:80]!r}".strip()
