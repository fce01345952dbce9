"""Make atlases from typed facts, with no model, so that a test knows exactly what is in them."""

import re
from dataclasses import replace

import pytest
from click.testing import CliRunner

from paperatlas import Atlas
from paperatlas.api import refreshing
from paperatlas.cli import main
from paperatlas.extractors.figures import figures
from paperatlas.graph.storage.folder import writing
from paperatlas.markup import clean
from paperatlas.records import Entity, Extraction, Link, Mention, Paper, Result, Role
from paperatlas.sentences import sentences
from training.corpus import SHARED

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the real abstracts in ../shared are absent")
TYPES = {"M": "Method", "T": "Task", "B": "Benchmark", "D": "Dataset", "E": "Metric", "C": "Concept"}


def paper(abstract, *facts, **fields):
    """An invented paper with its extraction. The facts are typed as in the label files:

    "M* FooNet | Foo Network = proposes", "> FooNet is_a CNN", "R 91.2% ; score ; accuracy ; CIFAR-10 ; FooNet"

    A role's sentence is the last that names the entity.
    """
    record = Paper(abstract=abstract, **fields)
    cleaned = clean(record.text)
    bare = Extraction(cleaned.text, sentences(cleaned.text), (), (), ())
    entities, links, results, index = [], [], [], {}

    def mention(start, end):
        return Mention(start, end, *cleaned.raw_span(start, end))

    for line in facts:
        kind, rest = line.split(" ", 1)
        if kind == ">":
            head, relation, tail = re.split(" (is_a|part_of) ", rest)
            at = bare.sentence_at(entities[index[head]].mentions[0].start)
            links.append(Link(index[head], relation, index[tail], at, 0.8))
        elif kind == "R":
            printed, level, *slots = (part.strip() for part in rest.split(";"))
            start, end, value, unit = next(f for f in figures(bare.text) if bare.text[f.start : f.end] == printed)
            slots = [index[slot] if slot else None for slot in slots]
            results.append(
                Result(printed, value, unit, level, *slots, mention(start, end), bare.sentence_at(start), 0.7)
            )
        else:
            names, _, roles = rest.partition(" = ")
            forms = tuple(names.split(" | "))
            pattern = "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))
            found = tuple(mention(*match.span()) for match in re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", bare.text))
            roles = tuple(Role(role, bare.sentence_at(found[-1].start), 0.9) for role in re.findall(r"\w+", roles))
            index |= dict.fromkeys(forms, len(entities))
            entities.append(
                Entity(TYPES[kind[0]], forms, "*" in kind, roles, found, 0.95, 0.95 if "*" in kind else 0.0)
            )
    return record, replace(bare, entities=tuple(entities), links=tuple(links), results=tuple(results))


def naming(id, *facts, **fields):
    """A paper that does nothing but name these entities."""
    forms = [form for line in facts for form in line.split(" ", 1)[1].partition(" = ")[0].split(" | ")]
    return paper(f"Paper {id} names {', '.join(forms)}.", *facts, id=id, title=f"Paper {id}", **fields)


def atlas_of(folder, papers, refresh=False, version="typed"):
    """Add these results of `paper` to the atlas in this folder. Without `refresh`, the rest derives on first use."""
    atlas = Atlas(folder)
    with writing(atlas.folder, create=True) as store:
        store.add(papers, version)
        if refresh:
            refreshing.refresh(atlas.folder, store)
    return atlas


def contents(atlas):
    """Every node and edge, for comparing atlases."""
    with atlas._graph() as graph:
        return list(graph.nodes()), list(graph.edges())


def run(*arguments, **options):
    """Call the command line in this process. An exception that it does not handle fails the test."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)
