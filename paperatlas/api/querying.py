"""Cypher."""

from paperatlas.api.base import Base


class Querying(Base):
    pass
