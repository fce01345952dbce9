"""The tools give the API's answers, in pages."""

import inspect
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperatlas import Atlas
from paperatlas.serving.paging import MOST_CHARACTERS, Answer, page

NOT_OFFERED = {"self", "uri", "user", "password", "database", "draft", "columns", "encoding"}
OWN_ARGUMENTS = {"show": ["relation"], "results": ["limit", "quotes"]}
QUESTIONS = [
    ("search", ["stack traces"], {"text": "stack traces"}),
    ("papers", ["issue resolution"], {"topics": "issue resolution"}),
    ("results", ["SWE-bench"], {"name": "SWE-bench"}),
    ("top", ["benchmark", "dataset"], {"types": ["benchmark", "dataset"]}),
    ("top", ["task"], {"types": "task"}),
    ("compare", ["Stepwarden", "Retroquill"], {"a": "Stepwarden", "b": "Retroquill"}),
    ("similar", ["Stepwarden"], {"paper": "Stepwarden"}),
    ("path", ["issue resolution", "GSM8K"], {"a": "issue resolution", "b": "GSM8K"}),
    ("trends", [], {}),
]


def sources(rows):
    """A cell is compared without its caption, which a reply gives only once."""
    return [(row.get("name"), row["paper"], row["evidence"].partition(" — ")[0]) for row in rows]


def test_the_tools_have_the_arguments_of_the_api(client):
    assert len(client.tools()) == 13
    for name, tool in client.tools().items():
        assert tool.annotations.read_only_hint
        if name != "read":
            expected = inspect.signature(getattr(Atlas, name)).parameters.keys() - NOT_OFFERED
            assert tool.input_schema["properties"].keys() == expected | {"offset", *OWN_ARGUMENTS.get(name, [])}


@pytest.mark.parametrize(("tool", "positional", "arguments"), QUESTIONS)
def test_each_row_is_the_apis_and_has_its_source(client, example, tool, positional, arguments):
    expected = sources(getattr(example, tool)(*positional))
    assert sources(client.rows(tool, **arguments)) == expected != []


def test_show(client, example):
    card = example.show("Retroquill")
    assert client.ask("show", name="Retroquill")["aliases"] == card["aliases"]
    assert sources(client.rows("show", name="Retroquill")) == sources(card["links"] + card["results"])


def test_a_board_that_is_cut_says_so(client):
    reply = client.ask("results", name="SWE-bench", variants=False, limit=1)
    [board] = reply["groups"]
    assert (board["total"], [(row["rank"], row["text"]) for row in board["rows"]]) == (2, [(1, "28.3%")])
    assert "resolve rate" in board["board"] and "1 lower or folded row left out" in reply["notes"][0]


def test_one_relation_of_show(client):
    assert client.ask("show", name="Retroquill")["relations"]["EXTENDS out"] == 1
    assert [row["name"] for row in client.rows("show", name="Retroquill", relation="extends")] == ["self-consistency"]
    assert "its relations are: proposes" in client.error("show", name="Retroquill", relation="likes")


def test_an_answer_says_when_its_limit_may_have_cut_it(client):
    assert client.ask("top", limit=2)["notes"] == ["`limit` is 2; a higher one may give more."]
    assert "notes" not in client.ask("top", limit=0)


def test_review_takes_a_text_and_no_path(client, example, tmp_path):
    draft = "We propose Quillet, a process reward model for mathematical reasoning. It reaches 61.2% accuracy on GSM8K."
    expected = [(row["point"], row["finding"], row["paper"]) for row in example.review(text=draft)]
    assert [(row["point"], row["finding"], row.get("paper")) for row in client.rows("review", text=draft)] == expected
    assert "closest" in {point for point, _, _ in expected}
    (tmp_path / "draft.txt").write_text(draft)
    assert "no argument 'draft'" in client.error("review", draft=str(tmp_path / "draft.txt"))


