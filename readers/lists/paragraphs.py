"""What a paragraph is to its neighbours: their title, more of the same abstract, or an abstract of its own."""

import re
from itertools import pairwise

from paperatlas.readers.lists.blocks import LONGEST_ABSTRACT, Block

_GOES_ON = re.compile(
    r"(?:However|Moreover|Furthermore|Finally|To this end|To address (?:this|these)|Our (?:code|results|experiments)"
    r"|(?:Extensive e|E)xperiments (?:on|show)|(?:The c|C)ode (?:is|and)|(?:Methods|Results|Conclusions?):)"
)
_OWN_WORK = re.compile(
    r"\b(?:we|our|th(?:is|e present) (?:paper|work|study|article|survey|report|thesis|note))\b", re.I
)
_LONG_WORD = re.compile(r"\w{7,}")


def with_full_stop_titles(found: list[Block]) -> list[Block]:
    """A single brief sentence before a much longer paragraph is a title."""
    for block, following in pairwise(found):
        brief = block.kind == "prose" and block.text.count(" ") < 20 and ". " not in block.text
        if brief and following.kind in ("prose", "abstract") and len(following.text) > max(400, 4 * len(block.text)):
            block.kind = "prose" if _GOES_ON.match(block.text) else "short"
    return found


def abstracts(paragraphs: list[Block]) -> list[list[Block]]:
    """Each paragraph is an abstract of its own, unless it plainly goes on from the one before."""
    groups: list[list[Block]] = []
    for paragraph in paragraphs:
        if groups and not paragraph.listed and _goes_on(groups[-1], paragraph.text):
            groups[-1].append(paragraph)
        else:
            groups.append([paragraph])
    return groups


def _goes_on(before: list[Block], text: str) -> bool:
    if _GOES_ON.match(text) or before[-1].text.endswith(":"):
        return True
    # A paragraph of background, and then one that says what the authors did about the same things.
    background = before[0].text
    if len(before) > 1 or _OWN_WORK.search(background) or not _OWN_WORK.search(text[:30]):
        return False
    shared = set(_LONG_WORD.findall(background.lower())).intersection(_LONG_WORD.findall(text.lower()))
    return len(shared) > 2 and background.count(" ") + text.count(" ") < LONGEST_ABSTRACT


def words_in(paragraphs: list[Block]) -> int:
    return sum(paragraph.text.count(" ") + 1 for paragraph in paragraphs)
