import pytest

from paperatlas.extractors.figures import figures


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("from 40% to 42.4%", [("40%", 40, "%"), ("42.4%", 42.4, "%")]),
        ("by 3 to 5 points", [("3 to 5", 3, "points")]),
        ("2-3x faster", [("2-3x", 2, "×")]),
        ("4 times faster", [("4", 4, "×")]),
        ("by 2.5 percentage points", [("2.5", 2.5, "points")]),
        ("by 7 percent", [("7", 7, "%")]),
        ("61.0, 70.5 and 80%", [("61.0", 61, "%"), ("70.5", 70.5, "%"), ("80%", 80, "%")]),
        ("1,250 tokens/s", [("1,250", 1250, "tokens/s")]),
        ("a change of -0.4 dB", [("-0.4", -0.4, "dB")]),
        ("GPT-4 on CIFAR-10 in Pass@1 with Qwen2.5", []),
    ],
)
def test_figures(text, expected):
    assert [(text[f.start : f.end], f.value, f.unit) for f in figures(text)] == expected
