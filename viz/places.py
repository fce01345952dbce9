"""Where in a paper a piece of evidence stands."""

from paperatlas.records import ABSTRACT_SECTION


def place_of(section: str | None, page: int | None, table: str | None) -> str:
    """
    >>> place_of("4 Results", 7, "Table 2"), place_of(ABSTRACT_SECTION, 1, None)
    ('Table 2, p. 7', '')
    """
    part = table or section
    return "" if part == ABSTRACT_SECTION else ", ".join(filter(None, (part, f"p. {page}" if page else "")))
