"""Functions that the engine calls back, where its own would answer differently from Neo4j's."""

import math
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import Any

ROUNDING_MODES = ("UP", "DOWN", "CEILING", "FLOOR", "HALF_UP", "HALF_DOWN", "HALF_EVEN")
_NUMBER = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|NaN|Infinity)", re.ASCII)
_PIECE = re.compile(r"\\Q(.*?)(?:\\E|\Z)|\\.|\[\^?(?:\\.|[^\]\\])*\]|\(\?[a-zA-Z]+[):]|\(\?<(?=\w)", re.DOTALL)


@lru_cache(maxsize=256)
def java_pattern(pattern: str) -> re.Pattern[str]:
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

    return re.compile(_PIECE.sub(piece, pattern), flags)


def _float_text(number: float) -> str:
    if not math.isfinite(number):
        return str(Decimal(number))
    if number == 0 or 1e-3 <= abs(number) < 1e7:
        return repr(number)
    digits, exponent = f"{Decimal(repr(number)).normalize():E}".split("E")
    return f"{digits}{'.0' * ('.' not in digits)}E{int(exponent)}"


def _round(number: float, places: int, mode: str) -> float:
    if not math.isfinite(number):
        return number
    rounding = f"ROUND_{mode}" if mode else ROUND_HALF_UP
    return float(Decimal(repr(number)).quantize(Decimal(1).scaleb(-min(places, 400)), rounding, Context(prec=800)))


def _substring(text: str, start: int, length: int) -> str:
    if start < 0 or length < 0:
        raise ValueError("the start and length of a substring cannot be negative")
    return text[start : start + length]


def _to_float(text: str) -> float | None:
    return float(text) if _NUMBER.fullmatch(text.strip()) else None


def _to_integer(text: str) -> int | None:
    return int(Decimal(text)) if _NUMBER.fullmatch(text) and abs(float(text)) < 2**63 else None


def _deviation(numbers: list[float], lost_degrees: int) -> float:
    if len(numbers) < 2:
        return 0.0
    mean = math.fsum(numbers) / len(numbers)
    return math.sqrt(math.fsum((number - mean) ** 2 for number in numbers) / (len(numbers) - lost_degrees))


def _percentile(numbers: list[float], share: float, smooth: bool) -> float | None:
    if not (ranked := sorted(numbers)):
        return None
    if not smooth:
        return ranked[max(math.ceil(share * len(ranked)) - 1, 0)]
    place = share * (len(ranked) - 1)
    low, high = ranked[math.floor(place)], ranked[math.ceil(place)]
    return low + (high - low) * (place % 1)


def _quantifier(holds: Callable[[int, int], bool]) -> Callable[[list[bool | None]], bool | None]:
    """`holds` takes how many items pass, of how many. The answer is null if it hangs on the tests that are null."""

    def decide(tests: list[bool | None]) -> bool | None:
        passed = tests.count(True)
        answers = {holds(passed + more, len(tests)) for more in range(tests.count(None) + 1)}
        return answers.pop() if len(answers) == 1 else None

    return decide


#: name → the function, the types of its arguments, and the type of its value
SCALARS: dict[str, tuple[Callable[..., Any], list[str], str]] = {
    "neo_matches": (lambda text, pattern: bool(java_pattern(pattern).fullmatch(text)), ["STRING", "STRING"], "BOOL"),
    "neo_split": (lambda text, by: text.split(by) if by else list(text), ["STRING", "STRING"], "STRING[]"),
    "neo_replace": (lambda text, old, new: text.replace(old, new), ["STRING", "STRING", "STRING"], "STRING"),
    "neo_substring": (_substring, ["STRING", "INT64", "INT64"], "STRING"),
    "neo_reverse": (lambda text: text[::-1], ["STRING"], "STRING"),
    "neo_size": (lambda text: len(text), ["STRING"], "INT64"),
    "neo_upper": (lambda text: text.upper(), ["STRING"], "STRING"),
    "neo_float_text": (_float_text, ["DOUBLE"], "STRING"),
    "neo_round": (_round, ["DOUBLE", "INT64", "STRING"], "DOUBLE"),
    "neo_deviation": (_deviation, ["DOUBLE[]", "INT64"], "DOUBLE"),
    "neo_percentile": (_percentile, ["DOUBLE[]", "DOUBLE", "BOOL"], "DOUBLE"),
    "neo_any": (_quantifier(lambda passed, size: passed > 0), ["BOOL[]"], "BOOL"),
    "neo_all": (_quantifier(lambda passed, size: passed == size), ["BOOL[]"], "BOOL"),
    "neo_none": (_quantifier(lambda passed, size: passed == 0), ["BOOL[]"], "BOOL"),
    "neo_single": (_quantifier(lambda passed, size: passed == 1), ["BOOL[]"], "BOOL"),
    "neo_range": (lambda a, b, step: list(range(a, b + (1 if step > 0 else -1), step)), ["INT64"] * 3, "INT64[]"),
    "neo_to_float": (_to_float, ["STRING"], "DOUBLE"),
    "neo_to_integer": (_to_integer, ["STRING"], "INT64"),
}
