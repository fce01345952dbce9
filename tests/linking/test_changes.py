"""A change redoes only what it reaches, and still gives the graph of a fresh build. All papers here are invented."""

import shutil
import tempfile
import warnings
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperatlas import Atlas, AtlasError, AtlasWarning
from paperatlas.graph.deriving import derive
from paperatlas.graph.storage import store
from paperatlas.graph.storage.folder import writing
from paperatlas.records import ENTITY_TYPES
from tests.support import atlas_of, contents, naming

FACTS = [
    ["M Segment Anything Model | SAM = uses", "T image segmentation", "D COCO"],
    ["M Sharpness-Aware Minimization | SAM", "C flat minima", "D CIFAR-10/100 = evaluated_on"],
    ["M SAM = uses", "T medical image segmentation", "B MS-COCO"],
    ["M* SAM = proposes", "M FooNet = extends", "> SAM is_a FooNet"],
    ["M* FooNet = proposes", "M tree model", "> FooNet is_a tree model", "B CIFAR10"],
    ["M* FooNet = proposes", "T Image Segmentation = addresses"],
    ["M* Tree-FooNet = proposes", "M FooNet = outperforms", "M FooNet-2"],
    ["M tree model", "M elm model", "> tree model is_a elm model", "C flat minimum"],
    ["M elm model", "M oak model", "> elm model is_a oak model", "C image segmentation"],
    ["M oak model", "M tree models", "> oak model is_a tree models", "M SAM-2"],
]
PAPERS = [naming(f"p{number}", *facts) for number, facts in enumerate(FACTS)]
ACTIONS = ["add", "add", "remove", "merge", "split", "rename", "retype", "drop", "drop edge", "term", "undo"]
ACTIONS += ["add edge", "add role"]


def change(atlas, action, first, second):
    """The two numbers pick what the action is about."""
    nodes, edges = contents(atlas)
    entities = [node for node in nodes if node.label in ENTITY_TYPES]
    if action == "add" or not entities:
        return atlas_of(atlas.folder, [PAPERS[first % len(PAPERS)], PAPERS[second % len(PAPERS)]])
    one, other, edge = entities[first % len(entities)], entities[second % len(entities)], edges[first % len(edges)]
    return {
        "remove": lambda: atlas.remove(edge.paper),
        "merge": lambda: atlas.fix.merge(one.id, other.id),
        "split": lambda: atlas.fix.split(edge.target, papers=[edge.paper]),
        "rename": lambda: atlas.fix.rename(one.id, other.caption),
        "retype": lambda: atlas.fix.retype(one.id, ENTITY_TYPES[second % len(ENTITY_TYPES)]),
        "drop": lambda: atlas.fix.drop(one.id),
        "drop edge": lambda: atlas.fix.drop_edge(edge.source, edge.type, edge.target),
        "add edge": lambda: atlas.fix.add(one.id, "PART_OF", other.id),
        "add role": lambda: atlas.fix.add(edge.paper, "USES", other.id),
        "term": lambda: atlas.fix.term("names" if second % 2 else "model", one.caption, type="Concept"),
        "undo": atlas.fix.undo,
    }[action]()


def state(atlas):
    with atlas._graph() as graph:
        tables = [sorted(graph.sql(f"SELECT * FROM {table}")) for table in ("alias", "use", "drawer", "shelf")]
        papers = sorted(graph.sql("SELECT id, signature, main, mentions FROM paper"))
        return contents(atlas), atlas.fix.list(), graph.fingerprint, tables, papers


@settings(max_examples=20)
@given(
    st.sets(st.sampled_from(range(len(PAPERS))), min_size=4),
    st.lists(st.tuples(st.sampled_from(ACTIONS), st.integers(0, 99), st.integers(0, 99)), min_size=3, max_size=8),
)
def test_any_changes_give_the_graph_of_a_fresh_build(start, steps):
    with (
        tempfile.TemporaryDirectory() as folder,
        warnings.catch_warnings(),
        patch("paperatlas.api.refreshing.refresh_page"),
    ):
        warnings.simplefilter("ignore", AtlasWarning)
        atlas = atlas_of(Path(folder, "changed"), [PAPERS[number] for number in start])
        for step in steps:
            with suppress(AtlasError):  # it would do nothing
                change(atlas, *step)
        fresh = Path(folder, "fresh")
        fresh.mkdir()
        shutil.copy(atlas.folder / store.FILE, fresh)
        assert state(atlas) == state(Atlas(fresh))


def test_a_change_writes_only_the_papers_that_it_reaches(tmp_path, monkeypatch):
    atlas = atlas_of(tmp_path, PAPERS, refresh=True)
    written, write_paper = [], derive.write_paper

    def noted(db, paper, *rest):
        written.append(paper.id)
        write_paper(db, paper, *rest)

    monkeypatch.setattr(derive, "write_paper", noted)
    atlas_of(tmp_path, [naming("new", "D COCO", "M FooNet-2")], refresh=True)
    atlas.fix.rename("COCO", "Common Objects")
    assert written == ["new"]


def test_a_rename_reads_no_paper_again(tmp_path, monkeypatch):
    atlas = atlas_of(tmp_path, PAPERS, refresh=True)
    assert atlas.search("pelican") == []
    with monkeypatch.context() as patched:
        patched.setattr(derive, "extraction_of", None)
        atlas.fix.rename("COCO", "Pelican Objects")
    _, edges = contents(atlas)
    assert {edge.paper for edge in edges if edge.target.endswith(":pelican-objects")} == {"p0", "p2"}
    assert {row["id"] for row in atlas.search("pelican")} > {"p0", "p2"}


@pytest.mark.filterwarnings("ignore:.*goes by that name too")
def test_two_entities_can_exchange_their_ids_in_one_change(tmp_path):
    atlas = atlas_of(tmp_path / "changed", PAPERS, refresh=True)
    twin = atlas_of(tmp_path / "twin", PAPERS, refresh=True)
    for old, new in [("oak model", "spare model"), ("elm model", "oak model"), ("spare model", "elm model")]:
        twin.fix.rename(f"method:{old.replace(' ', '-')}", new)
    with store.Store(twin.folder) as given, writing(atlas.folder) as taken:
        taken.add_corrections(list(given.corrections().values()))
    assert state(atlas) == state(twin)
