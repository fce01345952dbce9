"""CSV, TSV and xlsx."""

import csv
import datetime
import io

import pytest
from openpyxl import Workbook

from paperatlas.errors import AtlasError
from tests.readers.support import BOTH, outcome, papers, texts

HEADER = ("Title", "Abstract")
LAYOUTS = {
    "plain": [HEADER, *BOTH],
    "other case and spaces": [(" TITLE ", "abstract_note"), *BOTH],
    "a title above": [("My export",), (), HEADER, *BOTH],
    "empty rows": [HEADER, ("", ""), BOTH[0], (), BOTH[1], ("", "")],
    "an empty first column": [("", *row) for row in [HEADER, *BOTH]],
    "the header twice": [HEADER, BOTH[0], HEADER, BOTH[1]],
}


def delimited(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book, data = Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("layout", LAYOUTS)
def test_delimited_layouts(save, layout, delimiter):
    assert texts(papers(save("a.csv", delimited(LAYOUTS[layout], delimiter)))) == BOTH


@pytest.mark.parametrize("layout", LAYOUTS)
def test_workbook_layouts(save, layout):
    assert texts(papers(save("a.xlsx", workbook(Papers=LAYOUTS[layout])))) == BOTH


def test_excel_s_line_that_names_the_delimiter(save):
    assert texts(papers(save("a.csv", "sep=;\n" + delimited([HEADER, *BOTH], ";")))) == BOTH


def test_every_sheet_is_read_or_accounted_for(save):
    dated = [(*HEADER, "Date"), (*BOTH[0], datetime.date(2024, 5, 14)), (None, None, 2020)]
    found, problems = outcome(save("a.xlsx", workbook(A=dated, Notes=[("to do",)], B=[HEADER, BOTH[1]])))
    assert texts(found) == BOTH
    assert found[0].year == 2024
    assert [(each.place, each.skipped) for each in problems] == [("sheet 'A', row 3", True), ("sheet 'Notes'", False)]


@pytest.mark.parametrize("broken", ['T,"never closed', "T,unquoted, with a comma"])
def test_a_broken_row_costs_only_itself(save, broken):
    found, [problem] = outcome(save("a.csv", f"title,abstract\n{broken}\n{delimited(BOTH)}"))
    assert texts(found) == BOTH
    assert (problem.place, problem.skipped) == ("line 2", True)


def test_unusual_columns_can_be_named(save):
    path = save("a.csv", delimited([("Name", "Gist"), *BOTH]))
    assert texts(papers(path, columns={"title": "name", "abstract": "Gist"})) == BOTH


def test_a_named_column_that_is_not_there(save):
    with pytest.raises(AtlasError, match="no column 'Gits' among 'Title', 'Gist'"):
        outcome(save("a.csv", "Title,Gist\nT,A."), columns={"abstract": "Gits"})


def test_an_unknown_abstract_column_is_not_lost_silently(save):
    _, [warning] = outcome(save("a.csv", "Title,Gist\nT,A."))
    assert "--column abstract=NAME" in warning.cause
