"""How often `review` suggests a baseline or benchmark that was hidden:  python -m benchmarks.review ATLAS

Each whole paper of the atlas is the draft in turn, and is left out of its own review.
"""

import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from statistics import mean

from paperatlas import Atlas
from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.approaches import roles_in
from paperatlas.graph.reading.papers import records_of, whole_papers
from paperatlas.graph.schema import Node
from paperatlas.graph.storage.store import Store
from paperatlas.queries.drafts import Draft
from paperatlas.queries.review.bibliography import Bibliography
from paperatlas.queries.review.gaps import KINDS, gaps, is_proper, lacking
from paperatlas.queries.review.subject import subject_of
from paperatlas.queries.review.wording import pattern_of
from paperatlas.queries.rows import nodes_by_id
from paperatlas.queries.scope import label_of

SUGGESTIONS = 10


def drafts(graph: Graph) -> Iterator[tuple[str, Draft]]:
    with Store(graph.folder) as store:
        for id in sorted(whole_papers(graph)):
            key = next(key for key in sorted(records_of(graph, [id])) if store.whole_paper(key).body)
            draft = Draft.of(graph, store.whole_paper(key), store.extraction(store.text_key(key)))
            yield id, replace(draft, itself=[id])


def without(graph: Graph, draft: Draft, hidden: Node) -> Draft:
    """The draft with every spelling of a name blanked in its text and tables, and with no entity for it."""
    pattern = pattern_of([hidden.caption, *hidden.properties["aliases"]])

    def blanked(text: str) -> str:
        return re.sub(pattern, lambda match: " " * len(match[0]), text)

    assert draft.paper.body
    tables = tuple(
        replace(
            table, caption=blanked(table.caption), cells=tuple(replace(c, text=blanked(c.text)) for c in table.cells)
        )
        for table in draft.paper.body.tables
    )
    profile = draft.profile._replace(
        title=blanked(draft.profile.title),
        text=blanked(draft.profile.text),
        mentions=[mention for mention in draft.profile.mentions if mention[0] != hidden.id],
    )
    return replace(
        draft,
        paper=replace(draft.paper, body=replace(draft.paper.body, tables=tables)),
        extraction=replace(draft.extraction, text=blanked(draft.extraction.text)),
        entities=[None if entity and entity.id == hidden.id else entity for entity in draft.entities],
        profile=profile,
    )


def usage(graph: Graph, name: str) -> dict[str, set[str]]:
    """For each whole paper, its baselines or its benchmarks that have proper names."""
    kind = KINDS[name]
    links = [link for link, _ in roles_in(graph, whole_papers(graph), kind.relations)]
    nodes = nodes_by_id(graph, {link.target for link in links if label_of(link.target) in kind.labels})
    used = defaultdict(set)
    for link in links:
        if link.target in nodes and is_proper(nodes[link.target]):
            used[link.paper].add(link.target)
    return used


def main(graph: Graph) -> None:
    """One name of each kind is hidden in each paper, drawn from those that another paper uses too."""
    uses = {name: usage(graph, name) for name in ("baseline", "benchmark")}
    counts = {name: Counter(id for own in used.values() for id in own) for name, used in uses.items()}
    nodes = nodes_by_id(graph, [id for count in counts.values() for id in count])
    outcomes: dict[tuple[str, str], list[tuple[bool, bool, bool]]] = defaultdict(list)
    for number, (id, draft) in enumerate(drafts(graph)):
        for name, used in uses.items():
            if choices := sorted(entity for entity in used[id] if counts[name][entity] > 1):
                hidden = random.Random(id).choice(choices)
                rest = without(graph, draft, nodes[hidden])
                subject = subject_of(graph, rest, Bibliography(rest))
                ours = [row["id"] for row in gaps(graph, rest, subject.near, name, SUGGESTIONS, 1)]
                commonest = [nodes[entity] for entity, _ in (counts[name] - Counter(used[id])).most_common()]
                theirs = [node.id for node, _ in islice(lacking(rest, commonest), SUGGESTIONS)]
                outcomes[name, ("tuning", "other")[number % 2]].append(
                    (hidden in ours, hidden in theirs, subject.is_thin)
                )
    print("| hidden | half | papers | `review` | the commonest | too little to judge |\n" + "|---" * 6 + "|")
    for (name, half), rows in sorted(outcomes.items()):
        print(f"| {name} | {half} | {len(rows)} | {' | '.join(f'{mean(c):.0%}' for c in zip(*rows, strict=True))} |")
    for name, used in uses.items():
        shared = mean(counts[name][entity] > 1 for own in used.values() for entity in own)
        print(f"{shared:.0%} of the papers' {name}s are another paper's too.")


if __name__ == "__main__":
    with Atlas(sys.argv[1])._graph() as opened:
        main(opened)
