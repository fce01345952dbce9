from dataclasses import replace

import pytest

from paperatlas import AtlasError
from paperatlas.queries.boards.drafts import placed
from tests.boards.support import abstract, boards, ranking, tabled
from tests.support import atlas_of
from tests.whole_papers import elm

OAK = ("OakNet", "88.04")


def test_a_quoted_figure_is_one_row_with_its_own_paper_first(make):
    quoting = [
        tabled(id, (f"{id}Net", value), ("OakNet", "88.0"), year=2020) for id, value in (("A", "90"), ("B", "80"))
    ]
    rows = make(*quoting, tabled("oak", OAK, year=2021)).results("BirdSet")
    assert ranking(rows) == [(1, "ANet", "90"), (2, "OakNet", "88.04"), (3, "BNet", "80")]
    assert (rows[1]["papers"], rows[1]["disputed"]) == (3, [])
    sources = [(source["paper"], source["own"], source["table"], source["page"]) for source in rows[1]["quotes"]]
    assert sources == [("oak", True, "Table 1", 3), ("A", False, "Table 1", 3), ("B", False, "Table 1", 3)]


def test_a_sentence_that_repeats_a_cell_is_one_more_source(make):
    (row,) = (row for row in make(elm(id="elm")).results("TreeSet") if row["own"])
    assert (row["setting"], [source["table"] for source in row["quotes"]]) == ("test, 5-shot", ["Table 1", None])


def test_one_metric_has_one_board_whatever_its_spelling_and_scale(make):
    atlas = make(tabled("a", ("ANet", "0.926"), metric="Acc"), tabled("b", ("BNet", "91.0"), metric="Top-1 accuracy"))
    assert [(row["group"], row["rank"], row["value"], row["score"]) for row in atlas.results("BirdSet")] == [
        (1, 1, 0.926, 92.6),
        (1, 2, 91.0, 91.0),
    ]


def test_a_small_error_rate_is_not_taken_for_a_share_out_of_one(make):
    atlas = make(tabled("a", ("ANet", "0.8"), metric="error"), tabled("b", ("BNet", "1.2"), metric="error"))
    assert [row["score"] for row in atlas.results("BirdSet")] == [0.8, 1.2]


def test_a_setting_that_is_not_given_is_not_guessed(make):
    settings = {"a": ["5-shot"], "b": ["five shot"], "c": ["0-shot"], "d": []}
    papers = (
        tabled(id, (f"{id.upper()}Net", str(60 + n)), setting=own) for n, (id, own) in enumerate(settings.items())
    )
    assert boards(make(*papers).results("BirdSet")) == {
        "BirdSet · accuracy · 5-shot": ["61", "60"],
        "BirdSet · accuracy · shots not given": ["63"],
        "BirdSet · accuracy · 0-shot": ["62"],
    }


@pytest.mark.parametrize(
    ("metric", "header", "shown", "winner"),
    [("wobble", "BirdSet", "lower", "1.5"), ("loss", "loss ↑", "higher", "2.5"), ("loss", "BirdSet", "higher", "1.5")],
)
def test_an_arrow_decides_then_the_name_then_bold_type(make, metric, header, shown, winner):
    paper = tabled("a", ("ANet", "1.5"), ("BNet", "2.5"), metric=metric, headers=[header], better=shown)
    assert make(paper).results("BirdSet")[0]["text"] == winner


def test_ablations_are_folded_but_sizes_and_a_better_ensemble_are_ranked(make):
    rows = make(
        tabled(
            "a",
            ("ANet", "90.0"),
            ("ANet | variant=w/o gates", "90.5"),
            ("ANet | variant=k=2", "85.0"),
            ("ANet | variant=ensemble", "92.0"),
            ("ANet | model=small", "80.0"),
            OAK,
        )
    ).results("BirdSet")
    assert [(row["rank"], row["variant"] or row["model"], row["under"] == rows[1]["id"]) for row in rows] == [
        (1, "ensemble", False),
        (2, None, False),
        (None, "w/o gates", True),
        (None, "k=2", True),
        (3, None, False),
        (4, "small", False),
    ]