def test_a_pasted_draft_opens_no_file_that_it_points_to(client, example, tmp_path):
    attached = tmp_path / "attached.tex"
    attached.write_text(
        r"\documentclass{article}\title{Quillet}\begin{document}\begin{abstract}"
        r"We propose Quillet, a process reward model. It reaches 61.2\% accuracy on GSM8K.\end{abstract}\end{document}"
    )
    title = "title = {Process reward models for mathematical reasoning}"
    bare, pointing = f"@article{{draft, {title}}}", f"@article{{draft, {title}, file = {{{attached}}}}}"
    (tmp_path / "draft.bib").write_text(pointing)

    def findings(rows):
        return [(row["point"], row["finding"], row.get("paper")) for row in rows]

    without_the_file = findings(client.rows("review", text=bare))
    assert findings(client.rows("review", text=pointing)) == without_the_file
    assert findings(example.review(tmp_path / "draft.bib")) != without_the_file


def test_schema(client, example):
    rows = client.rows("schema")
    assert [(row["name"], row["count"], row["properties"]) for row in rows] == [
        (row["name"], row["count"], row["properties"]) for row in example.schema()
    ]


def test_pages_hold_every_row_once_and_each_names_its_papers(client, example):
    first = client.ask("top", limit=0, quotes=2)
    second = client.ask("top", limit=0, quotes=2, offset=first["next_offset"])
    every = example.top(limit=0)
    assert first["next_offset"] + first["rows_left"] == len(every)
    assert sources(client.rows("top", limit=0, quotes=2)) == sources(every)
    for reply in (first, second):
        cited = [each for row in reply["groups"][0]["rows"] for each in (row, *row.get("quotes", []))]
        assert sorted(each["paper"] for each in cited if "title" in each) == sorted({each["paper"] for each in cited})


def test_a_row_that_is_too_large_is_cut_and_says_so(client):
    [row] = client.rows("query", cypher="MATCH (p:Paper) RETURN collect(p.abstract) AS all, null AS none")
    assert row["all"][-1].endswith("more)") and row["none"] is None


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 20_000)), max_size=12), st.integers(0, 20_000))
def test_no_page_is_too_long_and_no_row_is_lost(sizes, head):
    rows = [({"group": "g" * 900 * group}, {"at": at, "text": '"' * size}) for at, (group, size) in enumerate(sizes)]
    answer, seen, offset = Answer(rows, {"abstract": "a" * head}, notes=["note " * 500] * 5), [], 0
    while offset is not None:
        text = page(answer, offset)
        assert len(text) <= MOST_CHARACTERS
        reply = json.loads(text)
        seen += [row["at"] for group in reply.get("groups", []) for row in group["rows"]]
        offset = reply.get("next_offset")
    assert seen == list(range(len(rows)))


def test_a_warning_and_an_empty_answer_come_as_notes(client):
    assert "Try fewer or other words" in client.ask("search", text='"woollen socks"')["notes"][-1]
    reply = client.ask("query", cypher="MATCH (n:Zzz) RETURN n")
    assert reply["notes"][0] == "there is no label Zzz; the tool `schema` lists them"


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        ("show", {"name": "Retroquil"}, "did you mean 'Retroquill'"),
        ("show", {}, "`name`: field required. show takes name, limit"),
        ("top", {"type": "task"}, "did you mean `types`?"),
        ("top", {"limit": "many"}, "`limit`: input should be a valid integer"),
        ("top", {"limit": 3, "offset": 3}, "only 3 rows; for more, raise `limit`"),
        ("top", {"offset": -1}, "greater than or equal to 0"),
        ("build", {}, "the tools are search"),
        ("query", {"cypher": "RETURN $x"}, "(`parameters` x=VALUE)"),
        ("query", {"cypher": "RETURN 1", "timeout": 600}, "at most 60 seconds"),
        ("query", {"cypher": "RETURN 1", "password": "invented"}, "no argument 'password'"),
        ("query", {"cypher": "MATCH (p) DETACH DELETE p"}, "can only read"),
    ],
)
def test_an_error_says_what_to_try(client, tool, arguments, advice):
    assert advice in client.error(tool, **arguments)


def test_a_query_past_its_time_limit_does_not_end_the_next(client):
    endless = "MATCH (a), (b), (c), (d), (e) WHERE a.id + b.id + c.id > d.id + e.id RETURN count(*)"
    assert "time limit" in client.error("query", cypher=endless, timeout=0.2)
    assert client.rows("query", cypher="RETURN $x AS x", parameters={"x": 1}) == [{"x": 1}]
