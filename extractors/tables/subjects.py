"""Whose result a claim is: the paper's main contribution, another named method, or something merely described."""

import re
from collections import Counter
from typing import NamedTuple

from paperatlas.extractors.segmenting import WORD
from paperatlas.extractors.tables.claims import OWN, Claim
from paperatlas.extractors.tables.inputs import has_words
from paperatlas.extractors.tables.terms import Term
from paperatlas.records import Extraction, Setting

#: The words by which authors speak of their work without naming it.
_SELF = re.compile(r"\b(?:ours?|(?:the )?proposed|this)\b(?: (?:model|method|approach|system|work|paper)s?\b)?", re.I)
_ONLY_A_CITATION = re.compile(r"\bet al\b|\b(?:19|20)\d\d[a-z]?[)\]]|^\[|^[A-Z][a-z]+ (?:and|&) [A-Z][a-z]+$")
_PUNCTUATION = " -–_,:()[]"


class Subject(NamedTuple):
    """At most one of `entity`, `name` and `description` is set. `settings` are what else the method's term says."""

    own: bool
    entity: int | None = None
    name: Term | None = None
    description: str | None = None
    settings: tuple[Setting, ...] = ()


def subject_of(claim: Claim, found: Extraction, printed: Counter[str]) -> Subject:
    """`printed` counts the words of the running text."""
    mains = [index for index, entity in enumerate(found.entities) if entity.main and entity.type == "Method"]
    method = claim.method
    if method is None:
        # A header that was not understood is most often a rival. With none, the table is on the paper's own method.
        if any(cell.row == claim.cell.row and has_words(cell) for cell in claim.unread):
            return Subject(own=False, description=claim.row_header)
        if mains:
            return Subject(own=True, entity=mains[0])
        is_a_form = any(setting.kind in ("variant", "model") for setting in claim.settings)
        return Subject(own=True, description=claim.row_header if is_a_form and claim.row_header else None)
    if method.own <= OWN:
        if _is_name(method, printed):
            return Subject(own=False, name=method)
        return Subject(own=False, description=method.text)
    for index in mains:
        for form in sorted(found.entities[index].forms, key=len, reverse=True):
            if match := re.search(rf"(?<![^\W_]){re.escape(form)}(?![^\W_]|\+)", method.text, re.I):
                return Subject(own=True, entity=index, settings=_rest(method.text, match))
    if match := _SELF.search(method.text):
        if mains:
            return Subject(own=True, entity=mains[0], settings=_rest(method.text, match))
        return Subject(own=True, description=method.text)
    if _is_name(method, printed):
        return Subject(own=True, name=method)
    if mains:
        return Subject(own=True, entity=mains[0], settings=(Setting("variant", method.text),))
    return Subject(own=True, description=method.text)


def _rest(text: str, name: re.Match[str]) -> tuple[Setting, ...]:
    """What follows the name is a size ("FooNet-L"). Anything more keeps its whole wording ("ResNet + FooLoss")."""
    before, after = text[: name.start()].strip(_PUNCTUATION), text[name.end() :].strip(_PUNCTUATION)
    if before or "+" in after:
        return (Setting("model", text),)
    return (Setting("model", after),) if after else ()


def _is_name(method: Term, printed: Counter[str]) -> bool:
    """Whether other papers would mean the same by it. "Baseline" is not: the paper mostly writes it in lower case."""
    if _ONLY_A_CITATION.search(method.text):
        return False
    if method.cell and method.cell.citations:
        return True
    words = [word for word in WORD.findall(method.text) if len(word) > 1 and any(map(str.isalpha, word))]
    return any(not word.islower() and (not word.istitle() or printed[word] >= printed[word.lower()]) for word in words)
