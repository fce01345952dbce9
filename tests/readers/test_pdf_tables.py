"""The tables of invented PDFs."""

import pytest

from tests.readers.pdf_support import LEFT, centred, paragraph, rows, rule, whole

CENTRES = (190, 280, 340, 400, 460)
CAPTION = centred(306, 720, "Table 1: Accuracy on the invented sets.")
HEADER = "Method|Wool|Silk|Linen|Nylon"
DENSE, TIDY = "DenseNet|71.2|65.0|80.3|55.1", "TidyNet|74.8|66.9|83.0|57.4"


def across(*heights):
    return [rule(140, 490, y) for y in heights]


def drawn(table):
    """Row by row, with each cell in all the places that it spans."""
    texts = {
        (cell.row + down, cell.column + right): cell.text
        for cell in table.cells
        for down in range(cell.row_span)
        for right in range(cell.column_span)
    }
    return ["|".join(texts.get((row, at), "") for at in range(table.width)) for row in range(table.height)]


@pytest.fixture
def tables(save):
    def read(*items):
        paper, warnings = whole(save, [*items, *paragraph(300)])
        assert warnings == []
        assert not any("71.2" in passage.text for passage in paper.body.passages)
        return paper.body.tables

    return read


def test_a_ruled_table(tables):
    [table] = tables(CAPTION, *across(708, 692, 663), *rows(696, CENTRES, HEADER, DENSE, TIDY.replace("74", "*74")))
    assert (table.label, table.caption, table.page) == ("Table 1", "Accuracy on the invented sets.", 2)
    assert (drawn(table), table.rules) == ([HEADER, DENSE, TIDY], (0, 1))
    assert [cell.text for cell in table.cells if cell.bold] == ["74.8"]
    assert table.headings == ("1 Introduction",)


def test_a_table_without_rules(tables):
    [table] = tables(CAPTION, *rows(696, CENTRES, HEADER, DENSE, TIDY))
    assert drawn(table) == [HEADER, DENSE, TIDY]


@pytest.mark.parametrize("short_rules", [[], [rule(262, 358, 692), rule(382, 478, 692)]])
def test_headers_over_groups_of_columns(tables, short_rules):
    upper = rows(696, (190, 310, 430), "Method|Socks|Hats")
    lower = rows(682, CENTRES, "|EM|F1|EM|F1", DENSE, TIDY)
    [table] = tables(CAPTION, *across(708, 678, 649), *short_rules, *upper, *lower)
    assert drawn(table) == ["Method|Socks|Socks|Hats|Hats", "Method|EM|F1|EM|F1", DENSE, TIDY]


def test_a_lower_header_under_a_rule(tables):
    upper, lower = rows(696, (190, 310, 430), "Task|Socks|Hats"), rows(682, CENTRES, "Method|EM|F1|P|R", DENSE)
    [table] = tables(CAPTION, *across(708, 692, 678, 663), *upper, *lower)
    assert drawn(table)[0] == "Task|Socks|Socks|Hats|Hats"


def test_headers_that_are_off_centre_over_repeated_columns(tables):
    upper, lower = rows(696, (340, 460), "Socks|Hats"), rows(682, CENTRES, "Method|EM|F1|EM|F1", DENSE, TIDY)
    [table] = tables(CAPTION, *across(708, 678, 649), *upper, *lower)
    assert drawn(table)[0] == "|Socks|Socks|Hats|Hats"


@pytest.mark.parametrize(
    ("title", "row"),
    [
        (centred(190, 682, "Small", font="I"), "Small||||"),
        (centred(315, 682, "Small", font="I"), "Small|Small|Small|Small|Small"),
    ],
)
@pytest.mark.parametrize("heights", [(708, 649), (708, 692, 649), (708, 678, 649), (708, 692, 678, 649)])
def test_headers_do_not_reach_into_the_title_of_a_group(tables, title, row, heights):
    body = rows(668, CENTRES, DENSE, TIDY)
    [table] = tables(CAPTION, *across(*heights), *rows(696, CENTRES, HEADER), title, *body)
    assert drawn(table) == [HEADER, row, DENSE, TIDY]


