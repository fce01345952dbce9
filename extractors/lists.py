"""Line up a sentence's list of figures with its list of names, since the network fills each figure's slots alone."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, product
from typing import NamedTuple

from paperatlas.names import name_key
from paperatlas.records import Entity, Extraction, Mention, Result

#: For each slot of a result, the types of entity that can fill it.
SLOT_TYPES = {"metric": ("Metric",), "on": ("Benchmark", "Dataset", "Task"), "subject": ("Method",)}
#: A slash binds closer than a comma: "31.2/0.91 and 28.4/0.83" is two pairs.
_SEPARATORS = (re.compile(r" ?/ ?\+?"), re.compile(r"(?:,? and |, )\+?"))
_VERSION = r"\d+(?:\.\d+)*[A-Za-z]?(?![^\W_]|\.\d| ?[%×])"
#: "CIFAR-10/100", "AIME'24/'25", "BraTS 2019, 2020 and 2021", "Recall@1/5/10", and "RefCOCO/+/g", which adds endings.
_SHORT_LIST = re.compile(
    rf"(?P<stem>.{{1,60}}?)(?:(?<![\d.])(?P<versions>{_VERSION}(?:(?: ?/ ?|,? and |, )[-'’@]?{_VERSION}){{1,9}})"
    r"|(?P<endings>(?:/[+a-z](?![^\W_])){1,9}))"
)


class _List(NamedTuple):
    """An item is the indexes of one mention, or of several with slashes between them."""

    separator: re.Pattern[str]
    items: list[list[int]]


def lined_up(found: Extraction) -> Extraction:
    """Figures that seem to make one claim twice are told apart by a list of as many names, taken in order."""
    for slot in SLOT_TYPES:
        if _same_claims(found.results):
            found = _by_full_lists(found, slot)
    for slot in SLOT_TYPES:
        found = _by_short_lists(found, slot)
    return found


def _same_claims(results: Sequence[Result]) -> list[list[int]]:
    """The groups of results that differ in nothing but their figures."""
    groups = defaultdict(list)
    for index, result in enumerate(results):
        groups[result.sentence, result.kind, result.unit, result.metric, result.on, result.subject].append(index)
    return [group for group in groups.values() if len(group) > 1]


def _by_full_lists(found: Extraction, slot: str) -> Extraction:
    """As in "31.2/0.91 PSNR/SSIM". The list of names must hold all that the network chose for the figures."""
    results = list(found.results)
    fitting = ((index, entity) for index, entity in enumerate(found.entities) if entity.type in SLOT_TYPES[slot])
    named = sorted((mention, index) for index, entity in fitting for mention in entity.mentions)
    figure_lists = _lists(found.text, [result.mention for result in results])
    for figures, names in product(figure_lists, _lists(found.text, [mention for mention, _ in named])):
        members = list(chain(*figures.items))
        mentions, fillers = zip(*(named[index] for index in chain(*names.items)), strict=True)
        if (
            (figures.separator, len(figures.items)) == (names.separator, len(fillers))
            and found.sentence_at(mentions[0].start) == results[members[0]].sentence
            and all(getattr(results[member], slot) in fillers for member in members)
            and _same_claims([results[member] for member in members])
        ):
            for item, filler in zip(figures.items, fillers, strict=True):
                for member in item:
                    results[member] = replace(results[member], **{slot: filler})
    return replace(found, results=tuple(results))


def _lists(text: str, mentions: Sequence[Mention]) -> Iterator[_List]:
    """The lists among mentions that are in the order of the text."""
    items = [[index] for index in range(len(mentions))]
    for separator in _SEPARATORS:
        runs: list[list[list[int]]] = []
        for item in items:
            if runs and separator.fullmatch(text, mentions[item[0] - 1].end, mentions[item[0]].start):
                runs[-1].append(item)
            else:
                runs.append([item])
        yield from (_List(separator, run) for run in runs if len(run) > 1)
        items = [list(chain(*run)) for run in runs]


def _by_short_lists(found: Extraction, slot: str) -> Extraction:
    """As in "91.2% and 70.4% on CIFAR-10/100". Each name of the list becomes an entity.

    Where there are more or fewer figures than names, none can be placed, so their slot is emptied.
    """
    entities, results = list(found.entities), list(found.results)
    for group in _same_claims(results):
        first = results[group[0]]
        if (index := getattr(first, slot)) is None:
            continue
        if listed := next(_short_lists(found, entities[index], first.sentence), None):
            mention, names = listed
            for position, member in enumerate(group):
                filler = None
                if len(names) == len(group):
                    filler = _place(names[position], mention, entities[index], entities)
                results[member] = replace(results[member], **{slot: filler})  # type: ignore[arg-type]
    return replace(found, entities=tuple(entities), results=tuple(results))


def _short_lists(found: Extraction, entity: Entity, sentence: int) -> Iterator[tuple[Mention, list[str]]]:
    """The entity's mentions in this sentence that are, or begin, a short list, each with the list's names in full."""
    start, end = found.sentences[sentence]
    figures = [result.mention.start for result in found.results]
    for mention in entity.mentions:
        if not start <= mention.start < end:
            continue
        next_figure = min((at for at in figures if mention.end <= at < end), default=end)
        match = _SHORT_LIST.match(found.text, mention.start, next_figure)
        if match and match.end("stem") <= mention.end + 1:
            endings = re.findall(_VERSION, match["versions"]) if match["versions"] else match["endings"].split("/")
            yield mention, [match["stem"] + ending + found.text[match.end() : mention.end] for ending in endings]


def _place(name: str, mention: Mention, listing: Entity, entities: list[Entity]) -> int:
    """The index of the entity of this name. A new one takes after the entity that lists it."""
    for index, entity in enumerate(entities):
        if name_key(name) in map(name_key, entity.forms):
            return index
    entities.append(replace(listing, forms=(name,), mentions=(mention,)))
    return len(entities) - 1
