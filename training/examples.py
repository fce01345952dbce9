"""Training examples. Labels and a teacher's probabilities take the same form."""

import re
from dataclasses import dataclass

import numpy as np

from paperatlas.extractors.features import FIGURE, MAX_WIDTH
from paperatlas.extractors.figures import Figure
from paperatlas.extractors.mentions import excerpt_figures
from paperatlas.extractors.scores import EntityScores
from paperatlas.extractors.segmenting import Excerpt, Floats, Ints, excerpts
from paperatlas.markup import clean
from paperatlas.records import ENTITY_TYPES, RELATIONS, RESULT_KINDS, ROLES
from training.corpus import JsonObject


@dataclass(frozen=True)
class Example:
    excerpt: Excerpt
    spans: Ints  # [span, (first word, width - 1)]; a span that is not listed is no mention
    span_targets: Floats  # [span, none + types]
    items: Ints
    clusters: list[list[int]]
    weights: Floats  # [entity]: how sure it is that the entity is one
    targets: EntityScores


def first_excerpt(abstract: str) -> Excerpt:
    return excerpts(clean(abstract).text)[0]


def from_labels(record: JsonObject) -> Example:
    excerpt = first_excerpt(record["abstract"])
    mentions = _mentions(excerpt, record["entities"])
    found = sorted({entity for _, _, entity in mentions})
    entities = [record["entities"][i] for i in found]
    index = {entity["forms"][0]: i for i, entity in enumerate(entities)}
    types = [ENTITY_TYPES.index(record["entities"][entity]["type"]) for _, _, entity in mentions]
    figures = excerpt_figures(excerpt)

    roles = [[*(role in entity["roles"] for role in ROLES), entity["main"]] for entity in entities]
    links = np.zeros((len(entities), len(entities), len(RELATIONS)), dtype=np.float32)
    for link in record["links"]:
        if link["head"] in index and link["tail"] in index:
            links[index[link["head"]], index[link["tail"]], RELATIONS.index(link["relation"])] = 1
    kinds = np.zeros((len(figures), 1 + len(RESULT_KINDS)), dtype=np.float32)
    slots = np.zeros((len(figures), len(entities) + 1, 3), dtype=np.float32)
    for figure, result in _place_results(excerpt, figures, record["results"]).items():
        kinds[figure, 1 + RESULT_KINDS.index(result["kind"])] = 1
        slots[figure, [index.get(result[slot], -1) for slot in ("metric", "on", "subject")], range(3)] = 1
    kinds[:, 0] = 1 - kinds.sum(1)

    rows = [(first, last, kind) for (first, last, _), kind in zip(mentions, types, strict=True)]
    rows += [(*excerpt.covering(figure.start, figure.end), FIGURE) for figure in figures]
    return Example(
        excerpt=excerpt,
        spans=np.array([(first, last - first) for first, last, _ in mentions], dtype=np.int64).reshape(-1, 2),
        span_targets=np.eye(1 + len(ENTITY_TYPES), dtype=np.float32)[[1 + kind for kind in types]],
        items=np.array(rows, dtype=np.int64).reshape(-1, 3),
        clusters=[[i for i, mention in enumerate(mentions) if mention[2] == entity] for entity in found],
        weights=np.ones(len(entities), dtype=np.float32),
        targets=EntityScores(np.array(roles, dtype=np.float32).reshape(-1, len(ROLES) + 1), links, kinds, slots),
    )


def _mentions(excerpt: Excerpt, entities: list[JsonObject]) -> list[tuple[int, int, int]]:
    """(first word, last word, entity) wherever a labelled form stands, longer forms first and none nested."""
    named = ((clean(form).text or form, i) for i, entity in enumerate(entities) for form in entity["forms"])
    forms = sorted(named, key=lambda pair: -len(pair[0]))
    free = np.ones(len(excerpt), dtype=bool)
    mentions = []
    for form, entity in forms:
        stem = form[:-1] if len(form) > 3 and form.endswith("s") else form
        pattern = "[- ]".join(map(re.escape, re.split("[- ]", stem)))
        # A name in capitals keeps its case where the text has it so: "SAGE" is no "sage".
        exact = " " not in form and form[1:] != form[1:].lower() and form in excerpt.text
        matches = re.compile(rf"(?<![^\W_]){pattern}(?:e?s)?(?![^\W_])", 0 if exact else re.IGNORECASE)
        for match in matches.finditer(excerpt.text, *excerpt.offsets(0, -1)):
            first, last = excerpt.covering(*match.span())
            if last - first < MAX_WIDTH and free[first : last + 1].all():
                free[first : last + 1] = False
                mentions.append((first, last, entity))
    return sorted(mentions)


def numbers_in(printed: str) -> tuple[float, ...]:
    return tuple(float(number) for number in re.findall(r"\d*\.?\d+", printed.replace(",", "")))


def _place_results(excerpt: Excerpt, figures: list[Figure], results: list[JsonObject]) -> dict[int, JsonObject]:
    """Labels give a result's number, not its place. Of equal numbers, take the one printed alike, then the last."""
    printed = [excerpt.text[figure.start : figure.end] for figure in figures]
    placed: dict[int, JsonObject] = {}
    for result in reversed(results):
        equal = [i for i, text in enumerate(printed) if numbers_in(text) == numbers_in(result["value"])]
        if free := [i for i in equal if i not in placed]:
            placed[max(free, key=lambda i: (printed[i] == result["value"], i))] = result
    return placed
