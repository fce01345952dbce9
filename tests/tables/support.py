"""Invented tables, typed as text and tagged by labels, so that no model is needed."""

import re

from paperatlas.document import Cell, Table
from paperatlas.extractors.tables.claims import claims_of
from paperatlas.extractors.tables.directions import with_directions
from training.tables.examples import labelled_tagging
from training.tables.labels import Label


def table(text, caption="", **fields):
    """Cells are parted by "|". "{2}" spans two columns, "*" opens a bold cell, and a line of "---" is a rule."""
    cells, rules, row = [], [], 0
    for line in text.strip().splitlines():
        if line.strip() == "---":
            rules.append(row)
            continue
        column = 0
        for typed in line.split("|"):
            bold, words, span = re.fullmatch(r"(\*?)(.*?)(?: \{(\d)\})?", typed.strip()).groups()
            if words:
                cells.append(Cell(row=row, column=column, text=words, column_span=int(span or 1), bold=bool(bold)))
            column += int(span or 1)
        row += 1
    return Table(**{"label": "Table 1", **fields}, caption=caption, cells=tuple(cells), rules=tuple(rules))


def claims(grid, **terms):
    """`skip` stands for the label's field `not`."""
    fields = {field.replace("skip", "not"): listed.split(" | ") for field, listed in terms.items()}
    return with_directions(claims_of(labelled_tagging(Label("invented", "", fields), grid)))


def read(grid, **terms):
    """For each value: its method, benchmark and metric, then its settings."""
    return {
        claim.value.value: (
            *(term and term.text for term in (claim.method, claim.on, claim.metric)),
            *(setting.text for setting in claim.settings),
        )
        for claim in claims(grid, **terms)
    }
