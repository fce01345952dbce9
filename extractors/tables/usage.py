"""How a paper uses its words, which tells its own methods from rivals, and names from descriptions."""

import re
from collections import Counter
from dataclasses import dataclass, field

from paperatlas.extractors.tables.cues import Cues
from paperatlas.extractors.tables.lexicon import KIND_OF_TYPE, LEXICON_KINDS, key_of
from paperatlas.records import Extraction, Paper

_WORD = re.compile(r"[^\W_]+")
#: The few words that follow "our" or "we propose".
_CLAIMED = re.compile(
    r"\b(?:[Oo]ur|[Ww]e (?:propose|introduce|present|call)|proposed|named|called|dubbed)\b[^.;]{0,30}"
)
#: How far before a citation a word counts as cited, in characters.
_CITED_REACH = 16


@dataclass(slots=True)
class Usage:
    """Counts of the body's words as printed, and sets of words in lower case."""

    count: Counter[str] = field(default_factory=Counter)
    claimed: Counter[str] = field(default_factory=Counter)
    cited: Counter[str] = field(default_factory=Counter)
    title: frozenset[str] = frozenset()
    abstract: frozenset[str] = frozenset()
    main: frozenset[str] = frozenset()
    #: The entities of its running text.
    names: dict[str, list[int]] = field(default_factory=dict)
    cues: Cues = field(default_factory=Cues)


def lower_words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower()))


def usage_of(paper: Paper, extraction: Extraction) -> Usage:
    main = " ".join(form for entity in extraction.entities if entity.main for form in entity.forms)
    usage = Usage(title=lower_words(paper.title), abstract=lower_words(paper.abstract), main=lower_words(main))
    usage.cues.add(_WORD.findall(paper.abstract))
    for entity in extraction.entities:
        if entity.type in KIND_OF_TYPE:
            counts = [len(entity.mentions) if kind == KIND_OF_TYPE[entity.type] else 0 for kind in LEXICON_KINDS]
            usage.names.update(dict.fromkeys(map(key_of, entity.forms), counts))
    for passage in paper.body.passages if paper.body else ():
        words = _WORD.findall(passage.text)
        usage.count.update(words)
        usage.cues.add(words)
        usage.claimed.update(_WORD.findall(" ".join(_CLAIMED.findall(passage.text))))
        for start in {citation.start for citation in passage.citations}:
            usage.cited.update(_WORD.findall(passage.text, max(0, start - _CITED_REACH), start))
    return usage
