import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperatlas.extractors.tables.numbers import numbers_in


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("85.3", [(85.3, "", None)]),
        (".81†", [(0.81, "", None)]),
        ("85.3 %", [(85.3, "%", None)]),
        ("85,3", [(85.3, "", None)]),
        ("12,345", [(12345, "", None)]),
        ("0,853", [(0.853, "", None)]),
        ("−0.21", [(-0.21, "", None)]),
        ("1.5e-3", [(0.0015, "", None)]),
        ("5×10^-4", [(0.0005, "", None)]),
        ("2.1x", [(2.1, "×", None)]),
        ("85.3±0.2", [(85.3, "", 0.2)]),
        ("85.3 (± .2)", [(85.3, "", 0.2)]),
        ("85.3 +/- 0.2%", [(85.3, "%", 0.2)]),
        ("85.3 (+1.2)", [(85.3, "", None)]),
        ("85.3↑1.2", [(85.3, "", None)]),
        ("85.3_0.2", [(85.3, "", None)]),
        ("85.3 [12]", [(85.3, "", None)]),
        ("84.6±0.2 (+1.1) / 83.4*", [(84.6, "", 0.2), (83.4, "", None)]),
    ],
)
def test_values(text, wanted):
    numbers = numbers_in(text)
    assert [(one.value, one.unit, one.error) for one in numbers.values] == wanted
    assert numbers.note == ""


@pytest.mark.parametrize("text", ["5-shot", "3D-CNN", "2 layers", "GPT-4", "224×224", "1-5", "", "-", "4.1.2"])
def test_words(text):
    assert numbers_in(text) is None


def test_a_note_follows_a_measurement():
    assert numbers_in("86.4 (5-shot)").note == "5-shot"


@pytest.mark.parametrize(("text", "slots", "count"), [("- / 71.0", [1], 2), ("70.2 / -", [0], 2), ("1/–/3", [0, 2], 3)])
def test_an_empty_place_keeps_the_others_in_theirs(text, slots, count):
    numbers = numbers_in(text)
    assert ([one.slot for one in numbers.values], numbers.slots) == (slots, count)


@given(st.text("0123456789.,/±+-−%()[] ex×^_|†", max_size=20))
def test_every_value_is_printed_where_it_says(text):
    numbers = numbers_in(text)
    for one in numbers.values if numbers else ():
        assert any(map(str.isdigit, text[one.start : one.end]))
        assert one.slot < numbers.slots
