"""Arguments that may be one string or a list of them."""

from collections.abc import Sequence


def several(words: Sequence[str]) -> Sequence[str]:
    """One string, where a list of them is wanted, is a list of one."""
    return [words] if isinstance(words, str) else words


def topics_in(within: str | Sequence[str] | None) -> Sequence[str]:
    return () if within is None else several(within)