def test_a_label_for_a_group_of_rows(tables):
    first, second = rows(682, CENTRES, "|small|1.5|2.5|3.5"), rows(668, CENTRES, "|large|4.5|5.5|6.5")
    last = rows(654, CENTRES, "DenseNet|small|7.5|8.5|9.5")
    head = rows(696, CENTRES, "Method|Size|Wool|Silk|Linen")
    [table] = tables(CAPTION, *across(708, 692, 664, 649), *head, centred(190, 675, "TidyNet"), *first, *second, *last)
    assert drawn(table)[1:3] == ["TidyNet|small|1.5|2.5|3.5", "TidyNet|large|4.5|5.5|6.5"]


def test_headers_that_stand_as_close_as_words(tables):
    header = "Method|Wool set|Silk set|Linen set"
    lines = rows(696, (190, 280, 320, 362.5), header, "DenseNet|71.2|65.0|80.3", "TidyNet|74.8|66.9|83.0")
    [table] = tables(CAPTION, *across(708, 692, 663), *lines)
    assert drawn(table)[0] == header


def test_a_row_of_single_digits_that_is_one_string_in_the_file(tables):
    digits = "BT /F 10 Tf 55 Tc 277.5 696 Td (1248) Tj 0 Tc ET"
    [table] = tables(
        CAPTION, *across(708, 692, 663), centred(190, 696, "Shots"), digits, *rows(682, CENTRES, DENSE, TIDY)
    )
    assert drawn(table) == ["Shots|1|2|4|8", DENSE, TIDY]


def test_a_number_across_two_columns_does_not_join_them(tables):
    close = (190, 280, 306, 400, 426)
    lines = [*rows(696, close, HEADER), *rows(682, (190, 293, 413), "Chance|50.0|25.0"), *rows(668, close, DENSE, TIDY)]
    [table] = tables(CAPTION, *across(708, 692, 649), *lines)
    assert drawn(table)[1:] == ["Chance|50.0|50.0|25.0|25.0", DENSE, TIDY]


def test_a_second_header_with_other_columns_starts_another_grid(tables):
    lower = ["Method|Caps|Berets|Bonnets", "DenseNet|31.2|35.0|30.3", "TidyNet|34.8|36.9|33.0"]
    lines = [*rows(696, CENTRES, HEADER, DENSE, TIDY), *rows(654, (190, 310, 370, 430), *lower)]
    found = tables(CAPTION, *across(708, 692, 664, 650, 621), *lines)
    assert [(table.label, drawn(table)) for table in found] == [("Table 1", [HEADER, DENSE, TIDY]), ("Table 1", lower)]


def test_space_between_groups_of_rows_does_not_part_them_from_their_header(tables):
    lines = [*rows(696, CENTRES, HEADER, DENSE), *rows(658, CENTRES, TIDY, DENSE)]
    [table] = tables(CAPTION, *across(692), *lines)
    assert drawn(table) == [HEADER, DENSE, TIDY, DENSE]


def test_captions_below_their_tables_though_nearer_to_the_next(tables):
    found = tables(
        *rows(720, CENTRES, HEADER, DENSE),
        centred(306, 680, "Table 1: The baseline."),
        *rows(660, CENTRES, HEADER, TIDY),
        *rows(620, CENTRES, HEADER, TIDY),
        centred(306, 580, "Table 2: Our model."),
    )
    assert [(table.label, drawn(table)[1]) for table in found] == [
        ("Table 1", DENSE),
        ("Table 2", TIDY),
        ("Table 2", TIDY),
    ]


def test_a_small_caption_with_the_line_spacing_of_the_text(tables):
    caption = [(LEFT, 733, 8, "Table 1: Accuracy on the invented sets, as the mean of"), (LEFT, 720, 8, "five runs.")]
    [table] = tables(*caption, *across(708, 692, 663), *rows(696, CENTRES, HEADER, DENSE, TIDY))
    assert table.caption == "Accuracy on the invented sets, as the mean of five runs."


def test_a_table_that_is_a_picture_gets_a_warning(save):
    picture = "q 300 0 0 80 150 620 cm BI /W 2 /H 1 /BPC 8 /CS /G ID az EI Q"
    paper, [warning] = whole(save, [CAPTION, picture, *paragraph(500)])
    assert paper.body.tables == ()
    assert "Table 1" in warning
    assert "Table 1: Accuracy on the invented sets." in [passage.text for passage in paper.body.passages]
