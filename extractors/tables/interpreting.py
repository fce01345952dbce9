"""Read all the tables of one paper, each with the help of the others."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from rapidfuzz.distance import Prefix

from paperatlas.document import Table
from paperatlas.extractors.network import Network
from paperatlas.extractors.tables.agreeing import agreed
from paperatlas.extractors.tables.candidates import Candidates
from paperatlas.extractors.tables.claims import Claim, claims_of
from paperatlas.extractors.tables.directions import with_directions
from paperatlas.extractors.tables.gaps import likeliest, with_gaps_filled
from paperatlas.extractors.tables.inputs import lay_out
from paperatlas.extractors.tables.lexicon import load_lexicon
from paperatlas.extractors.tables.signs import Signs, signs_of
from paperatlas.extractors.tables.tagger import MODEL, Tagger, is_readable
from paperatlas.extractors.tables.terms import Tagging, Term, tagging_of
from paperatlas.extractors.tables.trust import trust_in
from paperatlas.extractors.tables.usage import Usage, usage_of
from paperatlas.extractors.threads import in_threads
from paperatlas.names import name_key
from paperatlas.records import Extraction, Paper


class Interpreter:
    """Gives the claims of a paper's tables."""

    def __init__(self, encoder: Network, threads: int = 1, folder: Path = MODEL) -> None:
        self._encoder, self._threads, self._folder = encoder, threads, folder
        self._tagger = Tagger(encoder, folder)

    def taggings(self, paper: Paper, usage: Usage) -> list[Tagging]:
        tables = paper.body.tables if paper.body else ()
        layouts = {index: lay_out(table) for index, table in enumerate(tables) if is_readable(table)}
        alone = in_threads(lambda layout: self._tagger.chances(layout, usage), layouts.values(), self._threads)
        chances = dict(zip(layouts, agreed(list(zip(layouts.values(), alone, strict=True))), strict=True))
        taggings = [
            tagging_of(layouts[index], chances[index]) if index in layouts else Tagging(table, [], {})
            for index, table in enumerate(tables)
        ]
        return _with_one_owner([_by_own_caption(tagging, tables) for tagging in taggings])

    def claims(self, paper: Paper, found: Extraction) -> list[list[Claim]]:
        """For each table. `found` is what the running text gave."""
        tables = []
        for pairs in self.claims_with_signs(paper, found):
            trusts = trust_in([signs for _, signs in pairs], self._folder)
            tables.append([replace(claim, trust=trust) for (claim, _), trust in zip(pairs, trusts, strict=True)])
        return tables

    def claims_with_signs(self, paper: Paper, found: Extraction) -> Iterator[list[tuple[Claim, Signs]]]:
        """For each table, its claims before their trust is known."""
        usage, lexicon = usage_of(paper, found), load_lexicon(self._folder)
        taggings = self.taggings(paper, usage)
        stated = [with_directions(claims_of(tagging)) for tagging in taggings]
        candidates = Candidates(paper, found, taggings, stated, lexicon, self._encoder)

        def completed(index: int) -> list[Claim]:
            return with_gaps_filled(stated[index], lambda kind: likeliest(kind, index, candidates, self._folder))

        claims = list(in_threads(completed, range(len(taggings)), self._threads))
        return signs_of(taggings, claims, usage, lexicon)


def _by_own_caption(tagging: Tagging, tables: tuple[Table, ...]) -> Tagging:
    """Of grids under one caption, each may have a caption of its own at the end, and what that names holds."""
    captions = {table.caption for table in tables if table.label == tagging.table.label}
    shared = min(Prefix.similarity(tagging.table.caption, other) for other in captions)
    named = {term.kind for term in tagging.terms if term.cell is None and term.end > shared}
    kept = [term for term in tagging.terms if term.cell or term.end > shared or term.kind not in named]
    return tagging._replace(terms=kept)


def _with_one_owner(taggings: list[Tagging]) -> list[Tagging]:
    """A method is the paper's own in all its tables, or in none."""
    votes: dict[str, list[float]] = defaultdict(list)
    for tagging in taggings:
        for term in tagging.terms:
            if term.kind == "method" and tagging.results:
                votes[name_key(term.text)].append(term.own)

    def voted(term: Term) -> Term:
        return term._replace(own=fmean(votes.get(name_key(term.text), [term.own])))

    return [tagging._replace(terms=list(map(voted, tagging.terms))) for tagging in taggings]
