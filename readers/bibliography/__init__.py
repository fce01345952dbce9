"""Printed bibliographies, and the markers in a paper's text that cite them."""

from paperatlas.readers.bibliography.citations import with_citations
from paperatlas.readers.bibliography.entries import parse_reference

__all__ = ["parse_reference", "with_citations"]
