"""What grammar tells of a sentence: whose work it speaks of, and whether it denies a win."""

import re

_FIRST_PERSON = re.compile(
    r"\b(?:[Ww]e|[Oo]ur|[Tt]h(?:is|e present) (?:\w+ )?(?:paper|work|study|article|report|survey|thesis|note|research)"
    r"|(?:is|are) (?:proposed|presented|introduced)|[Tt]he proposed)\b"
)
#: A sentence that opens, after a conjunction at most, with earlier work or with its authors as the subject.
_OTHERS = re.compile(
    r"(?:(?:While|Although|Though|Whereas|However,|Yet,?|But|Most|Many|Much|Several|Some) )*"
    r"(?:(?i:prior|previous|earlier|past|existing|recent) (?:[\w-]+ ){0,2}?"
    r"(?:works?|stud(?:y|ies)|research|papers?|efforts|attempts|methods|approaches|techniques)\b"
    r"|[A-Z][\w-]+ et al\b)"
)
_COMPARISON = re.compile(
    r"(?P<denied>(?:\bnot(?! only| just)|n['’]t|\b(?:cannot|never|nor|neither|without|no|fail(?:s|ed)? to|unable to))"
    r" (?:\w+ ){0,2}?)?\b(?:outperform|surpass|beat|exceed|improv|better|superior"
    r"|(?P<loss>underperform|worse|inferior|behind|short of|trail))\w*(?P<passive>(?<=ed|en) by(?! \d))?"
)
_CONTRAST = re.compile(r"\b(?:but|while|whereas)\b")


def speaks_of_own_work(sentence: str) -> bool:
    return bool(_FIRST_PERSON.search(sentence))


def speaks_of_prior_work(before: str) -> bool:
    """Whether the words before a name or a figure make it part of what others did.

    >>> [speaks_of_prior_work(words) for words in ("While prior work uses", "While prior work uses it, we use")]
    [True, False]
    """
    return bool(_OTHERS.match(before)) and not speaks_of_own_work(before)


def denies_win(before: str) -> bool:
    """Whether the last comparison in the clause before a rival's name is a loss, is negated or is turned round.

    >>> [denies_win(words) for words in ("It does not beat", "It is beaten by", "It lags behind", "It not only beats")]
    [True, True, True, False]
    """
    comparisons = list(_COMPARISON.finditer(_CONTRAST.split(before)[-1]))
    if not comparisons:
        return False
    last = comparisons[-1]
    # "No worse than" claims no win either.
    return bool(last["loss"]) or bool(last["denied"]) != bool(last["passive"])
