import re
from pathlib import Path

import pytest

from paperatlas.queries.cypher.answers import answer

COOKBOOK = Path(__file__).parents[2] / "docs" / "cookbook.md"


@pytest.mark.filterwarnings("error::paperatlas.AtlasWarning")
def test_each_question_has_an_answer_in_the_example_and_needs_no_warning(example):
    recipes = re.findall(r"^## (.*?)$.*?```cypher\n(.*?)```", COOKBOOK.read_text(encoding="utf-8"), re.M | re.S)
    with example._graph() as graph:
        assert [question for question, cypher in recipes if not answer(graph, cypher, {})] == []
    assert len(recipes) >= 20
