"""What a bibliography's entries become."""

import pytest

from paperatlas.document import Reference
from paperatlas.errors import AtlasError
from tests.atlas.support import nodes
from tests.support import atlas_of, contents, paper
from tests.whole_papers import OAK, SECTION, TITLE, elm, entry, oak, whole


def citing(id, *references):
    return whole(f"Paper {id} is invented.", "It has a body.", references=references, id=id, title=f"Paper {id}")


def cites(atlas):
    names = {node.id: node.caption if node.label == "Reference" else node.id for node in contents(atlas)[0]}
    return {(edge.source, names[edge.target]): edge for edge in contents(atlas)[1] if edge.type == "CITES"}


def test_the_evidence_is_the_citing_sentence_or_else_the_entry(tmp_path):
    found = cites(atlas_of(tmp_path, [elm(id="elm")]))
    assert found["elm", OAK][4:8] == ("We beat OakNet [1] there.", 1.0, SECTION, 2)
    survey = found["elm", "A survey of invented gardens"]
    assert (survey.evidence, survey.section) == (
        "Cy Cedar. A survey of invented gardens. Invented Letters.",
        "References",
    )


def test_a_reference_gives_way_to_its_paper_and_comes_back(tmp_path):
    atlas = atlas_of(tmp_path, [elm(id="elm")])
    before = contents(atlas)
    atlas_of(tmp_path, [oak(id="oak")], refresh=True)
    assert ("elm", "oak") in cites(atlas)
    assert OAK not in [reference["title"] for reference in nodes(atlas, "Reference").values()]
    assert atlas.query("MATCH (:Paper)-[:CITES]->(p:Paper) RETURN p.id AS id") == [{"id": "oak"}]
    atlas.remove("oak")
    assert contents(atlas) == before


@pytest.mark.parametrize(
    ("reference", "fields", "found"),
    [
        (entry("Oaknet – A Parser for In-vented Forest"), {}, True),
        (entry("An earlier title", arxiv="2401.00002"), {"url": "https://arxiv.org/abs/2401.00002v2"}, True),
        (entry("An earlier title", doi="10.1234/OAK"), {"doi": "10.1234/oak"}, True),
        (Reference(text=f"A. Alder, “{OAK},” in Invented Letters, 2024."), {}, True),
        (Reference(text=f"Z. Yew. Tides. {OAK}. 2024.", title="Tides", authors=("Z. Yew",)), {}, False),
        (entry(f"{OAK} and meadows"), {}, False),
        (entry("A slip of the pen", arxiv="2401.00002"), {"arxiv": "2401.00002", "authors": ("Zed Yew",)}, False),
    ],
)
def test_a_paper_is_found_by_title_doi_or_arxiv_id(tmp_path, reference, fields, found):
    assert (("a", "oak") in cites(atlas_of(tmp_path, [citing("a", reference), oak(id="oak", **fields)]))) == found


@pytest.mark.parametrize(("authors", "found"), [(("A. Alder",), True), (("Zed Yew",), False), ((), False)])
def test_a_bland_title_needs_an_author_in_common(tmp_path, authors, found):
    papers = [citing("a", entry("Deep parsing")), paper("On trees.", id="b", title="Deep Parsing", authors=authors)]
    assert (("a", "b") in cites(atlas_of(tmp_path, papers))) == found


def test_all_who_cite_a_work_share_one_reference(tmp_path):
    entries = [entry(OAK, year=2024), entry(OAK, arxiv="2401.00002"), entry("OakNet, draft", arxiv="2401.00002")]
    atlas = atlas_of(tmp_path, [citing(id, own, own) for id, own in zip("abc", entries, strict=True)])
    (reference,) = nodes(atlas, "Reference").values()
    assert list(reference.values())[1:] == [OAK, ["Ann Alder"], 2024, None, "2401.00002", 3]


def test_a_mistyped_id_does_not_join_two_works(tmp_path):
    entries = [entry(OAK, arxiv="2401.00002"), entry("On the tides of invented seas", "Zed Yew", arxiv="2401.00002")]
    assert len(nodes(atlas_of(tmp_path, [citing("a", *entries)]), "Reference")) == 2


def test_no_paper_cites_itself_or_a_blank(tmp_path):
    own = whole("Trees.", "We parse [1].", references=[entry(TITLE), Reference(text="—")], title=TITLE)
    assert [node.label for node in contents(atlas_of(tmp_path, [own]))[0]] == ["Paper"]


def test_a_wrong_citation_of_a_paper_can_be_dropped(tmp_path):
    atlas = atlas_of(tmp_path, [elm(id="elm"), oak(id="oak")])
    atlas.fix.drop_edge("elm", "CITES", "oak")
    assert ("elm", "oak") not in cites(atlas)
    with pytest.raises(AtlasError, match="takes no corrections"):
        atlas.fix.drop_edge("elm", "CITES", min(nodes(atlas, "Reference")))
