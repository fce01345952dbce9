"""What the corpus says its abbreviations stand for."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sized

from paperatlas.graph.linking.naming import Naming


def definitions(uses: Mapping[Naming, Sized]) -> dict[str, Counter[str]]:
    """For each abbreviation's key, how often each long form's key is given for it. Coinages do not count."""
    defined: dict[str, Counter[str]] = defaultdict(Counter)
    for naming, papers in uses.items():
        if naming.short and not naming.coined:
            defined[naming.short][naming.keys[0]] += len(papers)
    return defined


def drop_loose_definitions(uses: Mapping[Naming, Sized]) -> None:
    """Unset each `short` that defines nothing: "offline reinforcement learning (RL)" is no new RL."""
    loose = set()
    for short, longs in definitions(uses).items():
        if len(longs) > 1:
            usual = sorted(longs, key=lambda long: (-longs[long], long))[:5]
            loose |= {
                (short, long)
                for long in longs
                if any(longs[other] >= 2 * longs[long] and _qualifies(long, other) for other in usual)
            }
    for naming in uses:
        if naming.short and not naming.coined and (naming.short, naming.keys[0]) in loose:
            naming.short = ""


def _qualifies(long: str, usual: str) -> bool:
    return long != usual and (long.endswith(usual) or usual.endswith(long))
