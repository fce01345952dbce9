"""All papers here are invented."""

import tempfile
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import atlas_of, contents, naming


def link(folder, *papers):
    """Each paper is a list of typed entities. Gives the graph, and the node of each paper's first entity."""
    atlas = atlas_of(folder, [naming(f"p{i}", *facts) for i, facts in enumerate(papers)])
    with atlas._graph() as graph:
        first = {text.id: text.mentions[0][2] for text in graph.texts()}
    return atlas.to_networkx(), [first[f"p{i}"] for i in range(len(papers))]


def grouping(nodes):
    """[a, b, a] becomes "010"."""
    numbers, seen = count(), {}
    return "".join(str(seen[node] if node in seen else seen.setdefault(node, next(numbers))) for node in nodes)


@pytest.mark.parametrize(
    "entities",
    [
        ["M diffusion models", "M Diffusion Model", "M diffusion-model"],
        ["M Schrödinger bridge", "M Schrodinger Bridges"],
        ["M behaviour cloning", "M behavior cloning"],
        ["T text summarisation", "T text summarization"],
        ["D CIFAR10", "D CIFAR-10", "B Cifar 10"],
        ["D MS-COCO", "D COCO", "B MSCOCO", "D COCO dataset"],
        ["B AIME24", "B AIME 2024", "B AIME'24"],
        ["B AlpacaEval 2.0", "B AlpacaEval 2"],
        ["E F1", "E F1 score", "E F1-score"],
        ["M Large Language Models | LLMs", "M LLM", "M LLMs", "M large language model"],
        ["M vision-language models | VLMs", "M visual language model | VLM", "M large vision-language models"],
        ["E root mean square error | RMSE", "E root mean squared error | RMSE", "E RMSE"],
        ["M KV cache", "C KV-cache", "M key-value (KV) cache", "M key-value cache"],
        ["T mathematical reasoning", "T math reasoning"],
        ["C distribution shift", "C distributional shifts"],
        ["M generative AI", "M generative artificial intelligence"],
        ["T federated learning", "M federated learning", "T Federated Learning | FL"],
        ["T pose estimation", "T pose estiamtion"],
        ["D Cityscapes", "D CITYSCAPES"],
        ["B FooQA", "B Fooqa", "B fooqa", "D FOOQA"],
        ["B GSM8K", "B GSM8k", "D gsm8k"],
        ["M BERT-base", "M BERT_BASE", "M BERT Base"],
        ["E accuracy", "E Acc.", "E ACC", "E acc"],
        ["D Elm Tree Inference | ETI", "D Elm Tree Inference Corpus | ETI", "D ETI"],
        ["M test-time scaling", "M inference-time scaling"],
        ["M Bayesian network", "M belief network", "M belief network framework"],
        ["B* LiveFooBench = proposes", "B LiveFooBench"],
        ["M* Foo Policy Optimization | FPO = proposes", "M foo policy optimization | FPO", "M FPO"],
    ],
)
def test_one_node_for_one_thing(tmp_path, entities):
    _, nodes = link(tmp_path, *([entity] for entity in entities))
    assert len(set(nodes)) == 1


@pytest.mark.parametrize(
    "entities",
    [
        ["M GPT-4", "M GPT-4o", "M GPT-4.1", "M GPT-41"],
        ["M Llama-3-8B", "M Llama-3-70B", "M Llama-3", "M Llama-3.1-8B"],
        ["M FooFlow", "M FooFlow+", "M FooFlow++"],
        ["M DP", "M DPS"],
        ["B* FooBench = proposes", "B* Foo-Bench = proposes"],
        ["M* SAGE = proposes", "M* SAGE = proposes"],
        ["M continual learning | CL", "M contrastive learning | CL"],
        ["M self-supervised learning | SSL", "M semi-supervised learning | SSL"],
        ["M language models", "M large language models", "T language modeling"],
        ["T reasoning", "M reasoning models"],
        ["B MATH", "T math"],
        ["M Elm Splitting | ES", "M eager-split | ES"],
        ["T convex optimization", "T g-convex optimization"],
        ["E SSIM", "E MS-SSIM"],
        ["E complexity", "E Complex"],
        ["E miscalibration", "E Misc."],
        ["M recurrent neural network | RNN", "M recursive neural network | RNN"],
        ["M graph neural network", "M* graph neural network | RaNN = proposes"],
        ["M BERT", "M BERT-base", "M BERT-large"],
        ["T reinforcement learning", "T Meta Reinforcement Learning"],
        ["T elm-to-oak grafting", "T oak-to-elm grafting"],
        ["M elm grafting", "M* Elm Grafting Framework = proposes"],
        ["M video large language models | VLLMs", "M vLLM"],
    ],
)
def test_two_nodes_for_two_things(tmp_path, entities):
    _, nodes = link(tmp_path, *([entity] for entity in entities))
    assert len(set(nodes)) == len(entities)


