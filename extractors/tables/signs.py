"""The signs by which a claim that was read rightly is told from one that was not. `trust.py` weighs them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from statistics import fmean, median

import numpy as np

from paperatlas.document import Cell
from paperatlas.extractors.tables.claims import Claim
from paperatlas.extractors.tables.headers import Grid, Headers
from paperatlas.extractors.tables.lexicon import LEXICON_KINDS, Lexicon, key_of
from paperatlas.extractors.tables.terms import KINDS, Tagging, Term, is_same_name
from paperatlas.extractors.tables.usage import Usage, lower_words
from paperatlas.records import SETTING_KINDS

Signs = dict[str, float]

#: A claim's names, and the kind of term that each should be.
KIND_OF_SLOT = {"method": "method", "on": "data", "metric": "metric"}
_OWN_HEADERS = ("from its row", "from its column")
_NEARLY_CERTAIN = 0.995
#: A figure with so many digits is hardly printed twice by chance.
_TELLING_DIGITS = 3


def signs_of(
    taggings: list[Tagging], claims: list[list[Claim]], usage: Usage, lexicon: Lexicon
) -> Iterator[list[tuple[Claim, Signs]]]:
    """For each table of a paper, its claims with their signs."""
    of_paper = _PaperSigns(claims, usage, lexicon)
    for index, (tagging, own) in enumerate(zip(taggings, claims, strict=True)):
        yield list(zip(own, map(_TableSigns(index, tagging, own, of_paper).of, own), strict=True)) if own else []


class _PaperSigns:
    """What a paper's text and all its tables say of a name or a figure."""

    def __init__(self, claims: list[list[Claim]], usage: Usage, lexicon: Lexicon) -> None:
        self._usage, self._lexicon = usage, lexicon
        self._tables_with: dict[tuple[str, str], set[int]] = defaultdict(set)
        self._printed: dict[str, list[tuple[int, Claim]]] = defaultdict(list)
        for index, own in enumerate(claims):
            for claim in own:
                for slot, key in zip(KIND_OF_SLOT, _keys(claim), strict=True):
                    self._tables_with[slot, key].add(index)
                if sum(map(str.isdigit, claim.printed)) >= _TELLING_DIGITS:
                    self._printed[claim.printed].append((index, claim))

    def of_name(self, slot: str, name: str) -> Signs:
        kind, usage, words = LEXICON_KINDS.index(KIND_OF_SLOT[slot]), self._usage, lower_words(name)
        in_field, in_paper = (
            names.get(key_of(name), [0] * len(LEXICON_KINDS)) for names in (self._lexicon, usage.names)
        )
        printed = [word for word in name.replace("-", " ").split() if word.isalnum()] or [name]
        return {
            "known as such": math.log1p(in_field[kind]),
            "known as else": math.log1p(sum(in_field) - in_field[kind]),
            "share known as such": in_field[kind] / (1 + sum(in_field)),
            "such an entity": math.log1p(in_paper[kind]),
            "another entity": math.log1p(sum(in_paper) - in_paper[kind]),
            "in the text": math.log1p(min(usage.count[word] for word in printed)),
            "cited in the text": any(usage.cited[word] for word in printed),
            "in the abstract": words <= usage.abstract,
            "tables with it": math.log(len(self._tables_with[slot, key_of(name)])),
            "lower case": name.islower(),
            "plain word": name.isalpha() and name.istitle(),
            "letters": math.log1p(sum(map(str.isalpha, name))),
            "words": math.log1p(name.count(" ")),
        }

    def of_figure(self, claim: Claim, table: int) -> Signs:
        """Other tables that print the same figure bear its names out, or give it others."""
        others = [_keys(other) for index, other in self._printed.get(claim.printed, ()) if index != table]
        signs: Signs = {}
        for number, (slot, key) in enumerate(zip(KIND_OF_SLOT, _keys(claim), strict=True)):
            theirs = {keys[number] for keys in others} - {""}
            signs |= {f"{slot}: same elsewhere": key in theirs, f"{slot}: other elsewhere": bool(theirs - {key})}
        return signs


