"""Turn a pile of ML papers into a knowledge graph.

The names below are the whole public API. Everything else, the subpackages included, is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from paperatlas.errors import AtlasError, AtlasWarning

if TYPE_CHECKING:
    from paperatlas.api import Atlas
    from paperatlas.api.building import BuildSummary
    from paperatlas.extractors.pipeline import load_nlp

__all__ = ["Atlas", "AtlasError", "AtlasWarning", "BuildSummary", "load_nlp"]

#: Imported on first use: spaCy alone takes a second.
_HOMES = {"Atlas": "api", "BuildSummary": "api.building", "load_nlp": "extractors.pipeline"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'paperatlas' has no attribute {name!r}")
    return getattr(import_module(f"paperatlas.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
