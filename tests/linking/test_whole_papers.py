"""What tables and citations add to linking. All names and titles here are invented."""

import pytest

from paperatlas.graph.linking.headers import spelled_out
from paperatlas.graph.linking.meanings import Context
from paperatlas.graph.linking.naming import Naming
from paperatlas.graph.linking.senses import Senses

IN_TEXT = [Naming.of("Benchmark", [name]) for name in ("Elm Review Full", "Elm Review Polar", "OakGrande", "AshQA 2")]
IN_TEXT += [Naming.of("Metric", [name]) for name in ("leafiness", "ROUGE", "MLPC")]


@pytest.mark.parametrize(
    ("type", "header", "whole"),
    [
        ("Benchmark", "OakG", "OakGrande"),
        ("Dataset", "Elm R. F.", "Elm Review Full"),
        ("Metric", "Leaf.", "leafiness"),
        ("Metric", "RG-L", "ROUGE-L"),
        ("Benchmark", "Elm", "Elm"),  # it fits two, and lacks their other words
        ("Benchmark", "AshQA", "AshQA"),  # another edition
        ("Benchmark", "Leaf.", "Leaf."),  # another kind
        ("Metric", "ML", "ML"),  # an acronym is not cut shorter
        ("Benchmark", "OakRand", "OakRand"),
    ],
)
def test_a_header_is_what_it_abbreviates_in_its_papers_text(type, header, whole):
    assert spelled_out(Naming.of(type, [header]), IN_TEXT).name == whole


TITLES = {"elm": "FooNet: parsing the trees of elms", "oak": "Counting acorns from the air with FooNet", "user": ""}


def coiner_meant(cited, coiners):
    """Whose FooNet a paper means, if it cites this title beside the name."""
    uses = {Naming("Method", False, "FooNet", cited=cited): ["user"], Naming("Method", True, "FooNet"): coiners}
    senses = Senses(uses, lambda paper: Context(TITLES[paper], 2020, "pars tree elm forest branch grammar bracket"))
    return next(reading.owner for reading in senses.readings if reading.papers == ["user"])


def test_a_citation_tells_which_paper_a_name_is_from():
    assert coiner_meant("Foonet: Parsing the Trees of Elms.", ["elm", "oak"]) == "elm"
    assert coiner_meant("Counting acorns from the air with foonet", ["elm", "oak"]) == "oak"


def test_a_name_is_not_from_a_paper_if_another_work_is_cited_for_it():
    assert coiner_meant("", ["elm"]) == "elm"
    assert coiner_meant("Sorting pebbles on a beach", ["elm"]) == ""