class _TableSigns:
    """The signs of the claims of one table, which must have some."""

    def __init__(self, index: int, tagging: Tagging, claims: list[Claim], paper: _PaperSigns) -> None:
        self._index, self._tagging, self._paper, self._grid = index, tagging, paper, Grid(tagging)
        self._twins = Counter((*_keys(claim), claim.settings) for claim in claims)
        alike = defaultdict(list)
        for claim in claims:
            alike[_keys(claim)[1:]].append(abs(claim.value.value))
        self._usual_size = {keys: median(values) for keys, values in alike.items()}
        self._headers = {term.cell for term in tagging.terms if term.cell}
        self._of_table = _of_table(tagging, claims)
        self._of_term = cache(self._term_signs)

    def of(self, claim: Claim) -> Signs:
        headers = self._grid.headers(claim.cell)
        signs = self._of_table | self._of_cell(claim) | self._of_headers(headers)
        places = {slot: _place(getattr(claim, slot), headers) for slot in KIND_OF_SLOT}
        for slot, place in places.items():
            signs |= self._of_term(slot, getattr(claim, slot), place)
            alike = {key_of(one.text) for group in headers.groups for one in group if one.kind == KIND_OF_SLOT[slot]}
            signs[f"{slot}: several over it"] = len(alike) > 1
        is_shared = claim.method and claim.on and places["method"] == places["on"]
        signs["method and benchmark from one side"] = bool(is_shared)
        return signs | self._paper.of_figure(claim, self._index)

    def _of_cell(self, claim: Claim) -> Signs:
        value, keys = claim.value.value, _keys(claim)
        settings = Counter(setting.kind for setting in claim.settings)
        return {
            "cell: sure": _log_odds(self._tagging.results[claim.cell]),
            "cell: with doubtful headers": _log_odds(claim.confidence),
            "cell: whole number": value.is_integer(),
            "cell: past 100": value > 100,
            "cell: signed": value < 0 or claim.printed.startswith("+"),
            "cell: has more": claim.printed != claim.cell.text,
            "cell: later figure": claim.value.slot > 0,
            "cell: unusual size": abs(math.log1p(abs(value)) - math.log1p(self._usual_size[keys[1:]])),
            "cell: twins": math.log(self._twins[*keys, claim.settings]),
            "cell: has a direction": claim.better is not None,
            **{f"cell: {kind} settings": math.log1p(settings[kind]) for kind in SETTING_KINDS},
        }

    def _of_headers(self, headers: Headers) -> Signs:
        """How well each side was understood, and what else its words could have been."""
        signs: Signs = {}
        sides: dict[str, list[Cell | None]] = {"row": [*headers.row], "column": [*headers.column]}
        for side, cells in sides.items():
            terms = [term for cell in cells for term in self._grid.terms_of(cell)]
            signs |= {
                f"{side}: headers": math.log1p(len(cells)),
                f"{side}: unread": math.log1p(sum(not self._grid.terms_of(cell) for cell in cells)),
                f"{side}: least sure": _log_odds(min((term.confidence for term in terms), default=0.5)),
                **{f"{side}: has {term.kind}": 1.0 for term in terms},
                **dict(self._overruled(side, cells)),
            }
        return signs | dict(self._overruled("caption", [None]))

    def _overruled(self, place: str, cells: Iterable[Cell | None]) -> Iterator[tuple[str, float]]:
        chances = [self._tagging.overruled[cell] for cell in cells if cell in self._tagging.overruled]
        for kind, chance in zip(KINDS, np.max(chances, axis=0).tolist(), strict=True) if chances else ():
            yield f"{place}: could be {kind or 'nothing'}", 2 * math.sqrt(chance)

    def _term_signs(self, slot: str, term: Term | None, place: str) -> Signs:
        signs = {place: 1.0}
        if term:
            others = [
                other
                for other in self._tagging.terms
                if other.kind == term.kind and not is_same_name(other.text, term.text)
            ]
            in_caption = {key_of(other.text) for other in others if other.cell is None}
            source = "from a header" if place in _OWN_HEADERS else "from elsewhere"
            of_name = self._paper.of_name(slot, term.text)
            signs |= of_name | {
                f"known as such, {source}": of_name["share known as such"],
                "sure": _log_odds(term.confidence),
                f"sure, {place}": term.confidence,
                "like its neighbours": self._share_alike(term),
                "of another kind": term.kind != KIND_OF_SLOT[slot],
                "own": term.own,
                "share of its cell": (term.end - term.start) / len(term.cell.text) if term.cell else 0,
                "cited": bool(term.cell and term.cell.citations),
                "in the caption": key_of(term.text) in key_of(self._tagging.table.caption),
                f"others in the caption, {source}": math.log1p(len(in_caption)),
                f"others in cells, {source}": math.log1p(len({key_of(other.text) for other in others if other.cell})),
                "others in its cell": bool(term.cell) and any(other.cell == term.cell for other in others),
            }
        return {f"{slot}: {name}": value for name, value in signs.items()}

    def _share_alike(self, term: Term) -> float:
        """Of the other headers in its row, or in its column if more there: the share that have a term of its kind."""
        if term.cell is None:
            return 0
        shares = []
        for line in ("row", "column"):
            cells = [cell for cell in self._headers if getattr(cell, line) == getattr(term.cell, line)]
            alike = sum(any(other.kind == term.kind for other in self._grid.terms_of(cell)) for cell in cells)
            shares.append((alike - 1) / len(cells))
        return max(shares)


def _of_table(tagging: Tagging, claims: list[Claim]) -> Signs:
    sureness = [term.confidence for term in tagging.terms] or [0.5]
    return {
        "any claim": 3.0,  # large, so that the penalty on its weight is slight
        "table: results": math.log(len(claims)) / 2,
        "table: sure of results": _log_odds(fmean(tagging.results.values())),
        "table: sure of terms": _log_odds(fmean(sureness)),
        "table: caption": math.log1p(len(tagging.table.caption)) / 4,
        **{f"table: with {slot}": fmean(bool(getattr(claim, slot)) for claim in claims) for slot in KIND_OF_SLOT},
    }


def _place(term: Term | None, headers: Headers) -> str:
    if term is None:
        return "missing"
    if term.cell is None:
        return "from the caption" if term.end else "from the text"
    if term.cell in headers.row:
        return "from its row"
    return "from its column" if term.cell in headers.column else "from another header"


def _keys(claim: Claim) -> tuple[str, ...]:
    return tuple(key_of(term.text) if term else "" for term in (claim.method, claim.on, claim.metric))


def _log_odds(chance: float) -> float:
    """Halved, to be of the size of the other signs."""
    chance = min(max(chance, 1 - _NEARLY_CERTAIN), _NEARLY_CERTAIN)
    return math.log(chance / (1 - chance)) / 2
