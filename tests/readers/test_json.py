"""JSON, JSON Lines and the answers of the APIs."""

import json

import pytest

from paperatlas.errors import AtlasError
from tests.readers.support import BOTH, SAMPLES, outcome, papers, sample, texts

RECORDS = [{"title": title, "abstract": abstract} for title, abstract in BOTH]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "value",
    [
        RECORDS,
        {"papers": RECORDS, "title": "My list"},
        {"oral": RECORDS[:1], "poster": RECORDS[1:]},
        dict(zip("ab", RECORDS, strict=True)),
        {"data": [{"isInfluential": False, "citingPaper": record} for record in RECORDS]},
        {"recommendedPapers": RECORDS},
    ],
)
def test_wrappers(save, value, indent):
    assert texts(papers(save("a.json", json.dumps(value, indent=indent)))) == BOTH


def test_pages_saved_one_after_the_other(save):
    assert texts(papers(save("a.json", sample("semanticscholar.json") * 2))) == BOTH * 2


@pytest.mark.parametrize("at", range(3))
@pytest.mark.parametrize("broken", ['{"title": "Cut', "42", '{"abstract": 5}', '{"id": 1}'])
def test_a_broken_line_costs_only_itself(save, broken, at):
    lines = [json.dumps(record) for record in RECORDS]
    lines.insert(at, broken)
    found, [problem] = outcome(save("a.jsonl", "\n".join(lines)))
    assert texts(found) == BOTH
    assert (problem.place, problem.skipped) == (f"line {at + 1}", True)


def test_keys_named_by_a_dotted_path(save):
    path = save("a.json", '{"name": "T", "meta": {"gist": "A."}}')
    assert texts(papers(path, columns={"title": "name", "abstract": "meta.gist"})) == [("T", "A.")]


def test_an_abstract_under_an_unknown_key_is_not_lost_silently(save):
    _, [warning] = outcome(save("a.json", '{"title": "T", "gist": "A."}'))
    assert "--column abstract=NAME" in warning.cause


def test_an_id_saved_as_a_number_keeps_its_digits(save):
    assert papers(save("a.json", '{"id": 2401.00010, "abstract": "A."}'))[0].id == "2401.00010"


@pytest.mark.parametrize("name", ["openreview1.json", "openreview2.json"])
def test_openreview_links_to_the_forum_and_leaves_out_reviews(save, name):
    answer = json.loads(sample(name))
    answer["notes"].append({"id": "r", "forum": "n0", "replyto": "n0", "content": {"title": "Fine work"}})
    found, [problem] = outcome(save(name, json.dumps(answer)))
    assert [paper.url for paper in found] == [f"https://openreview.net/forum?id=n{n}" for n in (0, 1)]
    assert "review" in problem.cause


def test_openalex_without_an_abstract_or_a_source(save):
    location = {"source": None, "raw_source_name": "Invented Workshop", "landing_page_url": "https://example.org/t"}
    work = {"title": None, "display_name": "T", "abstract_inverted_index": None, "primary_location": location}
    [paper] = papers(save("a.json", json.dumps(work)))
    assert (paper.text, paper.venue, paper.url) == ("T", "Invented Workshop", "https://example.org/t")


def test_semantic_scholar_batch_with_an_unknown_id(save):
    known = {"paperId": "s", "title": "T", "abstract": None, "venue": "", "journal": {"name": "J"}}
    known["externalIds"] = {"ArXiv": "2401.00010"}
    [paper], [problem] = outcome(save("a.json", json.dumps([None, known])))
    assert (paper.id, paper.venue, paper.url) == ("s", "J", "https://arxiv.org/abs/2401.00010")
    assert (problem.place, problem.skipped) == ("record 1", True)


def test_arxiv_links_drop_the_version():
    assert papers(SAMPLES / "arxiv.xml")[0].url == "https://arxiv.org/abs/9912.99990"


def test_an_arxiv_error_is_not_a_paper(save):
    entry = "<id>http://arxiv.org/api/errors#bad_id</id><title>Error</title><summary>bad id</summary>"
    with pytest.raises(AtlasError, match="error message: bad id"):
        outcome(save("a.xml", f'<feed xmlns="http://www.w3.org/2005/Atom"><entry>{entry}</entry></feed>'))
