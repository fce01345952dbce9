"""All papers here are invented."""

from paperatlas.examples import PAPERS
from paperatlas.graph.schema import EDGE_ENDS
from paperatlas.readers import read
from tests.support import atlas_of, contents, naming, paper


def edges(folder, *papers):
    nodes, found = contents(atlas_of(folder, papers))
    name = {node.id: node.caption if node.label != "Paper" else node.id for node in nodes}
    return {(name[edge.source], edge.type, name[edge.target]): edge.evidence for edge in found}


def test_one_papers_edges(tmp_path):
    first, second, third = "Dropout is old.", "We propose FooNet, a CNN.", "It gets 91.2% accuracy on MNIST."
    facts = ["M Dropout", "M* FooNet = proposes", "M CNN", "E accuracy = measured_by", "D MNIST = evaluated_on"]
    facts += ["> FooNet is_a CNN", "R 91.2% ; score ; accuracy ; MNIST ; FooNet"]
    assert edges(tmp_path, paper(f"{first} {second} {third}", *facts, id="p")) == {
        ("p", "MENTIONS", "Dropout"): first,
        ("p", "PROPOSES", "FooNet"): second,
        ("p", "MENTIONS", "CNN"): second,
        ("FooNet", "IS_A", "CNN"): second,
        ("p", "MEASURED_BY", "accuracy"): third,
        ("p", "EVALUATED_ON", "MNIST"): third,
        ("FooNet", "MEASURED_BY", "accuracy"): third,
        ("FooNet", "EVALUATED_ON", "MNIST"): third,
        ("p", "REPORTS", "91.2%"): third,
        ("91.2%", "RESULT_OF", "FooNet"): third,
        ("91.2%", "RESULT_ON", "MNIST"): third,
        ("91.2%", "RESULT_IN", "accuracy"): third,
    }


def test_with_two_main_contributions_an_edge_goes_to_the_one_its_sentence_is_about(tmp_path):
    text = "We release FooBench. It draws on Wikipedia. We also propose FooNet, which uses LoRA."
    facts = "B* FooBench = proposes", "D Wikipedia = uses", "M* FooNet = proposes", "M LoRA = uses"
    found = edges(tmp_path, paper(text, *facts, id="p"))
    assert {edge for edge in found if edge[0] != "p"} == {("FooBench", "USES", "Wikipedia"), ("FooNet", "USES", "LoRA")}


def test_a_result_is_not_tied_to_a_node_of_the_wrong_label(tmp_path):
    odd = paper("It gets 0.9 leafiness.", "E leafiness", "R 0.9 ; score ; leafiness ; ; ", id="p")
    found = edges(tmp_path, odd, naming("a", "C leafiness"), naming("b", "C leafiness"))
    assert {kind for _, kind, _ in found} == {"MENTIONS", "REPORTS"}


def test_a_paper_without_a_title_gets_one(tmp_path):
    nodes, _ = contents(
        atlas_of(
            tmp_path,
            [
                paper("We give FooNet for parsing.", "M* FooNet = proposes", "T parsing = addresses", id="a"),
                paper("We give Bar Baz Network (BBN).", "M* Bar Baz Network | BBN = proposes", id="b"),
                paper("We study " + "very " * 40 + "deep nets.", id="c"),
                paper("图" * 200, id="d"),
            ],
        )
    )
    assert [node.caption for node in nodes if node.label == "Paper"] == [
        "FooNet for parsing",
        "BBN: Bar Baz Network",
        "We study" + " very" * 14 + "…",
        "图" * 80,
    ]


def test_every_edge_of_the_example_fits_the_schema_and_shows_its_sentence(example):
    graph = example.to_networkx()
    with example._graph() as linked:
        texts = {text.id: text.text for text in linked.texts()}
    captions = {}
    for whole in read([PAPERS]):
        if whole.body:
            texts[whole.id] += " ".join(passage.text for passage in whole.body.passages)
            for table in whole.body.tables:
                texts[whole.id] += table.caption + " | ".join(cell.text for cell in table.cells)
            captions[whole.id] = [table.caption[:40] for table in whole.body.tables]
    assert graph.number_of_edges() > 500
    for source, target, edge in graph.edges(data=True):
        sources, targets = EDGE_ENDS[edge["type"]]
        assert graph.nodes[source]["label"] in sources
        assert graph.nodes[target]["label"] in targets
        is_cell = any(caption in edge["evidence"] for caption in captions.get(edge["paper"], []))
        is_quoted = all(sentence in texts[edge["paper"]] for sentence in edge["evidence"].split(" … "))
        assert edge["evidence"] and (is_cell or is_quoted)
        assert 0 < edge["confidence"] <= 1
