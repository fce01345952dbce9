"""The examples in the docs and docstrings run, and print what they show."""

import doctest
import importlib
import pkgutil
import re
import shlex
from pathlib import Path

import pytest

import paperatlas
from tests.support import run

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES = [found.name for found in pkgutil.walk_packages(paperatlas.__path__, "paperatlas.")]
MODULES += [
    f"paperatlas.{'.'.join(path.relative_to(ROOT).with_suffix('').parts)}"
    for folder in ("extractors", "graph", "queries", "readers", "sources", "viz")
    for path in (ROOT / folder).rglob("[!_]*.py")
]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def having(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@pytest.fixture
def beside_the_example(example_copy, monkeypatch):
    monkeypatch.chdir(example_copy.folder.parent)


@having("console")
def test_commands(page, beside_the_example):
    for step in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, shown = re.fullmatch(
            r"""((?:"[^"]*"|'[^']*'|[^\n"'])*)\n(.*)""", step.replace("\\\n", ""), re.S
        ).groups()
        printed = run(*shlex.split(command)[1:]).output
        assert doctest.OutputChecker().check_output(shown, printed, FLAGS), f"$ {command}\n{printed}"


@having("python")
def test_python(page, beside_the_example):
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "python")), {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_docstrings():
    modules = [importlib.import_module(name) for name in set(MODULES) if not name.endswith("__main__")]
    results = [doctest.testmod(module, optionflags=FLAGS) for module in modules]
    assert sum(result.failed for result in results) == 0 < sum(result.attempted for result in results)
