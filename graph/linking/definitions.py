"""Check one paper's naming against what the field knows, so that a slip of one paper teaches the atlas nothing."""

from functools import lru_cache

from paperatlas.graph.linking.likeness import Name, are_one
from paperatlas.graph.linking.naming import Naming
from paperatlas.graph.linking.prior import prior
from paperatlas.graph.linking.spelling import unclipped, usual_name, written_out
from paperatlas.names import name_key, name_words

#: A long form that so many abstracts give for an acronym is no coinage, whoever seems to propose it.
ESTABLISHED = 8
#: A long form is a slip if a wider or narrower one is given for its acronym so many times as often.
_OUTVOTED = 5


@lru_cache(maxsize=1 << 16)
def checked(naming: Naming) -> Naming:
    """The naming with a clipped name completed, and without a false claim to a coinage or to an abbreviation."""
    if naming.short and _has_own_number(naming):
        return naming._replace(name=naming.short, short="", others=(naming.name, *naming.others))
    if naming.short:
        if _times_defined(naming) >= ESTABLISHED:
            naming = naming._replace(coined=False)
        if not naming.coined and _is_slip(naming):
            return naming._replace(short="", others=(naming.short, *naming.others))
    elif not naming.coined and (whole := unclipped(naming.name, naming.type)) != naming.name:
        return naming._replace(name=whole, others=(naming.name, *naming.others))
    return naming


def _has_own_number(naming: Naming) -> bool:
    """Whether the abbreviation says more than its long form, as "mAP@0.5" does of "mean average precision"."""
    last = name_words(naming.short)[-1]
    return last[0].isdigit() and last not in name_words(naming.name) and not naming.coined


def _times_defined(naming: Naming) -> int:
    key, meanings = name_key(usual_name(naming.name)), prior().known(naming.short).meanings
    return sum(count for long, count in meanings.items() if name_key(usual_name(long)) == key)


def _is_slip(naming: Naming) -> bool:
    """Whether the paper says "offline reinforcement learning (RL)", or "reinforcement learning (RLVR)"."""
    least = _OUTVOTED * max(_times_defined(naming), 1)
    words, short = _words(naming.name), name_key(naming.short)
    return any(
        count >= least
        and (words < _words(long) or words > _words(long))
        and not are_one(Name(naming.name, naming.type, short=short), Name(long, naming.type, short=short))
        for long, count in prior().known(naming.short).meanings.items()
    )


def _words(name: str) -> set[str]:
    return set(name_words(written_out(name)))
