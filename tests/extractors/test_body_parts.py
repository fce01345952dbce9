"""The steps of reading a body that need no network. All texts are invented."""

from dataclasses import replace

import pytest

from paperatlas.document import Body, Citation, Passage
from paperatlas.extractors.assembly import blank
from paperatlas.extractors.body.choosing import BUDGET_WORDS, chosen_excerpts
from paperatlas.extractors.body.citing import with_citations
from paperatlas.extractors.body.company import listed_together
from paperatlas.extractors.body.layout import with_passages
from paperatlas.extractors.body.occurrences import NameFinder
from paperatlas.records import Entity
from training.body.corpus import keys, labelled
from training.tables.corpus import split_of


def entities(*names):
    return tuple(Entity("Method", tuple(name.split("|")), False, (), (), 1.0, 0.0) for name in names)


@pytest.mark.parametrize(
    ("text", "marker", "name"),
    [
        ("We use FooNet [1].", "[1]", "FooNet"),
        ("We use Deep FooNet[1].", "[1]", "Deep FooNet"),
        ("We use FooNet (Doe et al., 2020).", "Doe et al., 2020", "FooNet"),
        ("We use the BarQA dataset (Doe, 2020).", "(Doe, 2020)", "BarQA"),
        ("We use Bar Question Answering (BarQA; Doe, 2020).", "Doe, 2020", "BarQA"),
        ("We use Bar Question Answering (BarQA) [1].", "[1]", "BarQA"),
        ("We use FooNet. [1] do too.", "[1]", None),
        ("We use FooNet as in [1].", "[1]", None),
        ("We use word vectors [1].", "[1]", None),
    ],
)
def test_the_name_beside_a_citation(text, marker, name):
    start = text.index(marker)
    body = Body(passages=(Passage(text=text, citations=(Citation(start, start + len(marker), 0),)),))
    paper = replace(with_passages(blank(""), body), entities=entities("FooNet", "Deep FooNet", "BarQA", "word vectors"))
    (work,) = with_citations(paper, body).citations
    assert (None if work.entity is None else paper.entities[work.entity].forms[0]) == name


def test_names_are_found_however_they_are_spaced():
    text = "On CIFAR10 and cifar-10, Foo+ beats Foo at math, not on MATH or CIFAR-100."
    found = NameFinder(entities("CIFAR-10", "Foo", "Foo+", "MATH")).find(text)
    assert [(text[start:end], entity) for entity, start, end in found] == [
        ("CIFAR10", 0),
        ("cifar-10", 0),
        ("Foo+", 2),
        ("Foo", 1),
        ("MATH", 3),
    ]


def test_names_of_one_list_keep_company():
    text = "We test on Foo [3], Bar (Doe et al., 2020) and the Baz, but train on Qux or Quux."
    groups = listed_together(text, NameFinder(entities("Foo", "Bar", "Baz", "Qux", "Quux")).find(text))
    assert [group for group in groups if group] == [{0, 1, 2}, {3, 4}]


def test_a_long_body_is_read_where_it_pays():
    proof = Passage(text="Hence the bound follows from the lemma, and the sum converges. " * 8, headings=("3 Proofs",))
    setup = Passage(text="We evaluate on BarQA and compare with FooNet.", headings=("4 Experiments",))
    chosen = chosen_excerpts(with_passages(blank(""), Body(passages=(*[proof] * 200, setup, *[proof] * 200))))
    assert setup.text in [excerpt.words(0, -1) for excerpt in chosen]
    assert sum(map(len, chosen)) <= BUDGET_WORDS


def test_the_scorer_joins_sizes_but_not_versions():
    assert keys(["Llama-2-7B"]) == keys(["LLaMA 2 (13B)"]) != keys(["Llama"])


def test_no_test_paper_is_trained_on():
    assert labelled("test").keys().isdisjoint(labelled("tuning"))
    assert {split_of(f"pdf/{id}") for id in labelled("test")} == {"test"}, "the table model would learn a test paper"
