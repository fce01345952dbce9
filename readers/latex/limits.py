"""How large a LaTeX source may be. docs/inputs.md states these to users."""

from paperatlas.readers.limits import MIB

FILES = 5_000  # in an archive or a source folder
ARCHIVE_TEXT = 128 * MIB  # the LaTeX and BibTeX files of an archive, unpacked
DEPTH = 40  # macros within macros, and files within files
EXPANSIONS = 200_000  # uses of macros and files
EXPANDED = 4 * MIB  # characters of a document with its files and macros written out
SPAN = 100  # the columns or rows that one cell takes

PAST_EXPANDED = f"written out, it is larger than the limit of {EXPANDED // MIB} MiB"


class PastLimit(ValueError):
    """Its message names the limit."""
