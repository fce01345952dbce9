"""Read all the tables of one paper, each with the help of the others."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from paperatlas.extractors.network import Network
from paperatlas.extractors.tables.candidates import Candidates
from paperatlas.extractors.tables.claims import Claim, claims_of
from paperatlas.extractors.tables.gaps import filler
from paperatlas.extractors.tables.lexicon import load_lexicon
from paperatlas.extractors.tables.tagger import MODEL, Tagger
from paperatlas.extractors.tables.terms import Tagging, Term
from paperatlas.extractors.tables.usage import usage_of
from paperatlas.extractors.threads import in_threads
from paperatlas.names import name_key
from paperatlas.records import Extraction, Paper


class Interpreter:
    """Gives the claims of a paper's tables."""

    def __init__(self, encoder: Network, threads: int = 1, folder: Path = MODEL) -> None:
        self._encoder, self._threads, self._folder = encoder, threads, folder
        self._tagger = Tagger(encoder, folder)

    def taggings(self, paper: Paper, found: Extraction) -> list[Tagging]:
        usage = usage_of(paper, found)
        tables = paper.body.tables if paper.body else ()
        return _agreed(list(in_threads(lambda table: self._tagger.tag(table, usage), tables, self._threads)))

    def claims(self, paper: Paper, found: Extraction) -> list[list[Claim]]:
        """For each table. `found` is what the running text gave."""
        taggings = self.taggings(paper, found)
        candidates = Candidates(paper, found, taggings, load_lexicon(self._folder), self._encoder)

        def completed(index: int) -> list[Claim]:
            claims = claims_of(taggings[index])
            if claims and not any(claim.on and claim.on.kind == "data" for claim in claims):
                data = filler("data", index, candidates, self._folder)
                # Columns that are tasks are not all on one benchmark.
                if data and len({claim.on for claim in claims}) == 1:
                    claims = [replace(claim, on=data) for claim in claims]
            if claims and not any(claim.metric for claim in claims):
                metric = filler("metric", index, candidates, self._folder)
                claims = [replace(claim, metric=metric) for claim in claims]
            return claims

        return list(in_threads(completed, range(len(taggings)), self._threads))


def _agreed(taggings: list[Tagging]) -> list[Tagging]:
    """A method is the paper's own in all its tables, or in none."""
    votes: dict[str, list[float]] = defaultdict(list)
    for tagging in taggings:
        for term in tagging.terms:
            if term.kind == "method" and tagging.results:
                votes[name_key(term.text)].append(term.own)

    def agreed(term: Term) -> Term:
        return term._replace(own=fmean(votes.get(name_key(term.text), [term.own])))

    return [tagging._replace(terms=list(map(agreed, tagging.terms))) for tagging in taggings]
