"""What grammar tells of a sentence: whether the authors speak of themselves, and whether they deny a win."""

import re

_FIRST_PERSON = re.compile(
    r"\b(?:[Ww]e|[Oo]ur|[Tt]h(?:is|e present) (?:\w+ )?(?:paper|work|study|article|report|survey|thesis|note|research)"
    r"|(?:is|are) (?:proposed|presented|introduced)|[Tt]he proposed)\b"
)
_COMPARISON = re.compile(
    r"(?P<denied>(?:\bnot(?! only| just)|n['’]t|\b(?:cannot|never|nor|neither|without|no|fail(?:s|ed)? to|unable to))"
    r" (?:\w+ ){0,2}?)?\b(?:outperform|surpass|beat|exceed|improv|better|superior)\w*(?P<passive>(?<=ed|en) by(?! \d))?"
)


def speaks_of_own_work(sentence: str) -> bool:
    return bool(_FIRST_PERSON.search(sentence))


def denies_win(before: str) -> bool:
    """Whether the last comparison in the words before a rival's name is negated or turned round.

    >>> denies_win("It does not outperform"), denies_win("It is beaten by"), denies_win("It not only beats")
    (True, True, False)
    """
    comparisons = list(_COMPARISON.finditer(before))
    return bool(comparisons) and bool(comparisons[-1]["denied"]) != bool(comparisons[-1]["passive"])
