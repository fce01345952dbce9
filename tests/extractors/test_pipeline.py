"""The shipped model, through spaCy. All texts here are invented, and none was trained on."""

import json
import multiprocessing
import re
from importlib import import_module
from pathlib import Path

import pytest
import spacy
from spacy import displacy
from spacy.tokens import Doc

from paperatlas import load_nlp
from paperatlas.extractors.pipeline import extract
from paperatlas.extractors.settings import deciding_files
from paperatlas.extractors.threads import usable_cores
from tests.recording import recorded
from tests.support import run

ABSTRACT = (
    r"Large language models (LLMs) are slow at code generation. We propose \textbf{Quillet}, a speculative decoding "
    r"method that uses beam search. On HumanEval, Quillet raises pass@1 from $61.5\%$ to 68.0%."
)


@pytest.fixture(scope="module")
def nlp():
    return load_nlp()


def results(nlp, sentence):
    facts = nlp(f"We propose Quillet, a new method for image classification. {sentence}")._.facts
    return [(result["value"], result["kind"], result["on"]) for result in facts["results"]]


def test_facts(nlp):
    facts = nlp(ABSTRACT)._.facts
    entities = {entity["forms"][0]: entity for entity in facts["entities"]}
    assert entities["Large language models"]["forms"] == ["Large language models", "LLMs"]
    assert [name for name, entity in entities.items() if entity["main"]] == ["Quillet"]
    assert (entities["HumanEval"]["type"], entities["HumanEval"]["roles"]) == ("Benchmark", ["evaluated_on"])
    assert entities["beam search"]["role_evidence"]["uses"]["evidence"].startswith("We propose Quillet, a")
    assert [(link["head"], link["relation"], link["tail"]) for link in facts["links"]] == [
        ("Quillet", "is_a", "speculative decoding")
    ]
    assert [(r["number"], r["unit"], r["kind"], r["metric"], r["on"]) for r in facts["results"]] == [
        (61.5, "%", "base", "pass@1", "HumanEval"),
        (68.0, "%", "score", "pass@1", "HumanEval"),
    ]
    mention = entities["Quillet"]["mentions"][0]
    assert ABSTRACT[mention["raw_start"] : mention["raw_end"]] == facts["text"][mention["start"] : mention["end"]]


def test_respectively(nlp):
    sentence = "It reaches 95.1%, 78.4% and 66.0% accuracy on CIFAR-10, CIFAR-100 and ImageNet, respectively."
    assert results(nlp, sentence) == [
        ("95.1%", "score", "CIFAR-10"),
        ("78.4%", "score", "CIFAR-100"),
        ("66.0%", "score", "ImageNet"),
    ]


@pytest.mark.parametrize(
    ("sentence", "slot", "fillers"),
    [
        ("It reaches 91.2% and 70.4% accuracy on CIFAR-10/100.", "on", ["CIFAR-10", "CIFAR-100"]),
        (
            "It gives Recall@1/5/10 of 40.1, 66.0 and 78.2 on Flickr30K.",
            "metric",
            ["Recall@1", "Recall@5", "Recall@10"],
        ),
    ],
)
def test_figures_are_shared_out_among_a_short_list(nlp, sentence, slot, fillers):
    assert [result[slot] for result in nlp(f"We propose Quillet. {sentence}")._.facts["results"]] == fillers


def test_a_clause_on_prior_work_gives_no_role_and_no_score(nlp):
    sentence = "Previous methods outperform SimCLR and reach 93.1% accuracy on SVHN, but we reach 80.2% on ImageNet."
    facts = nlp(f"We propose Quillet, a new method for image classification. {sentence}")._.facts
    roles = {entity["forms"][0]: entity["roles"] for entity in facts["entities"]}
    assert (roles["SimCLR"], roles["SVHN"], roles["ImageNet"]) == ([], [], ["evaluated_on"])
    assert [result["kind"] for result in facts["results"]] == ["base", "score"]


def test_sizes_and_settings_are_no_results(nlp):
    sentence = "We train a 7B model for 30 epochs on 12,000 images, and it improves accuracy by 2-4% on ImageNet."
    assert results(nlp, sentence) == [("2-4%", "gain", "ImageNet")]


def test_prior_works_data_and_a_denied_method_get_no_role(nlp):
    text = "Prior work applies LoRA to ImageNet. We propose Quillet, which does not use dropout. We test it on COCO."
    roles = {entity["forms"][0]: entity["roles"] for entity in nlp(text)._.facts["entities"]}
    assert (roles["ImageNet"], roles["dropout"], roles["COCO"]) == ([], [], ["evaluated_on"])


@pytest.mark.parametrize("sentences", [45, 200])
def test_a_text_longer_than_the_window_is_read_whole(nlp, sentences):
    filler = "This is a question that has long been debated in the field. " * sentences
    facts = nlp(f"We propose Quillet. {filler}Quillet reaches 95.1% accuracy on CIFAR-10.")._.facts
    assert [len(entity["mentions"]) for entity in facts["entities"] if entity["forms"] == ["Quillet"]] == [2]
    assert [(result["value"], result["on"]) for result in facts["results"]] == [("95.1%", "CIFAR-10")]


@pytest.mark.parametrize("text", ["", " \n", "{}", "42", "图像分类。", "a" * 5000, "\x00\ufffd", "( ) " * 500])
def test_odd_text_gives_no_claim(nlp, text):
    doc = nlp(text)
    assert doc.text == text
    assert doc._.facts["links"] == []