def test_a_bare_acronym_takes_the_meaning_of_its_type(tmp_path):
    papers = ["E attack success rate | ASR"], ["T automatic speech recognition | ASR"], ["T ASR"], ["E ASR"]
    assert grouping(link(tmp_path, *papers)[1]) == "0110"


def test_a_bare_acronym_takes_the_meaning_of_its_context(tmp_path):
    _, nodes = link(
        tmp_path,
        ["M Segment Anything Model | SAM", "T image segmentation"],
        ["M Sharpness-Aware Minimization | SAM", "C flat minima"],
        ["M SAM", "T medical image segmentation"],
        ["M SAM", "C flat minima", "M SGD", "C loss landscape", "C sharpness", "C generalization"],
    )
    assert grouping(nodes) == "0101"


def test_a_famous_name_is_not_given_to_a_paper_that_coins_it_anew(tmp_path):
    users = [["M DINO", "T depth estimation"]] * 3
    assert grouping(link(tmp_path, ["M* DINO = proposes", "T protein design"], *users)[1]) == "0111"


def test_an_acronym_inside_a_phrase(tmp_path):
    papers = ["M reinforcement learning | RL"], ["T offline RL"], ["T offline reinforcement learning"]
    assert grouping(link(tmp_path, *papers)[1]) == "011"


def test_a_qualified_long_form_defines_no_acronym(tmp_path):
    usual = [["M reinforcement learning | RL"]] * 2
    graph, nodes = link(tmp_path, *usual, ["M offline reinforcement learning | RL"], ["M RL"])
    assert grouping(nodes) == "0010"
    assert graph.nodes[nodes[2]]["aliases"] == ["offline reinforcement learning"]


def test_names_and_counts(tmp_path):
    graph, nodes = link(
        tmp_path, ["M Large Language Models | LLMs"], ["M large language models"], ["M* Foo Network | FN = proposes"]
    )
    assert graph.nodes[nodes[0]] == {
        "label": "Method",
        "id": "method:large-language-models",
        "name": "large language models",
        "aliases": ["large language models", "LLMs", "Large Language Models"],
        "papers": 2,
    }
    assert graph.nodes[nodes[2]]["name"] == "FN"


def test_a_list_of_numbers_is_several_datasets(tmp_path):
    graph, _ = link(tmp_path, ["D CIFAR-10/100 = evaluated_on"], ["D CIFAR10"])
    assert {id: graph.nodes[id]["papers"] for id in graph["p0"]} == {"dataset:cifar-10": 2, "dataset:cifar-100": 1}


def test_variants_are_tied_to_their_nearest_family(tmp_path):
    names = ["B SWE-bench", "B SWE-bench Verified", "M Llama-3", "M Llama-3-8B", "M Llama"]
    graph, _ = link(tmp_path, *([name] for name in [*names, "M Llama Guard", "M diffusion", "M diffusion 2"]))
    ties = [(a, b, edge) for a, b, edge in graph.edges(data=True) if edge["type"] == "IS_A"]
    assert {(graph.nodes[a]["name"], graph.nodes[b]["name"]) for a, b, _ in ties} == {
        ("SWE-bench Verified", "SWE-bench"),
        ("Llama-3-8B", "Llama-3"),
        ("Llama-3", "Llama"),
    }
    assert all(graph.nodes[a]["name"] in edge["evidence"] for a, _, edge in ties)


def test_terms_are_tied_to_the_term_that_they_end_in(tmp_path):
    terms = ["human feedback", "convex optimization", "question answering"] * 2
    terms += ["learning from human feedback", "non convex optimization", "medical visual question answering"]
    graph, nodes = link(tmp_path, *([f"T {term}"] for term in terms))
    ties = [(a, b) for a, b, kind in graph.edges(data="type") if kind == "IS_A"]
    assert ties == [(nodes[-1], "task:question-answering")]


ENTITIES = ["M SAM", "M Segment Anything Model | SAM", "M Sharpness-Aware Minimization | SAM", "M* SAM = proposes"]
ENTITIES += ["D COCO", "B MS-COCO", "D COCO-Stuff", "T segmentation", "C flat minima", "D CIFAR-10/100", "B CIFAR10"]


