"""LaTeX, HTML, JATS and Markdown become plain text, by one path for titles, abstracts and bodies."""

from paperatlas.markup.mixed import clean, nameless_spans
from paperatlas.markup.notation import script_text
from paperatlas.markup.pieces import CleanText
from paperatlas.markup.tex import formula_text, latex_text

__all__ = ["CleanText", "clean", "formula_text", "latex_text", "nameless_spans", "script_text"]
