"""The ready-made questions."""

from paperatlas.api.base import Base


class Asking(Base):
    pass