def test_columns_that_differ_in_an_unread_header_are_not_ranked_together(make):
    paper = tabled("a", ("ANet", "90", "40"), ("BNet", "80", "50"), headers=["BirdSet, day", "BirdSet, night"])
    assert list(boards(make(paper).results("BirdSet")).items()) == [
        ("BirdSet · accuracy · day", ["90", "80"]),
        ("BirdSet · accuracy · night", ["50", "40"]),
    ]


def test_figures_that_nothing_tells_apart_have_no_rank(make):
    rows = make(tabled("a", ("ANet", "90"), ("ANet", "70"))).results("BirdSet")
    assert [row["rank"] for row in rows] == [None, None]


@pytest.fixture
def quarrel(make):
    """The paper "weak" gives OakNet less than its own paper does. "Other" may well run another test."""
    return make(
        tabled("oak", ("OakNet", "88.0"), ("AshNet", "70.3"), ("baseline", "50.0")),
        tabled("weak", ("WeakNet", "86.0"), ("OakNet", "85.1"), ("AshNet", "70.3"), ("baseline", "52.0")),
        tabled("other", ("OtherNet", "84.0"), ("OakNet", "80.2")),
    )


def test_papers_that_disagree_on_one_test_are_listed(quarrel):
    own, weakened = quarrel.results(disputed=True)
    assert (own["text"], own["paper"], weakened["text"], weakened["paper"]) == ("88.0", "oak", "85.1", "weak")
    assert (own["disputed"], weakened["disputed"]) == ([weakened["id"]], [own["id"]])
    assert [row["text"] for row in quarrel.results("weak", disputed=True)] == ["88.0", "85.1"]
    assert quarrel.results("AshNet", disputed=True) == []
    with pytest.raises(AtlasError, match="give a name"):
        quarrel.results()


def test_a_methods_rows_have_their_place_on_the_whole_board(quarrel):
    assert [(row["rank"], row["place"]) for row in quarrel.results("WeakNet")] == [(None, 2)]


def test_compare_sets_only_figures_of_one_board_side_by_side(make):
    atlas = make(
        tabled("a", ("ANet", "0.91"), setting=["test"]),
        tabled("b", ("BNet", "88.0"), ("BNet | variant=w/o gates", "89.0"), setting=["test set"], metric="Acc"),
        tabled("c", ("CNet", "95.0"), setting=["dev"]),
    )

    def scores(a, b):
        return [(r["section"], r["b_setting"], r["a_score"], r["b_score"]) for r in atlas.compare(a, b) if r["metric"]]

    assert scores("ANet", "BNet") == [("result", "test", 91.0, 88.0)]
    assert scores("ANet", "CNet") == [("unlike", "validation", 91.0, 95.0)]


def test_a_drafts_figures_are_placed_on_the_atlass_boards(quarrel):
    _, draft = tabled("draft", ("NewNet", "0.87"), ("OakNet", "0.86"))
    names = {"OakNet": "method:oaknet", "BirdSet": "benchmark:birdset"}
    known = {index: names[entity.forms[0]] for index, entity in enumerate(draft.entities) if entity.forms[0] in names}
    with quarrel._graph() as graph:
        new, oak = placed(graph, draft, known)
        assert placed(graph, draft, known, without=["oak"])[0].row["place"] == 1
    assert (new.row["score"], new.row["place"], new.board.ranked[0]["text"], new.same_method) == (87, 2, "88.0", [])
    assert [row["text"] for row in oak.same_method] == ["88.0", "85.1", "80.2"]


def test_boards_do_not_depend_on_the_order_of_the_papers(tmp_path):
    papers = [tabled(id, (f"{id}Net", "90"), OAK) for id in "ABC"]
    papers.append(abstract("d", "It achieves 60% on BirdSet.", "60% ;  ; BirdSet"))
    one, other = (atlas_of(tmp_path / name, own) for name, own in (("one", papers), ("other", papers[::-1])))
    assert one.results("BirdSet") == other.results("BirdSet")


