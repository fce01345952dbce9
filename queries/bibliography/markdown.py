"""A reading list in Markdown, with citation keys as Pandoc takes them."""

import re
from collections.abc import Sequence
from itertools import groupby
from urllib.parse import quote

from paperatlas.queries.bibliography.entries import Entry, name_parts
from paperatlas.text import printable

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$&@^]")
_PLAIN_KEY = re.compile(r"\w+(?:[:.+/-]\w+)*")
_OTHERS = "Other approaches"


def markdown(entries: Sequence[Entry]) -> str:
    """The rows of `papers` stand under their families. Any others make one list."""
    families = [list(own) for _, own in groupby(entries, lambda entry: entry.row.get("family"))]
    blocks = []
    for own in families:
        head = own[0].row
        if head.get("family") or len(families) > 1:
            blocks.append(f"## {markdown_text(head.get('family') or _OTHERS)}")
        for usual in ("benchmarks", "baselines"):
            if head.get(usual):
                blocks.append(f"Usual {usual}: {markdown_text(', '.join(head[usual]))}.")
        if sure := [entry for entry in own if entry.row.get("sure", True)]:
            blocks.append("\n".join(map(_item, sure)))
        if likely := [entry for entry in own if not entry.row.get("sure", True)]:
            blocks += ["Likely:", "\n".join(map(_item, likely))]
    return "\n".join(f"{block}\n" for block in blocks)


def _item(entry: Entry) -> str:
    title = f"*{markdown_text(entry.title)}*"
    address = (
        entry.url if entry.url.startswith(("https://", "http://")) else entry.doi and f"https://doi.org/{entry.doi}"
    )
    if address:
        title = f"[{title}]({quote(address, safe=':/?#=&%+@;,')})"
    names = [name_parts(author)[0] for author in entry.authors]
    authors = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
    details = markdown_text(
        ", ".join(filter(None, (authors, entry.venue, "" if entry.year in entry.venue else entry.year)))
    )
    named = f"{title} ({details})" if details else title
    item = f"- {named} [{citation(entry.key)}]"
    evidence = entry.row.get("evidence")
    return f"{item}\n  > “{markdown_text(evidence)}”" if evidence and evidence != entry.title else item


def markdown_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text))


def citation(key: str) -> str:
    """
    >>> citation("doe2025"), citation("doe2025?")
    ('@doe2025', '@{doe2025?}')
    """
    return f"@{key}" if _PLAIN_KEY.fullmatch(key) else f"@{{{key}}}"
