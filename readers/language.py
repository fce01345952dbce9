"""A quick test of whether a text is English, the only language that the extractor knows."""

import re

_SAMPLE = 1000
_COMMON = frozenset(
    ["the", "of", "and", "to", "we", "that", "with", "for", "is", "are", "this", "by", "from", "which", "our", "on"]
)
_OTHER_SCRIPT = re.compile("[\u0400-\u1cff\u3040-\ud7af]")


def is_english(text: str) -> bool:
    """True also for a text that is too short to tell."""
    sample = text[:_SAMPLE]
    if not sample.isascii() and len(_OTHER_SCRIPT.findall(sample)) > len(sample) / 4:
        return False
    words = sample.lower().split()
    return len(words) < 20 or len(_COMMON.intersection(words)) > min(len(words) // 40, 2)