@pytest.mark.parametrize(
    ("paper", "why"),
    [
        ({"confidence": 0.2}, "its table was not read surely"),
        ({"subject": None, "described_as": "fr"}, "its method is not named"),
        ({"subject": None, "described_as": "Ours"}, None),
        ({"setting": ["ANet"]}, "one header was read both as its method and as its test"),
        ({"setting": ["dev", "test"]}, "its table gives it several settings"),
        ({"caption": "On BirdSet and OwlSet.", "others": ["OwlSet"]}, None),
        (
            {"caption": "On BirdSet and OwlSet.", "others": ["OwlSet"], "headers": ["left"]},
            "its caption names another benchmark, and its headers do not tell",
        ),
        ({"metric": "score", "caption": "Errors of our models."}, "its metric is not named"),
        ({"metric": "score"}, None),
        ({"metric": "recall", "caption": "Recall and F1.", "metrics": ["F1"], "headers": ["R"]}, None),
        (
            {"metric": "recall", "caption": "Recall and F1.", "metrics": ["F1"]},
            "its caption names another metric, and its headers do not tell",
        ),
    ],
)
def test_a_doubtful_cell_has_no_rank_and_says_why(make, paper, why):
    assert [row["unranked"] for row in make(tabled("a", ("ANet", "90"), **paper)).results("BirdSet")] == [why]


def test_a_ceiling_is_no_winner(make):
    rows = make(tabled("a", ("ANet", "90"), ("Human performance", "95"), ("ANet | variant=oracle", "99"))).results(
        "ANet"
    )
    assert [(row["place"], row["unranked"]) for row in rows] == [(1, None), (None, "a ceiling, not a method")]


def test_a_captions_first_sentence_gives_the_setting(make):
    atlas = make(tabled("a", ("ANet", "90"), caption="Results on the test set. Others are 5-shot."))
    assert atlas.results("BirdSet")[0]["setting"] == "test"


@pytest.mark.parametrize(
    ("own", "other", "titles"),
    [
        ([], ["test"], ["test"]),
        (["greedy"], [], ["setting not given"]),
        (["validation"], ["test"], ["test", "validation"]),
        (["greedy"], ["sampled"], ["greedy", "sampled"]),
    ],
)
def test_tables_that_share_figures_share_a_board_unless_their_settings_clash(make, own, other, titles):
    quoted = ("OakNet", "88.1"), ("AshNet", "70.3")
    atlas = make(
        tabled("a", ("ANet", "95.5"), *quoted, setting=own), tabled("b", ("BNet", "90.5"), *quoted, setting=other)
    )
    assert [title.rpartition(" · ")[2] for title in boards(atlas.results("BirdSet"))] == titles
    assert atlas.results("ANet")[0]["setting"] == (own[0] if own else None)


def test_a_header_that_is_a_size_belongs_to_the_method(make):
    (row,) = make(tabled("a", ("ANet", "90"), headers=["BirdSet, 7B"])).results("BirdSet")
    assert row["model"] == "7B"


def test_a_citation_is_no_variant(make):
    rows = ("ANet | split=(Doe et al., 2017)", "90"), ("ANet | split=(Roe et al., 2017)", "80")
    record, found = tabled("a", *rows)
    results = [
        replace(own, settings=(), cell=replace(own.cell, row_header=own.cell.row_header.replace(" | split=", " ")))
        for own in found.results
    ]
    atlas = make((record, replace(found, results=tuple(results))))
    assert [row["variant"] for row in atlas.results("BirdSet")] == [None, None]


def test_a_sentences_figure_that_its_papers_table_lacks_has_no_rank(make):
    record, found = elm(id="elm")
    results = tuple(
        own if own.cell else replace(own, value=99.0, settings=found.results[-1].settings) for own in found.results
    )
    rows = make((record, replace(found, results=results))).results("TreeSet")
    assert [row["unranked"] for row in rows if not row["table"]] == [
        "its paper's table gives this method another figure"
    ]
