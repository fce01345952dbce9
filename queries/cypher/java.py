"""Where Neo4j's answers are Java's: regular expressions, the text of numbers, and rounding."""

import math
import re
from decimal import Context, Decimal
from functools import lru_cache

from paperatlas.queries.cypher.values import LARGEST_INTEGER, SMALLEST_INTEGER, Unfit

ROUNDING_MODES = ("UP", "DOWN", "CEILING", "FLOOR", "HALF_UP", "HALF_DOWN", "HALF_EVEN")
_DECIMAL = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_FLOAT = re.compile(rf"({_DECIMAL})[fFdD]?|([-+]?(?:NaN|Infinity))", re.ASCII)
#: What Java's trim() takes off.
_BLANKS = "".join(map(chr, range(33)))
_PIECE = re.compile(r"\\Q(.*?)(?:\\E|\Z)|\\.|\[\^?(?:\\.|[^\]\\])*\]|\(\?[a-zA-Z]+[):]|\(\?<(?=\w)", re.DOTALL)


@lru_cache(maxsize=256)
def regular_expression(pattern: str) -> re.Pattern[str]:
    """Compile one of Java's regular expressions. What Python would read in another way is an error."""
    flags = re.ASCII

    def piece(match: re.Match[str]) -> str:
        nonlocal flags
        text = match[0]
        if match[1] is not None:
            return re.escape(match[1])
        if text[0] == "[" and re.search(r"\[|&&", re.sub(r"\\.", "", text[1:])):
            raise re.error("nested character classes are not available")
        if text[0] == "(" and "u" in text.lower():
            flags = re.UNICODE
            return re.sub("[uU]", "", text).replace("(?)", "")
        return {"(?<": "(?P<", r"\z": r"\Z"}.get(text, text)

    try:
        return re.compile(_PIECE.sub(piece, pattern), flags)
    except (re.error, OverflowError, ValueError) as error:
        raise Unfit(f"cannot use this regular expression: {error}") from error


def float_text(number: float) -> str:
    if not math.isfinite(number):
        return str(Decimal(number))
    if number == 0 or 1e-3 <= abs(number) < 1e7:
        return repr(number)
    digits, exponent = f"{Decimal(repr(number)).normalize():E}".split("E")
    return f"{digits}{'' if '.' in digits else '.0'}E{int(exponent)}"


def parse_float(text: str) -> float | None:
    return float(found[1] or found[2]) if (found := _FLOAT.fullmatch(text.strip(_BLANKS))) else None


def parse_integer(text: str) -> int | None:
    return int(Decimal(text)) if re.fullmatch(_DECIMAL, text) and abs(float(text)) <= 2**63 else None


def truncated(number: float) -> int:
    """A cast to long."""
    return 0 if math.isnan(number) else int(max(SMALLEST_INTEGER, min(number, LARGEST_INTEGER)))


def rounded(number: float, places: int = 0, mode: str | None = None) -> float:
    """Without places and mode, a half goes towards infinity; with places, away from zero."""
    if mode is not None and mode not in ROUNDING_MODES:
        raise Unfit(f"the mode of round() must be one of {', '.join(ROUNDING_MODES)}")
    if not math.isfinite(number):
        return number
    if not places and mode is None:
        return float(truncated(math.floor(number) + (number % 1 >= 0.5)))
    step = Decimal(1).scaleb(-max(-400, min(places, 400)))
    return float(Decimal(repr(number)).quantize(step, f"ROUND_{mode or 'HALF_UP'}", Context(prec=800))) + 0.0
