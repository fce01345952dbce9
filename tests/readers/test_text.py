"""Plain text and Markdown."""

from textwrap import fill

import pytest

from tests.readers.support import ABSTRACTS, BOTH, TITLES, outcome, papers, texts

HEADINGS = ["", "Invented 2026 Papers\n\n", "Invented 2026 论文列表\n\n", "# Things that I want to read\n\n"]
UNTITLED = ["{a}\n\n", "{wrapped}\n\n", "{n}. {a}\n", "[{n}] {wrapped}\n\n", "- {a}\n", "{a}\n\n---\n\n", "> {a}\n\n"]
TITLED = [
    "{t}\n{a}\n\n",
    "{t}\n\n{wrapped}\n\n",
    "{t}\n{wrapped}\n\n",
    "{n}. {t}\n{wrapped}\n\n",
    "## {t}\n\n{wrapped}\n\n",
    "## {n}. {t}\n### Abstract\n{a}\n\n",
    "{t}\n-----\n\n{a}\n\n",
    "**{t}**\n{wrapped}\n\n",
    "- **{t}**: {a}\n",
    "Title: {t}\nAbstract: {wrapped}\n\n",
    "{t}\nAnn Author, Bo Writer\nInvented University\n\nAbstract\n\n{a}\n\nKeywords: socks\n\n",
]
BACKGROUND = (
    "Sorting laundry is a chore that household robots still cannot finish, since garments fold, stretch and hide "
    "each other in the basket. Existing sorters need every garment laid flat, which takes longer than sorting by "
    "hand, and they confuse dark colours under the dim light of a cellar or a narrow bathroom."
)
SECOND = (
    "A camera above the basket picks out one piece at a time, and a small network names its colour and its size. "
    "The arm then drops it on the right pile, or puts it back when the network is unsure. In a week of trials in "
    "ten invented homes, nine piles in ten came out right."
)


def laid_out(layout, count=2):
    return "".join(layout.format(n=n, t=t, a=a, wrapped=fill(a, 72)) for n, (t, a) in enumerate(BOTH[:count], 1))


@pytest.mark.parametrize("heading", HEADINGS[:3])
@pytest.mark.parametrize("layout", UNTITLED)
@pytest.mark.parametrize("count", [1, 2])
def test_without_titles(save, heading, layout, count):
    assert texts(papers(save("a.txt", heading + laid_out(layout, count)))) == [("", a) for a in ABSTRACTS[:count]]


@pytest.mark.parametrize("heading", HEADINGS)
@pytest.mark.parametrize("layout", TITLED)
@pytest.mark.parametrize("count", [1, 2])
def test_with_titles(save, heading, layout, count):
    assert texts(papers(save("a.md", heading + laid_out(layout, count)))) == BOTH[:count]


def test_a_first_line_without_an_abstract_is_a_heading_and_said_to_be(save):
    found, [warning] = outcome(save("a.txt", "Was ich noch lesen will\n\n" + laid_out(TITLED[0])))
    assert texts(found) == BOTH
    assert (warning.place, warning.skipped) == ("line 1", False)


def test_a_title_as_wide_as_the_text_under_it(save):
    title = "Counting socks and clouds alike with a single sparse and very tidy model"
    found = papers(save("a.txt", f"{laid_out(TITLED[2])}{title}\n{fill(BACKGROUND, 72)}"))
    assert texts(found) == [*BOTH, (title, BACKGROUND)]


@pytest.mark.parametrize("marker", ["", "- ", "1. "])
def test_a_list_of_titles(save, marker):
    titles = [*TITLES, "Learning to Fold Towels from a Single Demonstration in a Dark Cellar", "Is rain predictable?"]
    found = papers(save("a.txt", "".join(f"{marker}{title}\n" for title in titles)))
    assert texts(found) == [(title, "") for title in titles]


def test_a_title_without_an_abstract_among_others(save):
    found = papers(save("a.md", "## Only a Title Here\n\n" + laid_out(TITLED[4])))
    assert texts(found) == [("Only a Title Here", ""), *BOTH]


def test_a_linked_title(save):
    [paper] = papers(save("a.md", f"## [{TITLES[0]}](https://example.org/a)\n\n{ABSTRACTS[0]}"))
    assert (paper.title, paper.url) == (TITLES[0], "https://example.org/a")


@pytest.mark.parametrize(
    ("opening", "second"),
    [
        (f"# {TITLES[0]}\n\n", SECOND),
        ("Abstract: ", SECOND),
        ("", "However, nobody has ever seemed to mind."),
        ("", "We teach household robots to sort garments by their colours, as the laundry lies."),
    ],
)
def test_one_abstract_in_two_paragraphs(save, opening, second):
    [paper] = papers(save("a.txt", f"{opening}{BACKGROUND}\n\n{second}\n"))
    assert paper.abstract == f"{BACKGROUND}\n\n{second}"


def test_paragraphs_that_may_be_one_abstract_get_a_warning(save):
    found, [warning] = outcome(save("a.txt", f"{BACKGROUND}\n\n{SECOND}\n"))
    assert len(found) == 2
    assert "'Abstract:'" in warning.cause


def test_a_link_under_an_abstract_stays_with_it(save):
    [paper] = papers(save("a.txt", f"{TITLES[0]}\n\n{BACKGROUND}\nVideo: https://example.org/v\n"))
    assert paper.abstract.split() == [*BACKGROUND.split(), "Video:", "https://example.org/v"]


def test_markup_is_left_for_the_extractor(save):
    text = r"We prove a **tight** bound of $\mathcal{O}(n^2)$ for \textit{de novo} sock sorting, up to 5\%."
    assert texts(papers(save("a.txt", text))) == [("", text)]
