"""What a cell's own headers and caption add to it: its table's setting, and the signs that it was misread."""

import re
from collections.abc import Sequence
from functools import lru_cache

from paperatlas.graph.schema import Node
from paperatlas.names import name_key, name_words
from paperatlas.queries.boards.conditions import USUAL_KINDS, in_order, stated_in
from paperatlas.queries.boards.figure import Figure, grouped
from paperatlas.queries.boards.measures import measure_of
from paperatlas.queries.scope import DATA

#: Below this confidence, a cell's method, benchmark or metric is too often wrong.
_SURE = 0.6
#: In words.
_LONGEST_NAME = 8
_OURS = re.compile(r"\b(?:ours?|proposed|this (?:work|paper))\b", re.IGNORECASE)
#: A row that starts so builds on a row above it.
_BUILDS_ON = re.compile(r"(?:^|, |\| )(?:[-+−–]|(?:w/o?|with(?:out)?|no)\b)", re.IGNORECASE)
_CEILING = re.compile(r"\b(?:humans?|oracle|upper[- ]?bound|ground[- ]truth|gold|ceiling)\b(?!-)", re.IGNORECASE)
_SIZE = re.compile(r"(?:^|, |\| )(\d+(?:\.\d+)?B)(?:$|,| \|)")
_SENTENCE_END = re.compile(r"(?<=[a-z)]{2})\. ")


def read_headers(figures: Sequence[Figure], named: Sequence[Node]) -> None:
    """`figures` are cells of one table, and `named` the benchmarks, datasets and metrics of its paper."""
    caption = figures[0].caption
    in_caption = [node for node in named if is_named_in(node, caption) and measure_of(node.caption).key]
    for figure in figures:
        figure.distrust(_why_no_method(figure) or (_why_ambiguous(figure, in_caption) if in_caption else None))
        if (figure.claim.quote.confidence or 0) < _SURE:
            figure.distrust("its table was not read surely")
        _settle_conditions(figure)
        _add_size(figure)
    _add_setting_of_caption(figures, caption)


def is_named_in(node: Node, *texts: str) -> bool:
    keys = _keys_of(*node.properties["aliases"])
    return any(not keys.isdisjoint(keys_in(text)) for text in texts)


@lru_cache(maxsize=1 << 12)
def _keys_of(*names: str) -> frozenset[str]:
    return frozenset(map(name_key, names))


@lru_cache(maxsize=1 << 12)
def keys_in(text: str) -> frozenset[str]:
    """The `name_key` of each run of words."""
    words, keys = name_words(text), set()
    for start in range(len(words)):
        key = ""
        for word in words[start : start + _LONGEST_NAME]:
            key += "-" + word if key[-1:].isdigit() and word[0].isdigit() else word
            keys.add(key)
    return frozenset(keys)


def _why_no_method(figure: Figure) -> str | None:
    name, claim = figure.method_name, figure.claim
    if not name or (figure.method is None and claim.own and not _OURS.search(name)):
        return "its method is not named"
    if _CEILING.match(name) or _CEILING.search(figure.variant):
        return "a ceiling, not a method"
    if name_key(name) in (*figure.setting_key, figure.on and name_key(figure.on.caption)):
        return "one header was read both as its method and as its test"
    is_inherited = figure.method and not claim.own and not is_named_in(figure.method, *figure.labels)
    return "its row does not name the method" if is_inherited and not _BUILDS_ON.search(figure.headers) else None


def _why_ambiguous(figure: Figure, in_caption: Sequence[Node]) -> str | None:
    """What the headers leave open, a caption settles only if it names no other of that kind."""
    for own, labels, noun in ((figure.on, DATA, "benchmark"), (figure.metric, ("Metric",), "metric")):
        if own and own.label in labels and not _is_in_headers(own, figure.headers):
            others = (name_key(node.caption) for node in in_caption if node.label in labels and node.id != own.id)
            key = name_key(own.caption)
            if any(key not in other and other not in key for other in others):
                return f"its caption names another {noun}, and its headers do not tell"
    return None


def _is_in_headers(node: Node, headers: str) -> bool:
    """By a name, or a metric also by a header that is the start of its name, as "P" or "Prec." is."""
    levels = (name_key(level) for level in re.split(r", | \| ", headers))
    is_shortened = node.label == "Metric" and any(key and name_key(node.caption).startswith(key) for key in levels)
    return is_shortened or is_named_in(node, *headers.split(" | "))


def _add_size(figure: Figure) -> None:
    """A header that is nothing but a count of parameters gives the size of a method that has none."""
    if not (figure.model or figure.variant or figure.claim.corrected) and (size := _SIZE.search(figure.headers)):
        figure.model = "" if name_key(size[1]) in keys_in(figure.method_name or "") else size[1]


def _settle_conditions(figure: Figure) -> None:
    """A figure is not on the test and the validation split at once. Its headers count before its caption."""
    for kind, alike in grouped(figure.conditions, lambda condition: condition.kind).items():
        if kind in USUAL_KINDS and len(alike) > 1:
            in_headers = {each.condition for each in stated_in(figure.headers)}.intersection(alike)
            if len(in_headers) == 1:
                figure.conditions = tuple(own for own in figure.conditions if own.kind != kind or own in in_headers)
            else:
                figure.distrust("its table gives it several settings")


def _add_setting_of_caption(figures: Sequence[Figure], caption: str) -> None:
    """What a caption's first sentence states holds for all cells, if it states one of its kind and they have none."""
    stated = grouped(stated_in(_SENTENCE_END.split(caption)[0]), lambda each: each.condition.kind)
    for kind, alike in stated.items():
        is_clear = len({each.condition for each in alike}) == 1 and any(each.is_plain for each in alike)
        if is_clear and not any(each.condition.kind == kind for f in figures for each in stated_in(f.headers)):
            for figure in figures:
                if not figure.claim.corrected and all(own.kind != kind for own in figure.conditions):
                    figure.conditions = in_order([*figure.conditions, alike[0].condition])
