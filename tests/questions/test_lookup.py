import pytest

from paperatlas.errors import AtlasError, AtlasWarning
from paperatlas.graph.lookup import find
from tests.support import naming

pytestmark = pytest.mark.filterwarnings("error::paperatlas.errors.AtlasWarning")


def found(atlas, *arguments):
    with atlas._graph() as graph:
        return find(graph, *arguments)


@pytest.mark.parametrize("typed", ["Kalman filter", "KALMAN  FILTERS", " kalman-filter\n", "method:kalman-filter"])
def test_an_entity_is_found_however_it_is_typed(field, typed):
    assert found(field, typed).caption == "Kalman filter"


@pytest.mark.parametrize(
    "typed",
    ["foo", "following BIRDS", "10.0000/foo", "https://doi.org/10.0000/Foo", "https://example.org/foo", "FooNet"],
)
def test_a_paper_is_found_by_id_title_doi_address_or_contribution(field, typed):
    assert found(field, typed, ["Paper"]).id == "foo"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Kalmna filter", "did you mean 'Kalman filter'"),
        ("kalman", "did you mean 'Kalman filter'"),
        ("flow", "did you mean 'optical flow'"),
        ("Folowing birds", "did you mean 'Following birds'"),
        ("zebra", "nothing is called 'zebra'; try a search"),
        ('"a\0b" OR (words\udcff', "nothing is called"),
        ("x" * 50_000, "nothing is called"),
        ("  ", "the name is empty"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_miss_says_what_to_try(field, typed, message):
    with pytest.raises(AtlasError, match=message):
        found(field, typed)


def test_a_thing_of_the_wrong_type_is_named_as_such(field):
    with pytest.raises(AtlasError, match="'BirdBench' is a Benchmark; this needs a Metric"):
        found(field, "BirdBench", ["Metric"])


def meanings(make, rates):
    attacks = [naming(f"a{n}", "E attack success rate | ASR") for n in range(rates)]
    return make(*attacks, naming("s", "T automatic speech recognition | ASR"))


def test_an_ambiguous_name_gets_candidates_whose_ids_work(make):
    atlas = meanings(make, 2)
    with pytest.raises(AtlasError, match="names 2 things") as error:
        found(atlas, "asr")
    for name in ("attack success rate", "automatic speech recognition"):
        id = found(atlas, name).id
        assert f"{id} ({name}" in str(error.value)
        assert found(atlas, id).id == id


def test_the_meaning_of_nine_papers_in_ten_is_taken_with_a_warning(make):
    with pytest.warns(AtlasWarning, match="automatic speech recognition"):
        assert found(meanings(make, 9), "ASR").label == "Metric"


def test_a_narrower_term_that_borrows_an_acronym_is_no_second_meaning(make):
    general = [naming(f"a{n}", "M reinforcement learning | RL") for n in range(5)]
    narrower = [naming(f"b{n}", "M offline reinforcement learning | RL") for n in range(4)]
    assert found(make(*general, *narrower), "RL").id == "method:reinforcement-learning"


@pytest.mark.parametrize("alias", ["LPIPS", "LMs", "DPS", "DP", "RMS errors", "ViTs", "Atlas"])
def test_letter_case_never_hides_an_alias_that_ends_in_s(make, alias):
    atlas = make(*(naming(f"p{n}", f"M {name}") for n, name in enumerate(sorted({alias, "DPS", "DP"}))))
    for typed in (alias.lower(), alias.upper()):
        assert alias in found(atlas, typed).properties["aliases"]


def test_a_common_term_that_papers_abbreviate_wrongly_does_not_block_the_acronym(make):
    large = [naming(f"a{n}", "M large language models | LLM") for n in range(6)]
    wrong = [naming(f"b{n}", "M language models | LLM") for n in range(4)]
    assert found(make(*large, *wrong), "LLM").id == "method:large-language-models"
