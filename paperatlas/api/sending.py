"""Exports and Neo4j."""

from paperatlas.api.base import Base


class Sending(Base):
    pass