@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from(ENTITIES), min_size=1, max_size=3, unique=True), max_size=7), st.randoms())
def test_order_and_steps_make_no_difference(entities, rng):
    papers = [naming(f"p{i}", *facts) for i, facts in enumerate(entities)]
    with tempfile.TemporaryDirectory() as at_once, tempfile.TemporaryDirectory() as stepwise:
        expected = stepped = contents(atlas_of(at_once, papers))
        rng.shuffle(papers)
        for paper in papers:
            stepped = contents(atlas_of(stepwise, [paper]))
    assert stepped == expected


def test_one_papers_slip_teaches_the_atlas_nothing(tmp_path):
    long = "M reinforcement learning with verifiable rewards | RLVR"
    graph, nodes = link(tmp_path, ["M reinforcement learning | RLVR"], [long], ["M RLVR"], ["M reinforcement learning"])
    assert grouping(nodes) == "0110"
    assert graph.nodes[nodes[0]]["aliases"] == ["reinforcement learning"]


def test_the_field_knows_what_an_acronym_stands_for(tmp_path):
    assert grouping(link(tmp_path, ["M PPO"], ["M proximal policy optimization"], ["M DPO"])[1]) == "001"


def test_a_short_name_of_another_type_is_not_the_fields(tmp_path):
    assert grouping(link(tmp_path, ["M DeepSeek-R1"], ["M R1"], ["E R1"])[1]) == "001"


def test_stated_kinds_never_form_a_cycle(tmp_path):
    names = ["elm model", "oak model", "ash model"]
    pairs = zip(names, [*names[1:], names[0]], strict=True)
    papers = [naming(a, f"M {a}", f"M {b}", f"> {a} is_a {b}") for a, b in pairs]
    assert [edge.basis for edge in contents(atlas_of(tmp_path, papers))[1] if edge.type == "IS_A"] == ["statement"] * 2


def test_one_papers_loose_phrase_gives_a_well_known_method_no_family(tmp_path):
    loose = naming("a", "M DPO", "M low-rank adaptation", "> DPO is_a low-rank adaptation")
    assert not [edge for edge in contents(atlas_of(tmp_path, [loose]))[1] if edge.type == "IS_A"]


def test_a_coinage_is_tied_to_an_acronym_that_is_run_into_its_name(tmp_path):
    graph, nodes = link(tmp_path, ["M* EQGAN = proposes"], ["M GAN"], ["M GAN"])
    assert [(a, b) for a, b, kind in graph.edges(data="type") if kind == "IS_A"] == [(nodes[0], nodes[1])]


def test_a_coinage_is_tied_to_the_method_in_its_name(tmp_path):
    graph, nodes = link(tmp_path, ["M* ElmGRPO = proposes"], ["M* Oak-GRPO = proposes"], ["M GRPO"])
    ties = [(a, b, edge["basis"]) for a, b, edge in graph.edges(data=True) if edge["type"] == "IS_A"]
    assert sorted(ties) == [(nodes[0], nodes[2], "name"), (nodes[1], nodes[2], "name")]


@pytest.mark.parametrize("slip", ["generative modeling | GANs", "cross-silo federated learning | FL"])
def test_a_long_form_that_does_not_fit_a_common_acronym_does_not_take_it(tmp_path, slip):
    assert grouping(link(tmp_path, [f"M {slip}"], [f"M {slip.split(' | ')[1]}"])[1]) == "01"


@pytest.mark.parametrize(("type", "name", "other"), [("E", "accuracy", "AUC"), ("M", "SpruceBase 12B", "Sparse")])
def test_a_name_whose_letters_fit_by_chance_is_no_abbreviation(tmp_path, type, name, other):
    graph, nodes = link(tmp_path, [f"{type} {name} | {other}"], [f"{type} {name}"], [f"{type} {other}"])
    assert grouping(nodes) == "001"
    assert graph.nodes[nodes[0]]["aliases"] == [name]


def test_no_paper_coins_a_name_that_the_field_has_long_had(tmp_path):
    papers = ["M* Gaussian Process = proposes"], ["M Gaussian Process"], ["M Gaussian processes | GPs"]
    assert grouping(link(tmp_path, *papers)[1]) == "000"


def test_a_description_does_not_take_the_name_of_a_famous_example(tmp_path):
    assert grouping(link(tmp_path, ["M tree-based gradient boosting | XGBoost"], ["M XGBoost"])[1]) == "01"
