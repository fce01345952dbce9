"""The signs in a cell's headers and caption that it was misread."""

import re
from collections.abc import Sequence

from paperatlas.graph.schema import Node
from paperatlas.names import name_key
from paperatlas.queries.boards.figure import Figure
from paperatlas.queries.boards.measures import SCORES, measure_of, measure_of_metric
from paperatlas.queries.boards.naming import is_named_in, levels_of, sentences_of
from paperatlas.queries.scope import DATA

CEILING = "a ceiling, not a method"
UNSURE = "its table was not read surely"
OTHER_BENCHMARK = "its caption names another benchmark, and its headers do not tell"
OTHER_METRIC = "its caption names another metric, and its headers do not tell"
_OURS = re.compile(r"\b(?:ours?|proposed|this (?:work|paper))\b", re.IGNORECASE)
#: A row that starts so builds on a row above it.
_BUILDS_ON = re.compile(r"(?:^|, |\| )(?:[-+−–]|(?:w/o?|with(?:out)?|no)\b)", re.IGNORECASE)
_CEILING = re.compile(r"\b(?:humans?|oracle|upper[- ]?bound|ground[- ]truth|gold|ceiling)\b(?!-)", re.IGNORECASE)
_PRETRAINING = re.compile(r"\bpre-?train(?:ed|ing) (?:on|with) (?:the )?\S+", re.IGNORECASE)
_STATISTIC = re.compile(r"(?:max|min)(?:imum)?\.?|median|mean|average|avg\.?", re.IGNORECASE)
_BOUNDS = tuple("<>≤≥")
_COUNT_AND_SHARE = re.compile(r"(\d+) ?\([\d.]+ ?%\)")


def why_doubted(figure: Figure, named: Sequence[Node], in_caption: Sequence[Node]) -> str | None:
    """`named` are the benchmarks, datasets and metrics of its paper, and `in_caption` those of its caption."""
    why = _why_no_method(figure) or _why_another_benchmark(figure, in_caption)
    why = why or _why_metric_is_setting(figure, named) or _why_another_metric(figure, in_caption)
    if (count := _COUNT_AND_SHARE.fullmatch(figure.cell_text)) and count[1] == figure.claim.text:
        why = why or "a count beside its percentage"
    if figure.cell_text.startswith(_BOUNDS):
        why = why or "a bound, not a score"
    return why or (None if figure.is_sure else UNSURE)


def _why_no_method(figure: Figure) -> str | None:
    name, claim = figure.method_name, figure.claim
    if not name or (figure.method is None and claim.own and not _OURS.search(name)):
        return "its method is not named"
    if _CEILING.match(name) or _CEILING.search(figure.variant):
        return CEILING
    if _STATISTIC.fullmatch(name):
        return "a statistic, not a method"
    if name_key(name) in (*figure.setting_key, figure.on and name_key(figure.on.caption)):
        return "one header was read both as its method and as its test"
    is_inherited = figure.method and not claim.own and not is_named_in(figure.method, *figure.labels)
    return "its row does not name the method" if is_inherited and not _BUILDS_ON.search(figure.headers) else None


def _why_another_benchmark(figure: Figure, in_caption: Sequence[Node]) -> str | None:
    """What the headers leave open, the first sentence to name a benchmark settles, if it names no other."""
    own, data = figure.on, [node for node in in_caption if node.label in DATA]
    if own and _OURS.fullmatch(own.caption):
        return "its benchmark is not named"
    if not (own and data) or own.label not in DATA or is_named_in(own, *figure.sides):
        return None
    caption = _PRETRAINING.sub("", figure.caption)
    if is_named_in(own, figure.caption) and not is_named_in(own, caption):
        return "its caption names the benchmark only for pre-training"
    is_open = any(not _is_akin(own, other) for other in _first_named(data, sentences_of(caption)))
    return OTHER_BENCHMARK if is_open else None


def _is_akin(one: Node, other: Node) -> bool:
    """Whether a name of one holds a name of the other, as "BirdSet v2" holds "BirdSet"."""
    keys = name_key(one.caption), name_key(other.caption)
    is_within = is_named_in(other, *one.properties["aliases"]) or is_named_in(one, *other.properties["aliases"])
    return is_within or keys[0] in keys[1] or keys[1] in keys[0]


def _why_metric_is_setting(figure: Figure, named: Sequence[Node]) -> str | None:
    """An unknown metric, where a header that was read as a setting is a well-known one of the paper's."""
    if figure.measure.better or not figure.measure.key:
        return None
    settings = {measure_of(condition.text).key for condition in figure.conditions}
    metrics = (node for node in named if node.label == "Metric" and _is_a_score(node))
    is_mistaken = any(measure_of(node.caption).key in settings for node in metrics)
    return "its headers name another metric" if is_mistaken else None


def _why_another_metric(figure: Figure, in_caption: Sequence[Node]) -> str | None:
    """A sentence that gives its benchmark's metric counts before one that gives the table's."""
    own = figure.metric
    if own is None:
        return None
    stated = {measure_of(level).family for level in levels_of(figure.headers)} - {""}
    if figure.measure.family in stated or _is_in_headers(own, figure.headers):
        return None
    metrics = [node for node in in_caption if node.label == "Metric" and (node == own or _is_a_score(node))]
    sentences = sorted(sentences_of(figure.caption), key=lambda text: not (figure.on and is_named_in(figure.on, text)))
    named = {measure_of(node.caption).family for node in _first_named(metrics, sentences)}
    family = figure.measure.family
    others = [other for other in named if family not in other and other not in family]
    is_one_of_each = family in named and len(others) == figure.cell_text.count("/")
    return OTHER_METRIC if others and not is_one_of_each else None


def _is_a_score(metric: Node) -> bool:
    measure = measure_of_metric(metric)
    return measure.nature == SCORES and measure.better is not None


def _first_named(nodes: Sequence[Node], sentences: Sequence[str]) -> list[Node]:
    """Those that stand in the first sentence that has any."""
    each = ([node for node in nodes if is_named_in(node, sentence)] for sentence in sentences)
    return next(filter(None, each), [])


def _is_in_headers(metric: Node, headers: str) -> bool:
    """By a name, or by a header that is the start of its name, as "P" or "Prec." is."""
    is_shortened = any(key and name_key(metric.caption).startswith(key) for key in map(name_key, levels_of(headers)))
    return is_shortened or is_named_in(metric, *headers.split(" | "))
