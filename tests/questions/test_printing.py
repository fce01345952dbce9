"""What holds for every question, in every format."""

import csv
import io
import json

import pytest
from rich.cells import cell_len

from tests.support import paper, run

QUESTIONS = [
    ("show", "FooNet"),
    ("show", "foo"),
    ("search", "tracking"),
    ("path", "optical flow", "OwlSet"),
    ("results", "BirdBench"),
    ("top", "method"),
    ("compare", "FooNet", "BarNet"),
    ("similar", "FooNet"),
    ("trends", "FooNet", "accuracy"),
]
each_question = pytest.mark.parametrize("question", QUESTIONS, ids=" ".join)


def rows_of(atlas, question, **options):
    answer = getattr(atlas, question[0])(*question[1:], **options)
    return answer["links"] if question[0] == "show" else answer


@each_question
def test_json_is_what_the_method_returns(field, question):
    answer = getattr(field, question[0])(*question[1:])
    printed = json.loads(run(*question, "--atlas", field.folder, "--format", "json").stdout)
    assert printed == ([answer] if question[0] == "show" else answer)


@each_question
def test_every_row_quotes_a_sentence_of_its_paper(field, question):
    rows = rows_of(field, question)
    assert rows
    for quote in [*rows, *(quote for row in rows for quote in row.get("quotes", ()))]:
        source = field.show(quote["paper"])
        assert quote["title"] == source["name"]
        assert quote["evidence"]
        assert quote["evidence"] in source["text"]


@each_question
def test_csv_is_flat_with_a_line_for_each_row(field, question):
    lines = list(csv.DictReader(io.StringIO(run(*question, "--atlas", field.folder, "--format", "csv").stdout)))
    assert [line["evidence"] for line in lines] == [row["evidence"] for row in rows_of(field, question)]
    assert not any(cell.startswith(("{", "[")) for line in lines for cell in line.values())


def test_csv_has_a_line_for_each_quote_that_is_asked_for(field):
    printed = run("top", "metric", "--limit", 1, "--quotes", 0, "--atlas", field.folder, "--format", "csv").stdout
    assert [line["paper"] for line in csv.DictReader(io.StringIO(printed))] == ["bar", "foo", "owl"]


@each_question
@pytest.mark.parametrize("width", [60, 80])
def test_the_table_fits_the_terminal_and_quotes_on_request(field, question, width):
    printed = run(*question, "--atlas", field.folder, "--quotes", 1, env={"COLUMNS": str(width)}).stdout
    assert max(map(cell_len, printed.splitlines())) <= width
    assert rows_of(field, question)[0]["evidence"] in " ".join(printed.split())


@each_question
def test_a_missing_atlas_is_one_line(tmp_path, question):
    done = run(*question, "--atlas", tmp_path / "none")
    assert (done.exit_code, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)


@pytest.mark.parametrize("format", ["table", "json", "csv"])
def test_results_are_said_to_be_claims(field, format):
    assert "what the papers claim" in run("results", "BirdBench", "--atlas", field.folder, "--format", format).output


def test_results_say_what_the_terminal_leaves_out(field):
    printed = run("results", "BirdBench", "--limit", 1, "--atlas", field.folder).stdout
    assert "higher is better (1 of 3)" in printed
    assert "2 more tables" in printed


def test_trends_are_plotted_from_zero(field):
    printed = run("trends", "Kalman filter", "accuracy", "--atlas", field.folder).stdout
    assert "0.0%  ···███  33.3%" in printed
    assert "100.0%  ███▆▆▆  66.7%" in printed


@pytest.mark.parametrize("question", [("show", "FooNet"), ("show", "p"), ("search", "FooNet"), ("top",)], ids=" ".join)
def test_a_title_cannot_steer_the_terminal(make, question):
    atlas = make(paper("We propose FooNet.", "M* FooNet = proposes", id="p", title="Red \x1b]0;x\x07 [bold]"))
    printed = run(*question, "--atlas", atlas.folder, "--quotes", 1, color=True).stdout
    assert "[bold]" in printed
    assert "\x1b]" not in printed
    assert "\x07" not in printed
