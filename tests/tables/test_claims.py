"""From terms to claims, by the geometry of invented tables."""

from dataclasses import replace

from paperatlas.document import Citation
from paperatlas.extractors.tables.claims import claims_of
from tests.tables.support import claims, read, table
from training.tables.examples import labelled_tagging
from training.tables.labels import Label


def test_spanning_headers_and_columns_that_are_no_results():
    grid = table("""
               |        | Quiz {2}  | Riddle
        Method | Params | EM | F1   | F1
        Elm    | 12     | 1  | 2    | 3
    """)
    assert read(grid, rival="Elm", data="Quiz | Riddle", metric="EM | F1", skip="Params") == {
        1: ("Elm", "Quiz", "EM"),
        2: ("Elm", "Quiz", "F1"),
        3: ("Elm", "Riddle", "F1"),
    }


def test_a_table_on_its_side_with_its_metric_in_the_caption():
    grid = table("Data | Elm | Oak \n Quiz | 1 | 2", "Accuracy on the dev sets.")
    found = read(grid, rival="Elm", own="Oak", data="Quiz", metric="Accuracy", split="dev")
    assert found == {1: ("Elm", "Quiz", "Accuracy", "dev"), 2: ("Oak", "Quiz", "Accuracy", "dev")}


def test_a_caption_with_two_benchmarks_gives_none():
    grid = table("Method | F1 \n Elm | 1", "Results on Quiz and Riddle.")
    assert read(grid, rival="Elm", data="Quiz | Riddle", metric="F1") == {1: ("Elm", None, "F1")}


def test_an_average_is_not_on_a_benchmark_that_heads_another_column():
    grid = table("Method | Quiz | Avg. \n Elm | 1 | 2", "We gain most on Quiz.")
    assert read(grid, rival="Elm", data="Quiz", split="Avg.")[2] == ("Elm", None, None, "Avg.")


def test_section_titles():
    grid = table("""
        Method | F1
        Quiz {2}
        Baselines {2}
        Elm | 1
        5-shot {2}
        Oak | 2
        Riddle {2}
        Elm | 3
    """)
    found = read(grid, rival="Elm | Oak", data="Quiz | Riddle", metric="F1", protocol="5-shot")
    assert found == {1: ("Elm", "Quiz", "F1"), 2: ("Oak", "Quiz", "F1", "5-shot"), 3: ("Elm", "Riddle", "F1")}


def test_a_label_holds_for_its_group_of_rows_wherever_it_stands():
    grid = table("""
        Data   | Method | F1
        ---
        Quiz   | Elm | 1
               | Oak | 2
        ---
               | Elm | 3
        Riddle | Oak | 4
               | Ash | 5
    """)
    found = read(grid, rival="Elm | Oak | Ash", data="Quiz | Riddle")
    assert [on for _, on, _ in found.values()] == ["Quiz", "Quiz", "Riddle", "Riddle", "Riddle"]


def test_tables_side_by_side_and_one_under_another():
    grid = table("""
        Method | Quiz   | Method | Quiz
        Elm    | 1      | Oak    | 2
        Method | Riddle | Method | Riddle
        Elm    | 3      | Oak    | 4
    """)
    found = read(grid, rival="Elm | Oak", data="Quiz | Riddle")
    assert [row[:2] for row in found.values()] == [
        ("Elm", "Quiz"),
        ("Oak", "Quiz"),
        ("Elm", "Riddle"),
        ("Oak", "Riddle"),
    ]


def test_rows_that_build_on_the_row_before():
    grid = table("Method | F1 \n Elm 7B | 1 \n + Graft | 2 \n Oak | 3 \n w/o bark | 4")
    found = read(grid, rival="Elm", own="Graft | Oak", model="7B", variant="w/o bark")
    assert found[2] == ("Graft", None, None, "Elm", "7B")
    assert found[4] == ("Oak", None, None, "w/o bark")


def test_ticks_and_bare_numbers_are_named_by_their_columns():
    grid = table("Bark | Sap | Shots | F1 \n ✓ | ✗ | 5 | 1.5")
    assert read(grid, variant="@Bark | @Sap", protocol="@Shots") == {1.5: (None, None, None, "Shots 5", "Bark")}


def test_two_figures_in_a_cell():
    grid = table("Method | EM/F1 | Quiz \n Elm | 1/2 | 3/4")
    found = read(grid, rival="Elm", metric="EM | F1", data="Quiz")
    assert (found[1], found[2]) == (("Elm", None, "EM"), ("Elm", None, "F1"))
    assert found[3][3:] != found[4][3:]


def test_a_metric_in_two_levels():
    grid = table(" | Recall {2} \n Method | @1 | @5 \n Elm | 10 | 20")
    assert [row[2] for row in read(grid, rival="Elm", metric="Recall | @1 | @5").values()] == ["Recall@1", "Recall@5"]


def test_arrows_and_bold_type_tell_which_way_is_better():
    grid = table("Method | Drift ↓ | Grip | Slip | Sway \n Elm | *3 | 1 | *1 | 1 \n Oak | 2 | *2 | 2 | 2")
    found = claims(grid, rival="Elm | Oak", metric="Drift | Grip | Slip | Sway")
    assert [claim.better for claim in found[:4]] == ["lower", "higher", "lower", None]


def test_a_double_metric_is_one_for_each_figure_whatever_else_comes_in_twos():
    grid = table("Method | Top-1/Top-5 Error \n Elm (N=6, F=8) | 21 / 5")
    assert read(grid, rival="Elm", variant="N=6 | F=8", metric="Top-1/Top-5 Error") == {
        21: ("Elm", None, "Top-1", "N=6", "F=8"),
        5: ("Elm", None, "Top-5 Error", "N=6", "F=8"),
    }


def test_a_captions_two_benchmarks_do_not_part_the_figures_under_a_third():
    grid = table("Method | Quiz \n Elm | 1/2", "Results on Riddle and Puzzle.")
    assert read(grid, rival="Elm", data="Quiz | Riddle | Puzzle")[2] == ("Elm", "Quiz", None, "figure 2 of 2")


def test_of_two_methods_in_a_row_the_cited_one_is_not_the_backbone():
    grid = table("Method | LLM | F1 \n Elm [1] | Oak | 1")
    cells = [replace(cell, citations=(Citation(4, 7, 0),)) if "[" in cell.text else cell for cell in grid.cells]
    assert read(replace(grid, cells=tuple(cells)), rival="Elm | Oak")[1] == ("Elm", None, None, "Oak")


def test_a_doubtful_setting_holds_for_all_rows_only_from_the_captions_first_sentence():
    grid = table("Method | F1 \n Elm | 1", "Results on the dev set. Some models use Oak.")
    tagging = labelled_tagging(Label("invented", "", {"rival": ["Elm"], "split": ["dev"], "model": ["Oak"]}), grid)
    (claim,) = claims_of(tagging._replace(terms=[term._replace(confidence=0.5) for term in tagging.terms]))
    assert [setting.text for setting in claim.settings] == ["dev"]
