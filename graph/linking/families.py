"""Tie a variant to its family where the names show it: SWE-bench Verified to SWE-bench, Llama-3-8B to Llama-3."""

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


def families(clusters: Sequence[Cluster]) -> Iterator[tuple[Cluster, Cluster]]:
    """Each variant with its nearest family."""
    named: dict[tuple[str, str], list[Cluster]] = defaultdict(list)
    variants = []
    for cluster in clusters:
        family = FAMILY[cluster.label]
        if family == "Data" or family == "Method":
            for key in {key for n in cluster.uses for key in (n.short, n.style != PLAIN and n.keys[0]) if key}:
                named[family, key].append(cluster)
            if not cluster.name.islower() and (family == "Data" or _MAY_HAVE_EDITION.search(cluster.name)):
                variants.append(cluster)
    for variant in variants:
        family = FAMILY[variant.label]
        for cut in reversed(list(_CUT.finditer(variant.name))):
            stem, rest = variant.name[: cut.start()], variant.name[cut.end() :]
            if len(stem) < 3 or (family == "Method" and not _EDITION.fullmatch(rest)) or style_of(stem) == PLAIN:
                continue
            if found := _meant(variant, named.get((family, name_key(stem)), [])):
                yield variant, found
                break


def _meant(variant: Cluster, candidates: list[Cluster]) -> Cluster | None:
    """The one that shares the most papers with the variant, or else the commonest, if several papers name it."""
    papers = variant.papers()
    ranked = [(len(papers & (theirs := c.papers())), len(theirs), c.key, c) for c in candidates if c is not variant]
    if not ranked:
        return None
    shared, count, _, best = max(ranked)
    coined = any(naming.coined for naming in best.uses)
    return best if shared or count > 1 or not coined else None
