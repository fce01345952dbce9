"""Lists of figures against lists of names, in invented sentences."""

import pytest

from paperatlas.extractors.figures import figures
from paperatlas.extractors.lists import lined_up
from paperatlas.records import Entity, Extraction, Mention, Result


def at(start, end):
    return Mention(start, end, start, end)


def slots(text, benchmarks, metrics=()):
    """The (metric, benchmark) of each figure with a decimal point, where the network gave all the first of each."""
    typed = [*((name, "Benchmark") for name in benchmarks), *((name, "Metric") for name in metrics)]
    entities = tuple(
        Entity(type, (name,), False, (), (at(text.index(name), text.index(name) + len(name)),), 1, 0)
        for name, type in typed
    )
    metric = len(benchmarks) if metrics else None
    results = tuple(
        Result(text[start:end], value, unit, "score", metric, 0, None, at(start, end), 0, 1)
        for start, end, value, unit in figures(text)
        if "." in text[start:end]
    )
    found = lined_up(Extraction(text, ((0, len(text)),), entities, (), results))
    names = {None: None} | {index: entity.forms[0] for index, entity in enumerate(found.entities)}
    return [(names[result.metric], names[result.on]) for result in found.results]


@pytest.mark.parametrize(
    ("listed", "mention", "names"),
    [
        ("Foo-10/100", "Foo-10/100", ["Foo-10", "Foo-100"]),
        ("Foo-10 and -100", "Foo-10", ["Foo-10", "Foo-100"]),
        ("Foo'24/'25", "Foo'24/'25", ["Foo'24", "Foo'25"]),
        ("Foo 2019 and 2020", "Foo", ["Foo 2019", "Foo 2020"]),
        ("Foo3-8K/16K-Hard", "Foo3-8K/16K-Hard", ["Foo3-8K-Hard", "Foo3-16K-Hard"]),
        ("Foo/+", "Foo", ["Foo", "Foo+"]),
        ("Foo-1/2/3", "Foo-1/2/3", [None, None]),
        ("Foo in 2019 and 2020", "Foo", ["Foo", "Foo"]),
    ],
)
def test_a_short_list(listed, mention, names):
    assert [on for _, on in slots(f"It has 91.2% and 70.4% on {listed}.", [mention])] == names


def test_one_figure_keeps_its_list():
    assert slots("It has 91.2% on Foo-10/100.", ["Foo-10/100"]) == [(None, "Foo-10/100")]


def test_a_figure_after_a_name_is_no_version_of_it():
    assert slots("On Foo-10, 91.2 and 70.4 are reached.", ["Foo-10"]) == [(None, "Foo-10")] * 2


def test_pairs_within_a_list():
    found = slots("It has 31.2/0.9 and 28.4/0.8 PSNR/SSIM on Foo and Bar.", ["Foo", "Bar"], ["PSNR", "SSIM"])
    assert found == [("PSNR", "Foo"), ("SSIM", "Foo"), ("PSNR", "Bar"), ("SSIM", "Bar")]


def test_lists_of_unlike_length_are_not_lined_up():
    assert slots("It has 1.5, 2.5 and 3.5 on Foo and Bar.", ["Foo", "Bar"]) == [(None, "Foo")] * 3
