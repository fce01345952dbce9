"""Spell out what a narrow column has cut short: "R-1", "Amz. F."."""

import re
from collections.abc import Callable

from paperatlas.names import name_key

_PIECE = re.compile(r"[^\W\d_]+|\d+|[@+]")
#: Without a full stop, only a word this short is taken for a shortened one.
_SHORT = 2
_BETWEEN = r"(?:[-_ ]?| \w+ )"


def spelled_out(short: str, text: str, is_name: Callable[[str], bool]) -> str | None:
    """The one name in `text` that `short` shortens word by word, if there is just one.

    >>> spelled_out("Amz. F.", "We use Amazon Review Full and Yelp.", str.istitle)
    'Amazon Review Full'
    """
    pieces = _PIECE.findall(short)
    is_acronym = len(pieces) == 1 and len(short) > 1 and "." not in short
    if is_acronym or not ("." in short or any(piece.isalpha() and len(piece) <= _SHORT for piece in pieces)):
        return None
    longer = (r"[a-z]*?".join(piece) + "[a-z]*" if piece.isalpha() else re.escape(piece) for piece in pieces)
    found = dict.fromkeys(re.findall(rf"(?<![\w-]){_BETWEEN.join(longer)}(?![\w@-])", text, re.IGNORECASE))
    names = {name_key(name): name for name in reversed(found) if name_key(name) != name_key(short) and is_name(name)}
    return next(iter(names.values())) if len(names) == 1 else None
