"""Tie a variant to its family where the names show it.

A name's family is its beginning: SWE-bench of SWE-bench Verified, Llama-3 of Llama-3-8B. A term's is its end: question
answering of visual question answering.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from paperatlas.graph.linking.clusters import Cluster
from paperatlas.graph.linking.naming import FAMILY, PLAIN, style_of
from paperatlas.names import name_key

#: Where a name can be cut: at a separator, before a version, before a closing plus or a letter after a number.
_CUT = re.compile(r"[ _-]+|(?<=[A-Za-z]{3})(?=v\d)|(?<=[A-Za-uw-z]{3})(?=\d)|(?<!\+)(?=\++$)|(?<=\d)(?=[a-z]$)")
#: What may follow a method's name. Anything may follow that of a dataset.
_EDITION = re.compile(
    r"(?:[ _-]?(?:v?\d{1,4}(?:\.\d{1,2}){0,2}[a-z]?|\+{1,2}|instruct|chat|it|base|large|small|tiny|mini|nano|xl|pro|"
    r"flash|turbo|thinking|vl|coder|math|opus|sonnet|haiku|[a-z])(?![a-z\d])){1,5}",
    re.IGNORECASE,
)
_MAY_HAVE_EDITION = re.compile(r"[\d+]|[ -][A-Za-z]{1,8}$")
#: After one of these, the rest of a term is not what the term is a kind of.
_NO_MODIFIER = frozenset(
    "of for from with without in on to and or via by under as against non semi self un anti pseudo post pre".split()  # noqa: SIM905
)


def families(clusters: Sequence[Cluster]) -> Iterator[tuple[Cluster, Cluster]]:
    """Each variant with its nearest family."""
    yield from _of_names([cluster for cluster in clusters if FAMILY[cluster.label] in ("Data", "Method")])
    yield from _of_terms([cluster for cluster in clusters if cluster.label in ("Task", "Method")])


def _of_names(clusters: list[Cluster]) -> Iterator[tuple[Cluster, Cluster]]:
    named: dict[str, list[Cluster]] = defaultdict(list)
    for cluster in clusters:
        for naming in cluster.uses:
            if naming.short:
                named[naming.short].append(cluster)
            if naming.style != PLAIN:
                named[naming.keys[0]].append(cluster)
    for variant in clusters:
        name, family = variant.name, FAMILY[variant.label]
        if name.islower() or (family == "Method" and not _MAY_HAVE_EDITION.search(name)):
            continue
        for cut in reversed(list(_CUT.finditer(name))):
            stem, rest = name[: cut.start()], name[cut.end() :]
            if len(stem) < 3 or (family == "Method" and not _EDITION.fullmatch(rest)) or style_of(stem) == PLAIN:
                continue
            alike = {other for other in named.get(name_key(stem), ()) if FAMILY[other.label] == family}
            if found := _meant(variant, alike - {variant}):
                yield variant, found
                break


def _meant(variant: Cluster, candidates: set[Cluster]) -> Cluster | None:
    """The one that shares the most papers with the variant, or else the commonest, if several papers name it."""
    if not candidates:
        return None
    shared, count, _, best = max((sum(p in c.users for p in variant.users), len(c.users), c.key, c) for c in candidates)
    coined = any(naming.coined for naming in best.uses)
    return best if shared or count > 1 or not coined else None


def _of_terms(clusters: list[Cluster]) -> Iterator[tuple[Cluster, Cluster]]:
    """A family is a term of two words or more, or an acronym, that several papers use."""
    terms: dict[str, Cluster] = {}
    for cluster in sorted((c for c in clusters if len(c.users) > 1), key=lambda c: (len(c.users), c.key)):
        terms |= {naming.forms[0].lower(): cluster for naming in cluster.uses if " " in naming.forms[0]}
        if len(cluster.users) > 9:
            terms |= {form: cluster for n in cluster.uses for form in n.forms[:1] if form.removesuffix("s").isupper()}
    for variant in clusters:
        first, _, rest = variant.name.partition(" ")
        while rest and first.lower() not in _NO_MODIFIER:
            family = terms.get(rest.lower() if " " in rest else rest)
            if family and family is not variant:
                yield variant, family
                break
            first, _, rest = rest.partition(" ")
