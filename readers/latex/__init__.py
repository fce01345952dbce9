"""A paper's LaTeX source: one file, a folder, or an archive such as arXiv gives.

files → expansion (comments, inputs, macros) → frontmatter, references, printing (floats, grids) → body
"""

from paperatlas.readers.latex.folders import is_part, main_file, other_documents
from paperatlas.readers.latex.reading import read, recognises

__all__ = ["is_part", "main_file", "other_documents", "read", "recognises"]
