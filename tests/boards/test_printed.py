import csv
import io
import re

import pytest

from paperatlas.queries.boards.tex import tex
from tests.boards.support import tabled
from tests.support import atlas_of, run

AWKWARD = r"50%_R&D\x{#1}|<b>"


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    papers = [
        tabled("oak", ("OakNet", "0.880±0.002"), ("AshNet", "0.703"), setting=["test"]),
        tabled(
            "elm",
            (f"ElmNet | model={AWKWARD}", "91.2"),
            (f"ElmNet | model={AWKWARD} | variant=w/o gates", "89.9"),
            ("OakNet", "85.1"),
            ("AshNet", "70.3"),
            setting=["test"],
        ),
    ]
    atlas = atlas_of(tmp_path_factory.mktemp("boards"), papers)
    return lambda *arguments: run("results", *arguments, "--atlas", atlas.folder)


def test_the_terminal_folds_variants_and_marks_disputes(printed):
    heading, elm, oak, weakened, ash = printed("BirdSet").stdout.split("\n")[:5]
    assert heading == "BirdSet · accuracy · test · higher is better"
    assert "+1 variant" in elm and "Table 1, p. 3" in elm and "in 2 papers" in ash
    assert "88.0 ± 0.2" in oak and "disputed: also 85.1" in oak and "disputed" in weakened
    assert "w/o gates" in printed("BirdSet", "--limit", "0").stdout
    assert "result:" in printed("BirdSet", "--quotes", "1").stdout


def test_disputes_are_listed_with_whose_figure_each_is(printed):
    _, own, weakened = printed("--disputed").stdout.split("\n")[:3]
    assert "its own paper" in own and "85.1" in weakened and "Study elm" in weakened
    assert printed().exit_code == 2


def test_markdown_keeps_users_text_in_its_cell(printed):
    title, _, *lines = printed("BirdSet", "--format", "markdown").stdout.strip().split("\n")
    cells = [re.split(r"(?<!\\)\|", line)[1:-1] for line in lines]
    assert title.startswith("### BirdSet") and {len(row) for row in cells} == {6}
    assert cells[2][1:3] == [r" ElmNet (50%\_R\&D\\x{\#1}\|\<b\>) ", " **91.2** "]
    assert cells[-1][4] == " [@elm, Table 1, p. 3], [@oak, Table 1, p. 3] "


def test_latex_is_a_booktabs_table_that_cites_the_bibliographys_keys(printed):
    text = printed("BirdSet", "--format", "latex").stdout
    rows = [line for line in text.split("\n") if line.endswith(r"\\")]
    assert {len(re.findall(r"(?<!\\)&", row)) for row in rows} == {5} and not re.search(r"(?<!\\)[%#_]", text)
    assert all(rule in text for rule in (r"\toprule", r"\midrule", r"\bottomrule")) and text.isascii()
    assert r"\textbf{91.2}" in rows[1] and r"\cite[{Table 1, p. 3}]{elm}" in rows[1]


def test_csv_has_a_line_for_each_row_or_for_each_source(printed):
    def lines(*options):
        return list(csv.DictReader(io.StringIO(printed("BirdSet", "--format", "csv", *options).stdout)))

    assert (len(lines()), len(lines("--quotes", "0"))) == (5, 6)


@pytest.mark.parametrize(
    ("text", "typeset"),
    [
        ("ElmNet★ ✓", r"ElmNet{$\star$} {$\surd$}"),
        ("Đặng ą", r"D{\d{a}}ng a"),
        ("𝒟\u200b α", r"D {$\alpha$}"),
        ("木 П", "[U+6728] [U+041F]"),
    ],
)
def test_latex_needs_no_font_for_any_character(text, typeset):
    assert tex(text) == typeset


def test_a_long_board_goes_on_in_a_second_float(tmp_path):
    atlas = atlas_of(tmp_path, [tabled("a", *((f"ANet | model=size {n}", f"{n}.5") for n in range(50)))])
    text = run("results", "BirdSet", "--format", "latex", "--limit", "0", "--atlas", atlas.folder).stdout
    assert (text.count(r"\begin{table}"), text.count("(continued)"), text.count(r"\cite")) == (2, 1, 50)


def test_a_winner_tells_of_a_better_figure_that_has_no_rank(tmp_path):
    papers = [
        tabled("a", ("ANet", "80"), ("Human", "99")),
        tabled("b", ("BNet", "90"), ("OakNet", "7000"), confidence=0.1),
    ]
    text = run("results", "BirdSet", "--limit", "1", "--atlas", atlas_of(tmp_path, papers).folder).stdout
    assert "unranked 90 is better" in text


def test_many_floats_are_set_before_latex_runs_out_of_room(tmp_path):
    paper = tabled("a", *((f"ANet | protocol={n}-shot", "50") for n in range(60)))
    text = run("results", "BirdSet", "--format", "latex", "--limit", "0", "--atlas", atlas_of(tmp_path, [paper]).folder)
    assert [part.count(r"\begin{table}") for part in text.stdout.split(r"\clearpage")] == [40, 20]
