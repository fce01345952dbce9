"""`show`, `search`, `similar` and `compare`."""

import pytest

from paperatlas.errors import AtlasError
from tests.support import naming, paper


def links(card):
    return [(row["relation"], row["direction"], row["name"]) for row in card["links"]]


def test_show_gives_each_fact_once_with_the_proposer_first(field):
    card = field.show("foonet")
    assert links(card) == [
        ("PROPOSES", "in", "Following birds"),
        ("ADDRESSES", "out", "bird tracking"),
        ("USES", "out", "optical flow"),
        ("EVALUATED_ON", "out", "BirdBench"),
        ("MEASURED_BY", "out", "accuracy"),
        ("MEASURED_BY", "out", "error rate"),
        ("OUTPERFORMS", "in", "BarNet"),
    ]
    assert (card["papers"], card["total_results"]) == (2, 3)


def test_show_lists_a_paper_that_has_no_main_contribution_to_stand_for_it(field):
    assert [name for _, _, name in links(field.show("accuracy"))] == ["FooNet", "BarNet", "Owls"]


def test_show_says_how_many_it_leaves_out(make):
    atlas = make(*(naming(f"p{n}", "M pruning = uses") for n in range(8)))
    assert [row["total"] for row in atlas.show("pruning")["links"]] == [8] * 5
    assert len(atlas.show("pruning", limit=0)["links"]) == 8


def test_show_a_paper(field):
    card = field.show("Owls")
    assert (card["type"], card["year"], card["venue"]) == ("Paper", 2025, "Venue B")
    assert ("MENTIONS", "out", "bird tracking") in links(card)


def test_search_finds_names_then_papers_with_the_matching_sentence(field):
    assert [(row["type"], row["name"]) for row in field.search("flows")] == [
        ("Method", "optical flow"),
        ("Paper", "Following birds"),
    ]
    assert field.search("flows", types="paper")[0]["evidence"] == "It uses optical flow."
    assert field.search("flock")[0]["evidence"] == "Filtering flocks"
    assert [row["name"] for row in field.search("BirdBnech", types=["benchmark"])] == ["BirdBench"]


def test_search_puts_every_word_first_and_wants_phrases_in_order(field):
    rows = field.search("tracking kalman", types="paper")
    assert [(row["id"], row["missing"]) for row in rows] == [("bar", []), ("foo", ["kalman"]), ("owl", ["kalman"])]
    assert field.search('"tracking kalman"', types="paper") == []


def test_search_for_an_acronym_finds_its_long_form(make):
    atlas = make(naming("a", "M Kalman filter | KF"), naming("b", "M Kalman filter"))
    assert {row["id"] for row in atlas.search("KF", types="paper")} == {"a", "b"}


def test_search_for_a_long_form_leaves_out_its_acronyms_other_meanings(make):
    atlas = make(naming("a", "M* KF | knot folder = proposes"), naming("b", "M Kalman filter | KF"))
    assert [row["id"] for row in atlas.search("knot folder", types="paper")] == ["a"]


def test_search_finds_words_in_a_script_without_spaces(make):
    atlas = make(paper("鸟很多。我们研究鸟类追踪。", id="zh", title="鸟"), naming("other"))
    assert [(row["id"], row["evidence"]) for row in atlas.search("追踪")] == [("zh", "我们研究鸟类追踪。")]


@pytest.mark.parametrize("text", ['owls"', "owls*", "(owls", "owls:", "^owls -", "owls\0", "owls \udcff"])
def test_search_takes_the_indexs_syntax_as_text(field, text):
    assert [row["id"] for row in field.search(text, types="paper")] == ["owl"]


def test_search_needs_a_word(field):
    with pytest.raises(AtlasError, match="no word"):
        field.search("?!")


def test_one_rare_entity_makes_papers_more_similar_than_two_common_ones(make):
    common = ("M pruning = uses", "M dropout = uses")
    crowd = [naming(f"c{n}", *common) for n in range(6)]
    atlas = make(naming("me", "M knot folding = uses", *common), naming("kin", "M knot folding = uses"), *crowd)
    rows = atlas.similar("me", limit=0)
    assert [(row["id"], row["shared"]) for row in rows[:2]] == [
        ("kin", ["knot folding"]),
        ("c0", ["dropout", "pruning"]),
    ]
    assert len(rows) == 7
    assert 1 >= rows[0]["score"] > rows[1]["score"] > 0


def test_a_paper_that_shares_nothing_has_no_similar_ones(field):
    assert field.similar("far") == []


def test_compare_gives_ties_scores_and_differences(field):
    sections = {}
    for row in field.compare("FooNet", "BarNet"):
        sections.setdefault(row["section"], []).append(row)
    assert [(row["relation"], row["direction"]) for row in sections["link"]] == [("OUTPERFORMS", "in")]
    assert [(row["metric"], row["a_result"], row["b_result"]) for row in sections["result"]] == [
        ("accuracy", "91.2%", "95.0%"),
        ("error rate", "8.8%", "5.0%"),
    ]
    assert {side: [row["name"] for row in sections[side]] for side in ("both", "a", "b")} == {
        "both": ["bird tracking", "BirdBench", "accuracy", "error rate"],
        "a": ["optical flow"],
        "b": ["Kalman filter", "BirdBench Verified"],
    }
    assert [quote["paper"] for quote in sections["both"][0]["quotes"]] == ["foo", "bar"]


def test_compare_two_benchmarks_by_the_methods_that_ran_on_both(field):
    rows = [row for row in field.compare("BirdBench", "BirdBench Verified") if row["section"] == "result"]
    assert [(row["name"], row["a_result"], row["b_result"]) for row in rows] == [("BarNet", "95.0%", "99.0%")]
