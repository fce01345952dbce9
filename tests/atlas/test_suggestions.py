import shlex

import pytest

from paperatlas.graph.fixes.suggestions import Entity, candidates
from tests.support import atlas_of, naming, run

pytestmark = pytest.mark.usefixtures("graph_only")


def reasons(first, second, papers=(40, 1), proposed=False):
    """The linker is left out, since it may join a pair by itself."""
    names = [(name.split(" | "), count) for name, count in zip((first, second), papers, strict=True)]
    entities = [Entity(forms[0], "Method", forms[0], forms, count, proposed) for forms, count in names]
    return [reason for *_, reason in candidates(entities)]


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("LLM-as-a-judge", "LLM-as-judge", "the same but for an added word"),
        ("robotic manipulation", "robot manipulation", "the same but for word endings"),
        ("convergence rate", "rates of convergence", "the same words in another order"),
        ("Foo-4-Large", "Foo-Large-4", "the same words in another order"),
        ("assignment", "assignment problem", "the same but for an added word"),
        ("error accumulation", "error accumuation", "one letter apart"),
        ("needle in a haystack", "NIAH", "NIAH spells the initials"),
        ("best-of-n | BoN", "best-of-n sampling | BoN", "both go by BoN"),
    ],
)
def test_likely_one(first, second, reason):
    assert reasons(first, second) == [reason]
    assert reasons(first, second, proposed=True) == []


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("reinforcement learning | RL", "offline reinforcement learning | RL"),
        ("text-to-image generation", "image-to-text generation"),
        ("policy optimization", "on-policy optimization"),
        ("ImageNet", "ImageNet-A"),
        ("video LLMs | VLLMs", "vLLM"),
        ("tree search", "search trees"),
        ("Foo-4o-mini", "Foo-o4-mini"),
        ("LongName-7", "LongName-8"),
        ("distillation", "dataset distillation"),
    ],
)
def test_not_suggested(first, second):
    assert reasons(first, second) == []


def test_a_crowded_name_is_not_compared_all_with_all():
    crowd = [Entity(str(n), "Method", "same words", ["same words"], 1, False) for n in range(3000)]
    assert 0 < len(list(candidates(crowd))) < 100


def test_the_commands_run_as_given_and_a_split_is_respected(tmp_path):
    names = ["M greedy tree rewiring"] * 4 + ["M greedy tree rewirring", "M GTR", "M GTR", "M elm"]
    atlas = atlas_of(tmp_path / "my atlas", [naming(str(n), name) for n, name in enumerate(names)])
    rows = atlas.fix.suggest()
    assert [(row["keep"], row["merge"], row["papers"]) for row in rows] == [
        ("greedy tree rewiring", "greedy tree rewirring", [4, 1]),
        ("greedy tree rewiring", "GTR", [4, 2]),
    ]
    assert atlas.fix.suggest(1) == rows[:1]
    for row in rows:
        assert run(*(word.strip("\"'") for word in shlex.split(row["command"], posix=False)[1:])).exit_code == 0
    atlas.fix.split("greedy tree rewiring", "GTR")
    assert atlas.fix.suggest() == []


def test_a_kind_of_a_thing_is_not_suggested_as_that_thing(tmp_path):
    names = ["T reinforcement learning", "T model-based reinforcement learning"] * 2
    assert atlas_of(tmp_path, [naming(str(n), name) for n, name in enumerate(names)]).fix.suggest() == []
