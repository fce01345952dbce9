import random
from itertools import combinations
from math import log2

import networkx
import pytest

from paperatlas.errors import AtlasError
from tests.support import naming, run


def names(steps):
    return [steps[0]["from_name"], *(step["to_name"] for step in steps)]


def using(id, *things):
    return naming(id, *(f"M {thing} = uses" for thing in things))


def test_a_chain_runs_through_the_main_contribution_with_its_sentences(field):
    steps = field.path("bird tracking", "optical flow")
    assert names(steps) == ["bird tracking", "FooNet", "optical flow"]
    assert [(s["relation"], s["direction"], s["paper"], s["evidence"]) for s in steps] == [
        ("ADDRESSES", "in", "foo", "We propose FooNet for bird tracking."),
        ("USES", "out", "foo", "It uses optical flow."),
    ]
    assert [s["direction"] for s in field.path("optical flow", "bird tracking")] == ["in", "out"]


def test_a_paper_can_be_an_end(field):
    assert names(field.path("owl", "OwlSet")) == ["Owls", "OwlSet"]


def test_a_longer_chain_is_preferred_to_a_hub(make):
    crowd = [using(f"c{n}", "hub") for n in range(300)]
    chain = [using("p", "alpha", "hub", "beta"), using("q", "beta", "gamma"), using("r", "gamma", "omega", "hub")]
    assert names(make(*crowd, *chain).path("alpha", "omega"))[::2] == ["alpha", "beta", "gamma", "omega"]


def test_a_longer_chain_is_preferred_to_mere_mentions(make):
    atlas = make(naming("m", "M alpha", "M omega"), using("p", "alpha", "beta"), using("q", "beta", "omega"))
    assert {step["relation"] for step in atlas.path("alpha", "omega")} == {"USES"}


def test_mentions_will_do_where_there_is_nothing_else(make):
    assert names(make(naming("m", "M alpha", "M omega")).path("alpha", "omega")) == ["alpha", "Paper m", "omega"]


def test_a_shared_method_is_preferred_to_a_shared_metric(make):
    facts = ("E accuracy = measured_by", "M pruning = uses")
    atlas = make(naming("p", "M alpha = uses", *facts), naming("q", "M omega = uses", *facts), using("r", "pruning"))
    assert names(atlas.path("alpha", "omega"))[2] == "pruning"


def test_the_chain_is_as_cheap_as_any_in_the_whole_graph(make):
    chance = random.Random(0)
    things = [f"{a}{b} search" for a in ("ka", "lo", "mi", "nu") for b in ("bar", "dol", "fen", "gup", "hix")]
    picks = [set(chance.choices(things, range(20, 0, -1), k=2)) for _ in range(30)]
    atlas = make(*(using(f"p{n}", *sorted(own)) for n, own in enumerate(picks)))
    whole = networkx.Graph(atlas.to_networkx())
    papers = dict(whole.nodes(data="papers"))
    toll = {node: 0.6 * log2(count) if count else 1.5 for node, count in papers.items()}
    for a, b in list(combinations(sorted(filter(papers.get, papers)), 2))[::3]:
        steps = atlas.path(a, b)
        assert bool(steps) == networkx.has_path(whole, a, b)
        if steps:
            best = networkx.dijkstra_path_length(whole, a, b, lambda _, there, edge: 1.1 + toll[there])
            assert sum(1.1 + toll[step["to_id"]] for step in steps) == pytest.approx(best)


def test_no_chain_is_an_empty_answer(field):
    done = run("path", "FooNet", "island effect", "--atlas", field.folder, "--format", "json")
    assert (done.exit_code, done.stdout) == (0, "[]\n")
    assert "No chain" in done.stderr


def test_the_ends_must_differ(field):
    with pytest.raises(AtlasError, match="the same thing"):
        field.path("FooNet", "foonet")


def test_the_seeds_join_sfda_to_the_cut_statistic_by_safecut(seeds):
    steps = seeds.path("SFDA", "cut statistic")
    assert [(step["relation"], step["to_name"]) for step in steps] == [
        ("ADDRESSES", "SafeCut"),
        ("USES", "cut statistic"),
    ]
    printed = run("path", "SFDA", "cut statistic", "--atlas", seeds.folder).stdout
    assert all(step["evidence"] in printed for step in steps)
