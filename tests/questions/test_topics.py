"""`papers`, `--within`, and the index of words behind them. All papers are invented."""

import json
import shutil

import pytest

from paperatlas import Atlas
from paperatlas.errors import AtlasError, AtlasWarning
from paperatlas.graph.words import keeping
from tests.atlas.toy import prose
from tests.support import atlas_of, naming, paper, run

HEDGES = "Overgrown hedges shade the lawn, so gardeners cut back their twigs and branches every spring."
FUND = "Markets swing, and returns have heavy tails. Trimming outliers lowers the risk that a hedge fund runs."


def on_hedges(id, tool, benchmark, rival, task="hedge trimming", **fields):
    return paper(
        f"{HEDGES} We study {task} with {tool}. Our {tool} beat {rival} on {benchmark}. {prose(id, 40)}",
        f"T {task} = addresses",
        f"M {tool} = uses",
        f"B {benchmark} = evaluated_on",
        f"M {rival} = outperforms",
        id=id,
        title=f"{task.capitalize()} by {tool}, part {id}",
        **fields,
    )


@pytest.fixture(scope="module")
def garden(tmp_path_factory):
    papers = [
        *(on_hedges(f"s{n}", "shears", "BoxBench", "SnipNet", year=2024, venue="Yard") for n in range(3)),
        *(on_hedges(f"g{n}", "goats", "YewBench", "GrazeNet", year=2025) for n in range(2)),
        paper(f"{HEDGES} We clip hedges with shears.", id="clip", title="Clipping hedges with shears", year=2025),
        paper(FUND, id="fund", title="Robust portfolios", year=2025),
        naming("pond", "T pond dredging = addresses", "B MudBench = evaluated_on", year=2025),
        *(paper(prose(n), id=f"other{n}", title=prose(-n - 1, 4), year=2024) for n in range(30)),
    ]
    return atlas_of(tmp_path_factory.mktemp("garden") / "atlas", papers)


def ids(rows):
    return {row["id"] for row in rows}


NAMED = {"s0", "s1", "s2", "g0", "g1"}


def test_a_topic_takes_in_other_words_for_it_and_doubts_its_words_in_passing(garden):
    rows = {row["id"]: row for row in garden.papers("hedge trimming")}
    assert NAMED | {"clip"} <= set(rows) <= NAMED | {"clip", "fund"}
    assert "fund" not in ids(garden.papers("hedge trimming", sure=True))
    assert rows["s0"]["why"] == "addresses hedge trimming"
    assert rows["s0"]["evidence"] == "We study hedge trimming with shears."
    assert rows["clip"]["why"] == "has hedge; lacks trimming, but is like the topic's other papers"
    assert rows["clip"]["score"] < rows["s0"]["score"]


def test_a_topic_may_be_free_text_and_its_quoted_phrases_are_exact(garden):
    assert ids(garden.papers("trimming of overgrown hedges", limit=6)) == NAMED | {"clip"}
    assert ids(garden.papers('"hedge trimming"')) == NAMED


def test_families_have_their_own_benchmarks_and_baselines(garden):
    rows = garden.papers("hedge trimming")
    families = {(row["family"], *row["benchmarks"], *row["baselines"]) for row in rows if row["id"].startswith("g")}
    assert families == {("goats", "YewBench", "GrazeNet")}


def test_a_dataset_an_id_and_no_variants_go_by_the_graph_alone(garden):
    assert ids(garden.papers("YewBench")) == {"g0", "g1"}
    assert ids(garden.papers("task:hedge-trimming")) == ids(garden.papers("hedge trimming", variants=False)) == NAMED


def test_year_venue_and_limit_narrow_the_list(garden):
    assert ids(garden.papers("hedge trimming", year=2024)) == {"s0", "s1", "s2"}
    assert ids(garden.papers("hedge trimming", venue="yard")) == {"s0", "s1", "s2"}
    assert ids(garden.papers("hedge trimming", limit=5)) == NAMED


def test_within_counts_what_papers_lists_and_a_second_one_adds_to_it(garden):
    topics = ("--within", "hedge trimming", "--within", "pond dredging")
    rows = json.loads(run("top", "benchmark", *topics, "--format", "json", "--atlas", garden.folder).stdout)
    assert {row["name"]: row["papers"] for row in rows} == {"BoxBench": 3, "YewBench": 2, "MudBench": 1}
    assert rows[0]["total"] == len(garden.papers("hedge trimming", "pond dredging"))


def test_a_topic_without_papers_is_never_counted_in_silence(garden):
    assert garden.papers("zebra dentistry") == []
    with pytest.raises(AtlasError, match=r"no paper is on 'YewBnech'.*did you mean 'YewBench'"):
        garden.top(within="YewBnech")
    with pytest.warns(AtlasWarning, match="no paper is on 'zebras'"):
        assert garden.top(within=["zebras", "pond dredging"])[0]["total"] == 1


@pytest.mark.parametrize(("topics", "message"), [((), "name a topic"), ((" ",), "empty"), (("?!",), "no word")])
def test_a_topic_needs_words(garden, topics, message):
    with pytest.raises(AtlasError, match=message):
        garden.papers(*topics)


@pytest.mark.parametrize("format", ["table", "json", "csv", "bibtex", "ris", "markdown"])
def test_every_format_lists_every_paper(garden, format):
    printed = run("papers", "hedge trimming", "--format", format, "--atlas", garden.folder).stdout
    assert all(f"part {id}" in printed for id in NAMED)


def test_a_question_in_plain_words_gets_its_best_answers(garden):
    rows = garden.search("how can goats keep my unruly hedges short?", types="paper", limit=2)
    assert ids(rows) == {"g0", "g1"}
    assert (rows[0]["matched"], rows[0]["missing"]) == (["goats", "hedges"], ["keep", "unruly", "short"])


def test_a_prefix_matches_with_or_without_its_hyphen(make):
    atlas = make(paper("On pre-training.", id="a"), paper("On pretraining.", id="b"), paper("On owls.", id="c"))
    assert ids(atlas.search("pretraining")) == ids(atlas.search("pre-training")) == {"a", "b"}


def test_an_index_that_grew_or_was_damaged_answers_as_a_new_one(garden, tmp_path):
    garden.search("goats")
    atlas = Atlas(shutil.copytree(garden.folder, tmp_path / "atlas"))
    atlas_of(atlas.folder, [on_hedges("g2", "goats", "YewBench", "GrazeNet")])
    grown = atlas.similar("g2", limit=0)
    (atlas.folder / keeping.FILE).write_bytes(b"damaged")
    keeping._latest.clear()
    assert atlas.similar("g2", limit=0) == grown
    assert ids(grown[:2]) == {"g0", "g1"}
