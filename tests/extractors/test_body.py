"""Whole papers through the pipeline. The paper here is invented."""

from dataclasses import replace

import pytest

from paperatlas import load_nlp
from paperatlas.document import Body, Citation, PageStart, Passage, Reference
from paperatlas.extractors.output import as_record
from paperatlas.extractors.pipeline import extract
from paperatlas.records import Paper


def passage(heading, page, text):
    marked = [(text.index(f"[{number}]"), number) for number in range(1, 4) if f"[{number}]" in text]
    citations = tuple(Citation(at, at + 3, number - 1) for at, number in marked)
    return Passage(text=text, headings=(heading,), pages=(PageStart(0, page),), citations=citations)


BODY = Body(
    passages=(
        passage("1 Introduction", 1, "Reading long texts is hard. We present Quillet, which skims before it reads."),
        passage("2 Related Work", 2, "Longformer [1] is evaluated on WikiHop, where it outperforms RoBERTa."),
        passage("3 Experiments", 3, "We evaluate Quillet on two datasets, TriviaQA [2] and HotpotQA. We report F1."),
        passage("3 Experiments", 4, "We compare Quillet with two strong baselines: BiDAF [3] and QANet."),
    ),
    references=tuple(Reference(title=title) for title in ("Long texts", "Trivia questions", "Attention both ways")),
    abstract_page=1,
)
PAPER = Paper(title="Quillet", abstract=r"We propose \textbf{Quillet}, a model for question answering.", body=BODY)


@pytest.fixture(scope="module")
def nlp():
    return load_nlp()


@pytest.fixture(scope="module")
def whole(nlp):
    return next(extract(nlp, [PAPER]))


def with_role(extraction, *names):
    return {entity.forms[0] for entity in extraction.entities if any(role.name in names for role in entity.roles)}


def test_the_abstract_is_read_as_it_is_alone(nlp, whole):
    alone = next(extract(nlp, [replace(PAPER, body=None)]))
    assert whole.text[: whole.abstract_end] == alone.text
    for before, after in zip(alone.entities, whole.entities, strict=False):
        assert (before.type, before.main) == (after.type, after.main)
        assert before.mentions == after.mentions[: len(before.mentions)]
        assert before.roles == after.roles[: len(before.roles)]


def test_every_passage_is_in_the_text(whole):
    assert [whole.text[part.start : part.end] for part in whole.parts[1:]] == [one.text for one in BODY.passages]
    for entity in whole.entities:
        for mention in entity.mentions:
            if (index := whole.part_at(mention.start).passage) is not None:
                printed = BODY.passages[index].text[mention.raw_start : mention.raw_end]
                assert printed == whole.text[mention.start : mention.end]


def test_benchmarks_and_baselines_come_with_their_place(whole):
    assert with_role(whole, "evaluated_on") == {"TriviaQA", "HotpotQA"}
    assert with_role(whole, "compares", "outperforms") == {"BiDAF", "QANet"}
    (baseline,) = (entity for entity in as_record(whole)["entities"] if entity["forms"] == ["QANet"])
    (shown,) = baseline["role_evidence"].values()
    assert (shown["evidence"], shown["section"], shown["page"]) == (BODY.passages[3].text, "3 Experiments", 4)


def test_citations_know_their_sentence_and_name(whole):
    assert [work.reference for work in whole.citations] == [0, 1, 2]
    assert whole.sentence(whole.citations[1].sentence).endswith("and HotpotQA.")
    assert [whole.entities[work.entity].forms[0] for work in whole.citations[1:]] == ["TriviaQA", "BiDAF"]


@pytest.mark.parametrize("title", ["", "Skimming"])
def test_a_paper_without_an_abstract(nlp, title):
    found = next(extract(nlp, [Paper(title=title, body=BODY)]))
    assert found.text[: found.abstract_end] == title
    assert with_role(found, "evaluated_on") == {"TriviaQA", "HotpotQA"}


@pytest.mark.parametrize("texts", [(), ("",), (" ", "42"), ("( ) " * 5000,)])
def test_an_odd_body_gives_no_claim(nlp, texts):
    body = Body(passages=tuple(Passage(text=text) for text in texts))
    assert as_record(next(extract(nlp, [Paper(body=body)])))["entities"] == []


def test_threads_change_nothing(whole):
    assert list(extract(load_nlp(threads=1), [PAPER])) == [whole]
    assert list(extract(load_nlp(threads=3), [PAPER] * 3)) == [whole] * 3
