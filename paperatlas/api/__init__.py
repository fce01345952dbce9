"""The public class `Atlas`, and the functions behind those of its methods that do more than ask."""

from paperatlas.api.atlas import Atlas

__all__ = ["Atlas"]
