"""A file in any format becomes `Paper` records."""

from paperatlas.readers.inputs import read
from paperatlas.readers.options import ReadOptions

__all__ = ["ReadOptions", "read"]
