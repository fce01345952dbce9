"""Link a corpus: from each paper's namings to the entities of the graph."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from paperatlas.graph.fixes.corrections import Correction
from paperatlas.graph.linking.clusters import Cluster, settle
from paperatlas.graph.linking.definitions import drop_loose_definitions
from paperatlas.graph.linking.editing import Editor
from paperatlas.graph.linking.families import families
from paperatlas.graph.linking.naming import Naming
from paperatlas.graph.linking.senses import Context, Senses, Uses
from paperatlas.graph.linking.spellings import spellings


class Linked:
    """The entities of a corpus. `lines` holds each paper's namings, dumped: most papers share most of theirs."""

    def __init__(
        self,
        papers: Sequence[Context],
        lines: Sequence[Sequence[str]],
        corrections: Mapping[int, Correction],
        rewrite: Callable[[str], str],
    ) -> None:
        users: dict[str, list[int]] = defaultdict(list)
        for paper, own in enumerate(lines):
            for line in own:
                users[line].append(paper)
        uses = {Naming.load(line): numbers for line, numbers in users.items()}
        drop_loose_definitions(uses)
        things = Senses(uses, spellings(uses, rewrite), papers).things
        clusters = [Cluster.of(key, own_uses) for key, own_uses in things.items()]
        editor = Editor(clusters, papers, corrections)
        self._clusters = [cluster for cluster in clusters if cluster.uses]
        settle(self._clusters)
        self._names = {naming.keys[0] for naming in uses}

        #: The numbers of the corrections that found nothing to correct.
        self.idle = editor.idle
        #: (source, type, target, paper); an empty paper stands for any.
        self.dropped = editor.dropped_edges()
        #: For each paper, the entity id of each of its namings, or "" where that was dropped.
        self.ids = self._ids(lines, dict(zip(uses, users, strict=True)), uses)
        #: For some papers, the (variant, family) ids that they are cited for: one paper that names the variant.
        self.ties: dict[int, list[tuple[str, str]]] = defaultdict(list)
        for variant, family in families(self._clusters):
            both = [paper for paper in variant.users if paper in family.users]
            witness = min(both or variant.users, key=lambda paper: papers[paper].id)
            self.ties[witness].append((variant.id, family.id))

    def _ids(self, lines: Sequence[Sequence[str]], line_of: Mapping[Naming, str], uses: Uses) -> list[list[str]]:
        whole: dict[str, str] = {}
        divided: list[tuple[str, list[int], str]] = []
        for cluster in self._clusters:
            for naming, papers in cluster.uses.items():
                if len(papers) == len(uses[naming]):
                    whole[line_of[naming]] = cluster.id
                else:
                    divided.append((line_of[naming], papers, cluster.id))
        ids = [[whole.get(line, "") for line in own] for own in lines]
        for line, papers, id in divided:
            for paper in papers:
                ids[paper][lines[paper].index(line)] = id
        return ids

    def entities(self) -> Iterator[tuple[str, str, str, list[str], int]]:
        """Each entity's id, label, name, aliases and number of papers."""
        for cluster in self._clusters:
            yield cluster.id, cluster.label, cluster.name, cluster.aliases(self._names), len(cluster.users)
