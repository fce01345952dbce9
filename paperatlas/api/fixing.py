"""Edits that last."""

from typing import TYPE_CHECKING

from paperatlas.api.base import Base

if TYPE_CHECKING:
    from paperatlas.api.fixes import Fixes


class Fixing(Base):
    @property
    def fix(self) -> "Fixes":
        """The corrections: `atlas.fix.merge("COCO", "MS COCO 2017")`, `atlas.fix.undo()` and so on."""
        from paperatlas.api.fixes import Fixes

        return Fixes(self)
