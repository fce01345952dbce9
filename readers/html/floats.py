"""Which caption of a <figure> goes with which of its grids."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from lxml.html import HtmlElement

from paperatlas.document import Table
from paperatlas.readers.html.grids import is_grid, read_grid, tabulars_in
from paperatlas.readers.html.text import classes, text_of

UNNUMBERED = "Unnumbered table"
_LABEL = re.compile(r"((?:[^\W\d_]+\.? ){1,3}?)([A-Z]?\.?\d+(?:\.\d+)*|[IVXL]+)\b ?[:.|—–]? ?")


def captions_in(figure: HtmlElement) -> list[HtmlElement]:
    return [element for element in figure.iter() if element.tag == "figcaption" or "ltx_caption" in classes(element)]


def split_caption(text: str) -> tuple[str, str]:
    """The label, if there is one, and the rest.

    >>> split_caption("TABLE IV: Results."), split_caption("(a) Results on 3 sets.")
    (('Table IV', 'Results.'), ('', '(a) Results on 3 sets.'))
    """
    label = _LABEL.match(text)
    return (label[1].title() + label[2], text[label.end() :]) if label else ("", text)


def is_table_label(label: str) -> bool:
    return "Tab" in label


def tables_in(figure: HtmlElement, references: Mapping[str, int]) -> Iterator[Table]:
    """A table for each grid, and one without cells for a table that is a picture."""
    captions = {element: split_caption(text_of(element)) for element in captions_in(figure)}
    numbered = [element for element, (label, _) in captions.items() if label]
    unnumbered = [element for element in captions if element not in numbered]
    tabulars = tabulars_in(figure)
    order = {element: at for at, element in enumerate(figure.iter())}
    unused = dict.fromkeys(numbered)
    for tabular in tabulars:
        owner = _nearest(tabular, numbered, tabulars, order)
        label, caption = captions[owner] if owner is not None else (UNNUMBERED, "")
        panel = next(tabular.iterancestors("figure"), None)
        subcaptions = [captions[each][1] for each in unnumbered if next(each.iterancestors("figure"), None) is panel]
        caption = " ".join([caption, *subcaptions[:1]]).strip()
        table = replace(read_grid(tabular, references), label=label, caption=caption)
        if table.cells and (is_table_label(label) or (is_grid(tabular) and tabular.find(".//img") is None)):
            unused.pop(owner, None)
            yield table
    for label, caption in map(captions.__getitem__, unused):
        if is_table_label(label):
            yield Table(label=label, caption=caption)


def _nearest(
    tabular: HtmlElement, captions: list[HtmlElement], tabulars: list[HtmlElement], order: Mapping[HtmlElement, int]
) -> HtmlElement | None:
    """The caption in the smallest box that holds this grid and any. In one box, all stand above or all below."""
    for box in tabular.iterancestors():
        if inside := [caption for caption in captions if box in caption.iterancestors()]:
            first_grid = next(each for each in tabulars if box in each.iterancestors())
            before = [caption for caption in inside if order[caption] < order[tabular]]
            after = inside[len(before) :]
            captions_lead = order[inside[0]] < order[first_grid]
            return before[-1] if captions_lead or not after else after[0]
    return None