def test_a_paper_is_read_alike_alone_and_among_others(nlp):
    texts = [ABSTRACT, "We study regret in bandits.", ABSTRACT * 3]
    assert [doc._.facts for doc in nlp.pipe(texts)] == [nlp(text)._.facts for text in texts]


def test_components_join_a_users_pipeline(nlp):
    own = spacy.blank("en")
    for name in ("paperatlas_cleaner", "paperatlas_network", "paperatlas_facts"):
        own.add_pipe(name)
    doc = own(ABSTRACT)
    assert doc._.facts == nlp(ABSTRACT)._.facts
    assert [sentence.text[:10] for sentence in doc.sents] == ["Large lang", "We propose", "On HumanEv"]
    assert "Benchmark" in displacy.render(doc, style="span")
    assert Doc(own.vocab).from_bytes(doc.to_bytes())._.facts == doc._.facts


def test_a_missing_component_is_named():
    own = spacy.blank("en")
    own.add_pipe("paperatlas_facts")
    with pytest.raises(ValueError, match="add paperatlas_cleaner"):
        own("Some text.")


def test_the_pipeline_can_be_saved(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path)(ABSTRACT)._.facts == nlp(ABSTRACT)._.facts


def test_extract_command(nlp):
    lines = "".join(json.dumps({"id": id, "abstract": ABSTRACT}) + "\n" for id in ("b", "a"))
    records = [json.loads(line) for line in run("extract", "-", input=lines).stdout.splitlines()]
    assert [record["id"] for record in records] == ["b", "a"]
    assert records[0]["entities"] == nlp(ABSTRACT)._.facts["entities"]


def test_the_recorded_answers_are_the_models(nlp):
    """If this fails after retraining, record them again: python -m tests.recording"""
    papers, extractions = zip(*recorded(), strict=True)

    def entities(found):
        return {(i, entity.type, entity.forms[0]) for i, one in enumerate(found) for entity in one.entities}

    then, now = entities(extractions), entities(extract(nlp, papers))
    assert len(then & now) > 0.95 * len(then | now)


def test_a_containers_quota_limits_the_cores(tmp_path):
    free = usable_cores(tmp_path)
    (tmp_path / "cpu.max").write_text("max 100000\n")
    assert usable_cores(tmp_path) == free
    (tmp_path / "cpu.max").write_text("50000 100000\n")
    assert usable_cores(tmp_path) == 1


@pytest.mark.parametrize("text", ["Quillet", "We propose Quillet."])
def test_one_sentence_is_a_sentence(nlp, text):
    assert [sentence.text for sentence in nlp(text).sents] == [text]


def test_spawned_processes(nlp, monkeypatch):
    monkeypatch.setattr("spacy.language.mp", multiprocessing.get_context("spawn"))
    docs = nlp.pipe([ABSTRACT] * 2, n_process=2, batch_size=1)
    assert [doc._.facts for doc in docs] == [nlp(ABSTRACT)._.facts] * 2


def test_the_version_covers_all_code_that_the_extractors_import():
    covered = {path.resolve() for path in deciding_files()}
    sources = "".join(path.read_text(encoding="utf-8") for path in covered if path.suffix == ".py")
    deciding = set(re.findall(r"^from (paperatlas\.\S+) import", sources, re.MULTILINE))
    deciding -= {f"paperatlas.{name}" for name in ("codec", "document", "errors", "records")}
    assert {name for name in deciding if Path(import_module(name).__file__).resolve() not in covered} == set()


@pytest.mark.parametrize(
    ("claim", "role"),
    [
        ("It outperforms", "outperforms"),
        ("It not only outperforms", "outperforms"),
        ("It does not beat SGD but outperforms", "outperforms"),
        ("It does not outperform", "compares"),
        ("It fails to consistently surpass", "compares"),
        ("It is outperformed by", "compares"),
        ("It underperforms", "compares"),
        ("It lags behind SGD, but is faster than", "outperforms"),
    ],
)
def test_a_denied_win_is_a_comparison(nlp, claim, role):
    facts = nlp(f"We propose Quillet, a new optimizer. {claim} AdamW on ImageNet.")._.facts
    assert [entity["roles"] for entity in facts["entities"] if entity["forms"] == ["AdamW"]] == [[role]]


@pytest.mark.parametrize(
    ("own", "evidence"),
    [
        ("We propose Quillet for graph coloring.", "We propose Quillet for graph coloring."),
        ("We propose Quillet to solve it.", "Graph coloring is a hard problem. … We propose Quillet to solve it."),
    ],
)
def test_evidence_shows_the_papers_own_part(nlp, own, evidence):
    task, *_ = nlp(f"Graph coloring is a hard problem. Solvers are slow. {own}")._.facts["entities"]
    assert task["role_evidence"]["addresses"]["evidence"] == evidence


def test_a_link_across_sentences_quotes_both(nlp):
    first = "We propose Quillet, a framework for parsing."
    last = "Its first module, the Span Skimming Encoder (SSE), drops idle words."
    links = nlp(f"{first} It is simple. {last}")._.facts["links"]
    assert [link["evidence"] for link in links if link["relation"] == "part_of"] == [f"{first} … {last}"]


def test_macros_and_addresses_are_no_names(nlp):
    facts = nlp(r"We propose \name, a fast parser. Code: https://github.com/doe/FastParse")._.facts
    assert not [form for entity in facts["entities"] for form in entity["forms"] if re.search("name|FastParse", form)]
