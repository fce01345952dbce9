"""What corrections add to a paper's part of the graph: edges of the user's own, and new values for its results."""

import math
import re
from dataclasses import replace
from typing import NamedTuple

from paperatlas.errors import AtlasError
from paperatlas.records import Result, Setting

#: The fields of a result that hold text, each with the kinds of setting that it replaces. The first kind is its own.
_SETTINGS = {"setting": ("protocol", "split"), "model": ("model",), "variant": ("variant",)}
RESULT_FIELDS = (*_SETTINGS, "value")
_NUMBER = r"(?:\d{1,15}(?:\.\d{1,15})?|\.\d{1,15})(?:e[-+]?\d{1,2})?"
_VALUE = re.compile(rf"(?P<number>[-+]?{_NUMBER}) ?(?P<unit>%)?(?: ?(?:±|\+/?-) ?(?P<error>{_NUMBER}) ?(?P<late>%)?)?")


class Amendment(NamedTuple):
    """An edge that is added to a paper's. Where `type` is one of `RESULT_FIELDS`, `target` is the field's new text."""

    paper: str
    source: str
    type: str
    target: str


def amended(result: Result, field: str, text: str) -> Result:
    """The result with a new value or setting. An empty setting says that it has none, whatever its sentence has."""
    if field == "value":
        printed, value, is_percent, error = parsed_value(text)
        is_out_of_one = result.unit == "%" and value <= 1 < result.value
        unit = "%" if is_percent else "" if is_out_of_one else result.unit
        return replace(result, text=printed, value=value, unit=unit, error=error)
    kept = [setting for setting in result.settings if setting.kind not in _SETTINGS[field]]
    whole = [text] if text else []
    parts = [part.strip() for part in text.split(",")] if field == "setting" else whole
    return replace(result, settings=(*kept, *(Setting(_SETTINGS[field][0], part) for part in parts)))


def parsed_value(text: str) -> tuple[str, float, bool, float | None]:
    """The figure as it is to be printed, its number, whether it is a percentage, and its error.

    >>> parsed_value("91.2 ± 0.3%")
    ('91.2%', 91.2, True, 0.3)
    """
    match = _VALUE.fullmatch(text.strip().replace("−", "-"))
    if not match or not math.isfinite(value := float(match["number"])):
        raise AtlasError(f"{text!r} is not a value; write it like 0.912, 91.2% or 91.2±0.3")
    is_percent = bool(match["unit"] or match["late"])
    printed = f"{match['number']}%" if is_percent else match["number"]
    return printed, value, is_percent, float(match["error"]) if match["error"] else None
