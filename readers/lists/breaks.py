"""Which line breaks in a text file mean something, and which only wrap a long line."""

import re
from itertools import pairwise

from paperatlas.readers.lists.markers import BULLET, HEADING, LABEL, RULE, Item, are_names, ends_sentence, list_item

_DANGLING = re.compile(r"(?:[,:;-]| (?:a|an|the|of|for|in|on|to|and|with|via|by|from))$")
_OPENING = re.compile(r"(?:We|This|The|In|A|An|Recent|Recently,|While|Although|Despite|Existing|As) [a-z]")
WIDEST_WRAP = 200


def starts_anew(previous: str, line: str, last: Item | None) -> bool:
    if RULE.fullmatch(line) or HEADING.match(line):
        return True
    item = list_item(line)
    if last and item and item.style == last.style and (item.number in (0, last.number + 1) or ends_sentence(previous)):
        return True
    bare = line[bullet.end() :] if (bullet := BULLET.match(line)) else line
    label = LABEL.match(bare)
    return bool(label and (not bare[0].islower() or (label[0].endswith(":") and ":" in previous[:20])))


def ends_paragraph(lines: list[str], end: int) -> bool:
    """Whether the line before `end` is a whole paragraph of text that is not wrapped."""
    previous, line = lines[end - 1], lines[end]
    if BULLET.match(line):
        return False
    return len(previous) > 2 * WIDEST_WRAP or (len(previous) > WIDEST_WRAP and ends_sentence(previous))


def lists_titles(lines: list[str]) -> bool:
    """Whether each of these lines is a title: hardly any is a label, a by-line or a piece of a sentence."""
    if len(lines) < 4 or any(len(line) > 300 for line in lines) or any(map(LABEL.match, lines)):
        return False
    odd = sum(line[0].islower() or line.count(" ") < 1 or ends_sentence(line) or are_names(line) for line in lines)
    return odd * 6 < len(lines)


def may_end_title(previous: str, line: str) -> bool:
    """Whether a sentence could start on `line`, with no sentence left open or closed on the one before."""
    return not (line[0].islower() or _DANGLING.search(previous[-12:]) or ends_sentence(previous))


def broken_on_purpose(previous: str, following: list[str], kind: str) -> bool:
    """Whether the line before these ends a title or a label's value, and is not merely wrapped."""
    line = following[0]
    if kind not in ("prose", "title", "authors", "other"):
        return not previous.endswith(":")
    if line.startswith("http") and " " not in line and len(following) == 1:
        return not previous.endswith((" at", ":"))
    if are_names(line) and not are_names(previous) and len(previous) > 10:
        return True
    if not may_end_title(previous if kind == "prose" else previous.rstrip("."), line):
        return False
    if previous.endswith("**") and previous.count("**") == 2 and "**" in previous[:10]:
        return True
    if len(line) > WIDEST_WRAP or _OPENING.match(line):
        return True
    if not any(map(ends_sentence, following)) and not any(". " in each for each in following):
        return len(following) > 2 or len(previous) < 50  # a list of titles, or else one that is wrapped
    if len(following) > 1 and LABEL.match(following[1]) and kind == "title":
        return False
    width = max(map(len, following))
    # Text that was wrapped by counting characters fills every line. Text that was copied from a page is ragged.
    filled = len(following) > 3 and all(_reach(*pair) > width for pair in pairwise(following[:4]))
    if _reach(previous, line) <= (width if filled else 0.85 * width) or (filled and len(previous) > width + 5):
        return True
    return _title_case(previous) and not _title_case(line) and line.count(" ") > 4


def _reach(line: str, following: str) -> int:
    """How long a line would be with the next word on it."""
    return len(line) + 1 + len(following.partition(" ")[0])


def _title_case(line: str) -> bool:
    words = [word for word in line.split() if len(word) > 4 and word not in ("through", "without", "under", "using")]
    return bool(words) and not any(map(str.islower, words))
