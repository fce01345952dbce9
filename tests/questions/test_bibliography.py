"""Citation keys, and papers as BibTeX, RIS and Markdown. All papers are invented."""

import re

from paperatlas.queries.citation_keys import citation_keys
from tests.support import paper

ELMS = {"title": "Parsing the trees of invented gardens", "authors": ("Ann Åld", "Bo Birch"), "year": 2025}
ABSTRACT = "We parse the trees of invented gardens with a method that nobody has tried, and it works well on elms."


def keys(atlas, *papers):
    with atlas._graph() as graph:
        return citation_keys(graph, papers or [node.id for node in graph.nodes("Paper")])


def test_a_key_in_a_bibtex_file_is_kept_when_a_catalogue_gives_the_id(make):
    listed = paper(ABSTRACT, id="list-7", venue="Garden Letters", source="list.csv", **ELMS)
    atlas = make(listed, paper("", id="2025elms", source="Mine.BIB", **ELMS))
    assert keys(atlas) == {"list-7": "2025elms"}


def test_an_id_that_is_no_key_gives_way_to_author_year_and_word(make):
    atlas = make(paper(ABSTRACT, id="2501.00001", **ELMS), paper("Owls hunt.", id="a b", title="On owls at night"))
    assert [re.sub("-[0-9a-f]{4}$", "", key) for key in keys(atlas).values()] == ["ald2025parsing", "owlsnight"]


def test_two_papers_never_share_a_key_whichever_is_asked_for(make):
    owls = paper("Owls hunt.", id="Same", title="Owls", source="a.bib")
    atlas = make(owls, paper(ABSTRACT, id="same", source="b.bib", **ELMS))
    found = keys(atlas)
    assert len({key.lower() for key in found.values()}) == 2
    assert keys(atlas, "same") == {"same": found["same"]}
