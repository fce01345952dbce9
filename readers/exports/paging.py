"""Noticing that a saved answer of an API is only a part of a longer one."""

from collections.abc import Iterator

from paperatlas.readers.source import Source
from paperatlas.records import Problem


def more_pages(count: int, total: int, source: Source) -> Iterator[Problem]:
    """A warning if a file holds fewer records than the answer says there are."""
    if 0 < count < total:
        yield source.warning("", f"holds {count:,} of the answer's {total:,} records; the rest are on other pages")
