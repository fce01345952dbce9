"""The explorer."""

from paperatlas.api.base import Base


class Viewing(Base):
    pass
