"""The records behind the papers, as their files gave them."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from paperatlas.graph.linked import AMONG, Graph
from paperatlas.graph.storage.store import Store


class OwnId(NamedTuple):
    """The id that a file gave a paper, and that file's name."""

    paper: str
    id: str
    source: str


def own_ids(graph: Graph, papers: Iterable[str]) -> list[OwnId]:
    """The ids in these papers' records. An id that a record of another paper has too is left out."""
    query = f"""
        SELECT paper, own_id, key FROM record WHERE paper {AMONG} AND own_id != '' AND lower(own_id) NOT IN (
            SELECT lower(own_id) FROM record WHERE lower(own_id) IN (
                SELECT lower(own_id) FROM record WHERE paper {AMONG}
            ) GROUP BY lower(own_id) HAVING count(DISTINCT paper) > 1
        ) ORDER BY paper, own_id"""
    rows = graph.sql(query, [json.dumps(list(papers))] * 2).fetchall()
    with Store(graph.folder) as store:
        stored = store.record_keys()  # a record may have been removed since the graph was opened
        return [OwnId(paper, id, store.paper(key).source) for paper, id, key in rows if key in stored]
