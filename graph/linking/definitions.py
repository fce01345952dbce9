"""Check one paper's naming against what the field knows, so that a slip of one paper teaches the atlas nothing."""

from functools import lru_cache

from rapidfuzz.distance import LCSseq

from paperatlas.graph.linking.headers import unclipped
from paperatlas.graph.linking.likeness import Name, are_one
from paperatlas.graph.linking.naming import KIND, Naming
from paperatlas.graph.linking.prior import prior
from paperatlas.graph.linking.spelling import is_ordinary_word, usual_name, written_out
from paperatlas.names import name_key, name_words

#: A long form that so many abstracts give for an acronym is no coinage, whoever seems to propose it.
_ESTABLISHED = 8
#: Nor is a term that so many abstracts use.
_COMMON = 20
#: A long form is a slip if a wider or narrower one is given for its acronym so many times as often.
_OUTVOTED = 5
#: That other long form must be given so often at least.
_LEAST_VOTES = 2


@lru_cache(maxsize=1 << 16)
def checked(naming: Naming, main: bool) -> Naming:
    """The naming with a clipped name completed, and without a false claim to a coinage or to an abbreviation.

    `main` tells whether it is the paper's main contribution.
    """
    if naming.coined and (_times_defined(naming) >= _ESTABLISHED or _is_common_term(naming.name, main)):
        naming = naming._replace(coined=False)
    if naming.coined:
        # In "graph neural network (RaNN)", the coinage is the short name, and the field's term only describes it.
        return _under_short_name(naming) if naming.misfit and prior().known(naming.name).name else naming
    if not naming.short:
        whole = unclipped(naming.name, naming.type)
        return naming if whole == naming.name else naming._replace(name=whole, others=(naming.name, *naming.others))
    # A dataset's long form that does not fit its abbreviation is a description, and the abbreviation is the name.
    if _has_own_number(naming) or (KIND[naming.type] == "Data" and naming.misfit):
        return _under_short_name(naming)
    return naming._replace(short="", others=(naming.short, *naming.others)) if _is_slip(naming) else naming


def _under_short_name(naming: Naming) -> Naming:
    return naming._replace(name=naming.short, short="", others=(naming.name, *naming.others))


def _is_common_term(name: str, main: bool) -> bool:
    """A paper may name its main work with common words, but not with a name such as "Gaussian process"."""
    known = prior().known(name)
    return " " in name and known.papers >= _COMMON and not (main and known.name.islower())


def _has_own_number(naming: Naming) -> bool:
    """Whether the abbreviation says more than its long form, as "mAP@0.5" does of "mean average precision"."""
    last = name_words(naming.short)[-1]
    return last[0].isdigit() and last not in name_words(naming.name)


def _times_defined(naming: Naming) -> int:
    key, meanings = name_key(usual_name(naming.name)), prior().known(naming.short).meanings
    return sum(count for long, count in meanings.items() if name_key(usual_name(long)) == key)


def _is_slip(naming: Naming) -> bool:
    """Whether the paper says "offline reinforcement learning (RL)", "reinforcement learning (RLVR)" or the like."""
    times, known = _times_defined(naming), prior().known(naming.short)
    if is_ordinary_word(naming.short) and not times:
        return True  # "FooNet-7B (Front)" has a remark in its brackets, whose letters fit by chance
    usual = [long for long, count in known.meanings.items() if count >= max(_OUTVOTED * times, _LEAST_VOTES)]
    if naming.misfit:
        return bool(usual) or " " in naming.short or (known.papers >= _COMMON and not times)
    words, short = _words(naming.name), name_key(naming.short)
    attested = max(known.meanings.values(), default=0) >= _OUTVOTED
    loose = attested and LCSseq.similarity(short, _initials(naming.name)) < len(short) - 1
    return any(
        (loose or words < _words(long) or words > _words(long))
        and not are_one(Name(naming.name, naming.type, short=short), Name(long, naming.type, short=short))
        for long in usual
    )


def _initials(name: str) -> str:
    return "".join(word[0] for word in name_words(name))


def _words(name: str) -> set[str]:
    return set(name_words(written_out(name)))
