"""What is taken out of an invented whole paper's extraction."""

from dataclasses import replace

import pytest

from paperatlas.extractors.body.pruning import pruned
from tests.whole_papers import whole


@pytest.mark.parametrize(("confidence", "types"), [(0.9, ["Method"]), (0.2, ["Benchmark", "Method"])])
def test_a_name_that_a_table_surely_gives_has_no_second_type_from_the_text(confidence, types):
    facts = "B OakNet = evaluated_on", "M* ElmNet = proposes", "M OakNet = compares", "B BirdSet", "E accuracy"
    rows = [("accuracy", "BirdSet"), ("ElmNet", "90"), ("OakNet", "80")]
    _, found = whole("We offer ElmNet.", "We test against OakNet on BirdSet for accuracy.", *facts, rows=rows)
    found = replace(found, results=tuple(replace(result, confidence=confidence) for result in found.results))
    assert [entity.type for entity in pruned(found).entities if entity.forms == ("OakNet",)] == types
