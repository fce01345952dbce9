"""The embedded engine answers as Neo4j does, or says where it may not."""

import re
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperatlas import AtlasError, AtlasWarning
from paperatlas.queries.cypher.running import plan
from paperatlas.queries.cypher.tokens import tokens
from tests.cypher.cases import ROWS, VALUES

pytestmark = pytest.mark.filterwarnings("error::paperatlas.AtlasWarning")


@pytest.mark.parametrize(("expression", "value"), VALUES)
def test_expression(ask, expression, value):
    assert repr(ask(f"RETURN {expression}")) == repr([[value]])  # repr tells 1 from 1.0


@pytest.mark.parametrize(("cypher", "rows"), ROWS)
def test_query(ask, cypher, rows):
    assert repr(ask(cypher)) == repr(rows)


@pytest.mark.parametrize(
    ("cypher", "rows", "warning"),
    [
        ("MATCH (n:task) RETURN n", [], "there is no label task; did you mean Task?"),
        ("MATCH ()-[:USE]->() RETURN 1", [], "no relationship type USE; did you mean USES?"),
        ("MATCH (n:Task) RETURN n.Name", [[None]], "no Task has the property Name, so it is null; did you mean name?"),
        ("MATCH (n:Task) RETURN n.label", [[None]], "write labels(n)[0]"),
        ("MATCH (p:Paper {year: '2023'}) RETURN p", [], "an integer is compared with a string"),
        ("RETURN 1 <> '1', 1 < '2'", [[True, None]], "an integer is compared with a string"),
        ("RETURN 1 IN ['1']", [[False]], "never found"),
        ("MATCH (n:Task) RETURN n.aliases CONTAINS 'parsing'", [[None]], "CONTAINS needs two strings"),
        ("MATCH (n:Task) RETURN id(n) >= 0", [[True]], "use n.id"),
        ("MATCH ({name: 'BazNet'})-[:EXTENDS*]->(m) RETURN count(m)", [[2]], "stops at 30 hops"),
        ("MATCH p = shortestPath((:Task)-[*]-(:Metric)) WHERE length(p) > 2 RETURN p", [], "filters the shortest"),
        ("MATCH (n:Task) WITH n ORDER BY n.id MATCH (n)--(:Paper) RETURN 1 LIMIT 1", [[1]], "repeat ORDER BY"),
        ("RETURN [1, null] = [2, null]", [[False]], "nulls inside lists"),
    ],
)
def test_warning(ask, cypher, rows, warning):
    with pytest.warns(AtlasWarning, match=re.escape(warning)):
        assert ask(cypher) == rows


@pytest.mark.parametrize(
    ("cypher", "message"),
    [
        ("MATCH (n)\nRETURN nn", "line 2, column 8: the variable nn is not defined here; did you mean n?"),
        ("MATCH (n RETURN n", "line 1, column 10: expected ), but found RETURN"),
        ("MATCH (n)", "expected MATCH, OPTIONAL MATCH, UNWIND, WITH or RETURN, but the query ends"),
        ("", "but the query ends"),
        ("RETURN 'abc", "column 8: this quote is never closed"),
        ("RETURN 1 != 2", "write <>"),
        ("RETURN $x", "--param x=VALUE"),
        ("RETURN 1, 1", "two columns are called 1"),
        ("RETURN 1 AS a UNION RETURN 1 AS b", "same columns"),
        ("RETURN 1 LIMIT -1", "0 or more"),
        ("RETURN 99999999999999999999", "64 bits"),
        ("RETURN toLowr('a')", "did you mean toLower?"),
        ("RETURN apoc.text.join(['a'], '')", "APOC"),
        ("RETURN 'a' =~ '('", "cannot use this regular expression"),
        ("RETURN 'a' =~ '[a-z&&[^b]]'", "nested character classes"),
        ("RETURN coalesce(1, 'a')", "convert one"),
        ("RETURN 1 / 0", "divided by zero"),
        ("RETURN substring('a', -1)", "cannot be negative"),
        ("RETURN [x IN [1] | [y IN [2] | x + y]]", "UNWIND the outer list"),
        ("RETURN " + "(" * 500 + "1" + ")" * 500, "nested too deeply"),
        ("MATCH (n) RETURN [(n)-->(m) | m.name]", "write OPTIONAL MATCH and collect()"),
        ("MATCH (n) RETURN size((n)-->())", "COUNT { ... }"),
        ("MATCH (n) CALL { RETURN 1 AS x } RETURN x", "write WITH, OPTIONAL MATCH or COUNT"),
        ("MATCH (n) WHERE count(*) > 1 RETURN n", "only among the items of WITH or RETURN"),
        ("MATCH (n) WHERE exists(n.name) RETURN n", "write x IS NOT NULL"),
        ("MATCH (n) RETURN n ORDER BY n", "sort by a property"),
        ("MATCH (n) RETURN DISTINCT n.name ORDER BY n.id", "the variable n is not defined here"),
        ("MATCH ()-[*1..99]-() RETURN 1", "30 hops at most"),
    ],
    ids=lambda text: text[:40],
)
def test_refusal_says_what_to_write(ask, cypher, message):
    with pytest.raises(AtlasError, match=re.escape(message)):
        ask(cypher)


def test_columns_are_named_as_written():
    (statement,) = plan("MATCH (`a b`) RETURN `a b`, count( * ), 1 AS `x``y`", {}).statements
    assert list(statement.columns) == ["a b", "count( * )", "x`y"]


_SCALARS = st.none() | st.booleans() | st.integers(-(2**63) + 1, 2**63 - 1) | st.floats(allow_nan=False) | st.text()


@given(_SCALARS | st.lists(st.text(), max_size=3) | st.dictionaries(st.text(), _SCALARS, max_size=3))
def test_a_parameter_comes_back_unchanged(ask, value):
    assert ask("RETURN $p", p=value) == [[value]]


@settings(max_examples=40)
@given(st.lists(st.integers(0, 9), max_size=4), st.integers(-6, 6), st.integers(-6, 6))
def test_slices_are_pythons(ask, items, start, end):
    item = items[start] if -len(items) <= start < len(items) else None
    assert ask("RETURN $l[$a..$b], $l[$a]", l=items, a=start, b=end) == [[items[start:end], item]]


def test_a_query_that_lacks_any_one_token_is_translated_or_refused_in_a_line():
    warnings.simplefilter("ignore")
    messages = []
    for cypher, _ in ROWS:
        for token in tokens(cypher):
            try:
                plan(cypher[: token.at] + cypher[token.at + len(token.text) :], {})
            except AtlasError as error:
                messages.append(str(error))
    assert messages
    assert not any("\n" in message for message in messages)
