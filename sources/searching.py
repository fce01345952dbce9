"""What a user seeks, in the query language of the arXiv API."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime

from paperatlas.errors import AtlasError

_FIELD = r"(?:ti|au|abs|co|jr|cat|rn|id|all|submittedDate):"
_TOKEN = re.compile(rf'{_FIELD}\[[^\]]*\]|(?:{_FIELD})?"[^"]+"|[()]|[^\s()"]+')
_OPERATORS = ("AND", "OR", "ANDNOT")
_CATEGORY = re.compile(r"[a-z-]+(?:\.[A-Za-z-]+)?")


def arxiv_query(text: str, categories: Sequence[str], since: str | None) -> str:
    """All the words and "phrases" must occur, unless the text has arXiv's own operators.

    >>> arxiv_query('"graph network" au:doe OR pruning', ["cs.lg", "stat"], None)
    '(all:"graph network" AND au:doe OR all:pruning) AND (cat:cs.LG OR cat:stat*)'
    """
    parts = [_words(text), " OR ".join(map(_category, re.findall(r"[^\s,]+", " ".join(categories))))]
    if not any(parts):
        raise AtlasError("name words to --search for, or a --category")
    if since:
        parts.append(f"submittedDate:[{_first_day(since):%Y%m%d}0000 TO {date.today().year + 1}12312359]")
    parts = [part for part in parts if part]
    return " AND ".join(f"({part})" if " OR " in part and len(parts) > 1 else part for part in parts)


def _words(text: str) -> str:
    tokens: list[str] = []
    for token in _TOKEN.findall(re.sub("[“”]", '"', text)):
        if not token.isprintable() or not re.search(r"[\w()]", token):
            continue
        if tokens and tokens[-1] not in (*_OPERATORS, "(") and token not in (*_OPERATORS, ")"):
            tokens.append("AND")
        tokens.append(_term(token))
    return " ".join(tokens)


def _term(token: str) -> str:
    if token in (*_OPERATORS, "(", ")") or re.match(_FIELD, token):
        return token
    words = token.strip('",;:?!')
    return f"all:{words}" if words.isalnum() else f'all:"{words}"'


def _category(typed: str) -> str:
    if not _CATEGORY.fullmatch(typed.lower()):
        raise AtlasError(f"{typed!r} is no arXiv category; write it like cs.CL or stat.ML")
    archive, _, subject = typed.lower().partition(".")
    if not subject:
        return f"cat:{archive}*"
    return f"cat:{archive}.{subject.upper() if len(subject) == 2 else subject}"


def _first_day(typed: str) -> date:
    for form in ("%Y-%m-%d", "%Y-%m", "%Y"):
        with suppress(ValueError):
            return datetime.strptime(typed.strip(), form).date()
    raise AtlasError(f"{typed!r} is no date; write it like 2025-03-31, 2025-03 or 2025")
