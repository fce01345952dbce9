"""The embedded engine answers as Neo4j does, or says where it may not."""

import re
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperatlas import AtlasError, AtlasWarning
from paperatlas.queries.cypher.tokens import tokens
from tests.cypher.cases import BEYOND_NEO4J, ROWS, VALUES
from tests.support import atlas_of, naming

pytestmark = pytest.mark.filterwarnings("error::paperatlas.AtlasWarning")


@pytest.mark.parametrize(("expression", "value"), VALUES)
def test_expression(ask, expression, value):
    assert repr(ask(f"RETURN {expression}")) == repr([[value]])  # repr tells 1 from 1.0


@pytest.mark.parametrize(("cypher", "rows"), ROWS + BEYOND_NEO4J)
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
        ("RETURN 1 IN ['1']", [[False]], "an integer is compared with a string"),
        ("MATCH (n:Task) RETURN n.aliases CONTAINS 'parsing'", [[None]], "CONTAINS needs two strings"),
        ("MATCH (n:Task) RETURN id(n) >= 0", [[True]], "use n.id"),
        ("MATCH (n:Task) RETURN n.name ORDER BY n", [["parsing"]], "use a property, such as n.id"),
        ("MATCH (n:Task) RETURN [x IN [n] | x.nam]", [[[None]]], "did you mean name?"),
        ("MATCH (n:Benchmark {name: 'TreeSet'}) RETURN count(n)", [[0]], "write (n:Dataset {name: 'TreeSet'})"),
        ("MATCH (n:Benchmark) WHERE 'TreeSet' IN n.aliases RETURN n", [], "has it as the Dataset 'TreeSet'"),
        ("MATCH (n) WHERE n.name IN ['foonet'] RETURN n", [], "has it as the Method 'FooNet'"),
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
        ("RETURN 9223372036854775807 + 1", "64 bits"),
        ("RETURN size(range(1, 2000000000))", "2,000,000,000 items, and the limit is 50,000,000"),
        ("RETURN toLower(1)", "column 8: toLower() cannot take an integer"),
        ("UNWIND ['a'] AS x RETURN 1, sum(x)", "column 29: this aggregate needs numbers, not a string"),
        ("UNWIND [1] AS x MATCH (x) RETURN x", "the variable x is an integer, not a node"),
        ("MATCH (n) WHERE n.id RETURN n", "a condition needs a boolean, not a string"),
        ("MATCH (n) RETURN n LIMIT n.papers", "a variable cannot stand here"),
        ("MATCH (a), (b) RETURN a < b", "compare a property"),
        ("RETURN 1 / 0", "divided by zero"),
        ("RETURN substring('a', -1)", "cannot be negative"),
        ("RETURN " + "(" * 500 + "1" + ")" * 500, "nested too deeply"),
        ("MATCH (n) RETURN size((n)-->())", "COUNT { ... }"),
        ("MATCH (n) CALL { RETURN 1 AS x } RETURN x", "write WITH, OPTIONAL MATCH or COLLECT"),
        ("MATCH (n) WHERE count(*) > 1 RETURN n", "only among the items of WITH or RETURN"),
        ("MATCH (n) WHERE exists(n.name) RETURN n", "write x IS NOT NULL"),
        ("MATCH (n) RETURN DISTINCT n.name ORDER BY n.id", "the variable n is not defined here"),
    ],
    ids=lambda text: text[:40],
)
def test_refusal_says_what_to_write(ask, cypher, message):
    with pytest.raises(AtlasError, match=re.escape(message)):
        ask(cypher)


def test_an_alias_in_the_place_of_a_name_gets_a_hint(tmp_path):
    atlas = atlas_of(tmp_path, [naming("a", "M Foo Network | FooNet")])
    [row] = atlas.query("MATCH (m:Method) RETURN m.name AS name, [a IN m.aliases WHERE a <> m.name][0] AS alias")
    with pytest.warns(AtlasWarning, match=f"the Method '{row['name']}'.* or WHERE '{row['alias']}' IN n.aliases"):
        assert atlas.query("MATCH (m {name: $alias}) RETURN m", row) == []


def test_rand_is_drawn_for_each_row(ask):
    [[count]] = ask("MATCH (a), (b), (c) WHERE rand() < 0.5 RETURN count(*)")
    assert 0 < count < ask("MATCH (a), (b), (c) RETURN count(*)")[0][0]


def test_columns_are_named_as_written(small):
    [row] = small.query("MATCH (`a b`:Task) RETURN `a b`, count( * ), 1 AS `x``y`")
    assert list(row) == ["a b", "count( * )", "x`y"]


_SCALARS = st.none() | st.booleans() | st.integers(-(2**63) + 1, 2**63 - 1) | st.floats(allow_nan=False) | st.text()


@given(_SCALARS | st.lists(st.text(), max_size=3) | st.dictionaries(st.text(), _SCALARS, max_size=3))
def test_a_parameter_comes_back_unchanged(ask, value):
    assert ask("RETURN $p", p=value) == [[value]]


@settings(max_examples=40)
@given(st.lists(st.integers(0, 9), max_size=4), st.integers(-6, 6), st.integers(-6, 6))
def test_slices_are_pythons(ask, items, start, end):
    item = items[start] if -len(items) <= start < len(items) else None
    assert ask("RETURN $l[$a..$b], $l[$a]", l=items, a=start, b=end) == [[items[start:end], item]]


def test_a_query_that_lacks_any_one_token_is_answered_or_refused_in_a_line(ask):
    warnings.simplefilter("ignore")
    messages = []
    for cypher, _ in ROWS:
        for token in tokens(cypher):
            try:
                ask(cypher[: token.at] + cypher[token.at + len(token.text) :])
            except AtlasError as error:
                messages.append(str(error))
    assert messages
    assert not any("\n" in message for message in messages)
