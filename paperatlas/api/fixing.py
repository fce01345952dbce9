"""Edits that last."""

from paperatlas.api.base import Base


class Fixing(Base):
    pass
