"""Whether one thing is a kind of another: where a name holds another name, and what the model is told."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from paperatlas.graph.linking.naming import KIND, PLAIN, STYLED, kindred, letters, style_of
from paperatlas.graph.linking.prior import prior
from paperatlas.graph.linking.scoring import Features
from paperatlas.graph.linking.spelling import dominant_meaning, stem_of, usual_name
from paperatlas.names import name_key, name_words, stands_for

#: The words of a name, also those run together: Dance|GRPO, Ada|Lo|RA, GPT|4|o, VES|Flow|+.
_PIECE = re.compile(r"[A-Z]+s\b|[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*|\d+(?:\.\d+)*|\++")
_CAPITALS = re.compile(r"[A-Z]{3,}")
#: A name such as RoPE or DiT, which `_PIECE` cuts up.
_MIXED_CASE = re.compile(r"(?=([A-Z][a-z]{1,2}[A-Z]+)(?![a-z]))")
#: After one of these words, the rest of a term only qualifies its beginning.
_QUALIFIER = re.compile(r" (?:with|from|for|via|under|in|on) ")
#: What follows a preposition or a negation is not what the term is a kind of.
_NOT_THE_HEAD = re.compile(r" (?:with|without|from|for|via|under|in|on|of|and|or) |\b(?:[Nn]on|[Aa]nti)[- ]$")
_LETTERS = re.compile(r"[^\W\d_]{2}")
_FEW_LETTERS = 3
_MOST_PIECES = 12


class Kin(NamedTuple):
    """What a tie needs to know of a thing. It does not change with every further paper."""

    tag: str
    label: str
    name: str
    #: Its name written out.
    meaning: str
    coined: bool
    #: Whether more than one paper names it.
    shared: bool


class Stem(NamedTuple):
    """A name within a name, with what stands before and after it."""

    before: str
    text: str
    after: str


@dataclass
class Grounds:
    """All that suggests that a thing is a kind of another."""

    #: The confidence of each paper that says so.
    stated: dict[str, float] = field(default_factory=dict)
    stem: Stem | None = None
    #: The papers that name both, where the name shows it; and whether one says that it extends the other.
    beside: list[str] = field(default_factory=list)
    extends: bool = False
    known_to_the_field: bool = False


@lru_cache(maxsize=1 << 16)
def stems_of(name: str) -> list[Stem]:
    """The stretches of a name that could be its family's name.

    >>> [stem.text for stem in stems_of("visual question answering")], [stem.text for stem in stems_of("Tree-GRPO")]
    (['question answering', 'answering'], ['Tree', 'GRPO', 'RPO'])
    """
    pieces = [piece.span() for piece in _PIECE.finditer(name)][:_MOST_PIECES]
    qualifier = _QUALIFIER.search(name)
    spans = [(0, qualifier.start())] if qualifier else []
    if style_of(name) == STYLED:
        spans += [(0, end) for _, end in pieces[:-1]]
        spans += [(start, end) for start, end in pieces[1:-1] if name[start:end].isupper()]
        spans += [match.span(1) for match in _MIXED_CASE.finditer(name)]
        spans += _acronyms_within(name)
    spans += [(start, len(name)) for start, _ in pieces[1:] if not _NOT_THE_HEAD.search(name[:start])]
    if style_of(name) != STYLED:
        spans += (span for span in _acronyms_within(name) if span[1] == len(name))
    stems = (Stem(name[:start], name[start:end], name[end:]) for start, end in dict.fromkeys(spans))
    return [stem for stem in stems if _LETTERS.search(stem.text) and stem.text != name]


def _acronyms_within(name: str) -> Iterator[tuple[int, int]]:
    """Each run of capitals, and each of its ends that the field has as an acronym: PQ|GAN, SGD|m."""
    for run in _CAPITALS.finditer(name):
        for start in range(run.start(), run.end() - _FEW_LETTERS + 1):
            if start - run.start() <= 1 or prior().known(name[start : run.end()]).meanings:
                yield start, run.end()


def features(variant: Kin, family: Kin, grounds: Grounds) -> Features:
    theirs = prior().known(family.meaning)
    kinds = f"{KIND[variant.label]} of {KIND[family.label]}"
    found: Features = {
        "any": 1,
        kinds: 1,
        "family's kinds": math.log1p(theirs.kinds) / 2,
        "family's parents": math.log1p(theirs.parents) / 2,
        "family's fame": math.log1p(theirs.papers) / 4,
        "family is coined": family.coined,
        "family is shared": family.shared,
        "variant is coined": variant.coined,
    }
    if grounds.stated:
        found |= _statement_features(variant, family, grounds) | {f"stated, {kinds}": 1}
    if grounds.stem:
        found |= dict.fromkeys(_name_flags(variant, family, grounds, grounds.stem), 1)
    return found


def _statement_features(variant: Kin, family: Kin, grounds: Grounds) -> Features:
    ours, theirs = name_words(variant.meaning), name_words(family.meaning)
    # What holds of a well-known thing, many papers say; what only one says of it is often a loose phrase.
    fame = math.log1p(prior().known(variant.meaning).papers) / 4
    return {
        "stated": 1,
        "stated once, variant's fame": fame if len(grounds.stated) == 1 else 0,
        "stated, variant's fame": fame,
        "stated, the field has other families": bool(prior().known(variant.meaning).broader),
        "stated, confidence": 2 * max(grounds.stated.values()),
        "stated again": len(grounds.stated) > 1,
        "stated, of a proper name": style_of(family.meaning) != PLAIN,
        "stated, by a proper name": style_of(variant.name) != PLAIN,
        "stated, of a coinage": variant.coined,
        "stated, one last word": ours[-1:] == theirs[-1:],
        "stated, family has more words": set(ours) < set(theirs),
        **{f"stated, of a {word}": 1 for word in theirs[-1:]},
    }


def _name_flags(variant: Kin, family: Kin, grounds: Grounds, stem: Stem) -> Iterator[str]:
    place = "inside" if stem.before and stem.after else "end" if stem.before else "start"
    base = "a name" if style_of(stem.text) == STYLED else "a term" if len(name_words(stem.text)) > 1 else "a word"
    whole = "a name" if style_of("".join(stem)) == STYLED else "a term"
    yield from ("named", f"named at the {place}", f"{base} at the {place} of {whole}")
    yield f"{base} at the {place}, {KIND[variant.label]}"
    if KIND[variant.label] == KIND[family.label]:
        yield "named, one kind"
    else:
        yield f"named, two {'kindred ' * kindred(variant.label, family.label)}kinds, {whole}"
        if any(KIND[type] == KIND[variant.label] for type in prior().known(family.meaning).types):
            yield "named, two kinds, the field has it as the variant's"
    if style_of(stem.text) == STYLED:
        yield f"{base}, fame {round(math.log10(1 + prior().known(stem.text).papers))}"
    if stem.before[-1:].isalnum() or stem.after[:1].isalnum():
        yield f"run together with {base}"
        if stem.before[-1:].islower() and stem.text[:2].isupper():
            yield f"an acronym after a word, at the {place}"
        elif stem.before[-1:].isupper() and stem.text[:2].isupper():
            yield "within an acronym"
            if stem.before[-2:-1].isupper():
                yield "within an acronym, after several letters"
    if len(name_key(stem.text)) <= _FEW_LETTERS:
        yield f"{len(name_key(stem.text))} letters"
    yield from _spelling_flags(variant, family, stem)
    yield from (f"after {_word_or_number(word)}" for word in name_words(stem.before)[-1:])
    yield from (f"before {_word_or_number(word)}" for word in name_words(stem.after)[:1])
    if grounds.beside:
        yield "named, in one paper"
    if grounds.extends:
        yield "named, and extends it"


def _spelling_flags(variant: Kin, family: Kin, stem: Stem) -> Iterator[str]:
    """Whether the stem is the family's name, and not merely its letters."""
    if letters(stem.text) in (letters(family.name), letters(family.meaning)):
        yield "the family's very name"
    elif name_key(stem.text) == name_key(family.name):
        yield "other letter case" if STYLED in (style_of(stem.text), style_of(family.name)) else "but for capitals"
    elif stands_for(stem.text, family.meaning):
        usual = name_key(usual_name(dominant_meaning(stem.text))) == name_key(family.meaning)
        yield "the field's acronym for it" if usual else "another acronym for it"
    elif len(name_words(stem.text)) < len(name_words(family.name)):
        yield "a part of the family's name"
    if " " in variant.meaning and " " not in variant.name:
        words = f" {' '.join(name_words(variant.meaning))} "
        shown = name_key(family.meaning) in name_key(variant.meaning) and " " in family.meaning
        shown |= f" {' '.join(name_words(stem.text))} " in words
        ours, theirs = (set(map(stem_of, name_words(kin.meaning))) for kin in (variant, family))
        nearly = len(theirs) > 1 and len(theirs - ours) <= (len(theirs) - 1) // 2
        yield f"its long form {'holds it' if shown else 'has most of its words' if nearly else 'lacks it'}"
    if family.coined:
        yield "named after a coinage"


def _word_or_number(word: str) -> str:
    return "a number" if word[0].isdigit() else word
