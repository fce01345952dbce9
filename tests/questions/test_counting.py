"""`top` and `trends`."""

import pytest

from paperatlas.errors import AtlasError
from tests.support import naming


def counts(rows):
    return {row["name"]: row["papers"] for row in rows}


def test_top_counts_papers_not_edges(field):
    rows = field.top("metrics")
    assert [(row["name"], row["papers"], row["total"], row["share"]) for row in rows] == [
        ("accuracy", 3, 4, 0.75),
        ("error rate", 2, 4, 0.5),
    ]


def test_top_within_a_task_includes_its_kinds_unless_told_not_to(field):
    own = {"BirdBench": 2, "BirdBench Verified": 1}
    assert counts(field.top("benchmark", "dataset", within="bird tracking")) == own | {"OwlSet": 1}
    assert counts(field.top("benchmark", "dataset", within="bird tracking", variants=False)) == own


def test_one_odd_edge_does_not_make_a_field_a_variant(make):
    odd = naming("odd", "T knot tying = addresses", "T planning", "D KnotSet", "> planning is_a knot tying")
    atlas = make(odd, *(naming(f"p{n}", "T planning = addresses", "D PlanSet") for n in range(3)))
    assert counts(atlas.top("dataset", within="knot tying")) == {"KnotSet": 1}


def test_top_by_relation_year_and_venue_quotes_only_what_it_counts(field):
    (row,) = field.top("method", relation="outperforms")
    assert (row["name"], row["papers"], [q["evidence"] for q in row["quotes"]]) == ("FooNet", 1, ["It beats FooNet."])
    assert counts(field.top("task", relation="addresses", year=2025)) == {"bird tracking": 1, "night tracking": 1}
    assert {quote["paper"] for row in field.top(venue="venue a") for quote in row["quotes"]} == {"foo"}


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda atlas: atlas.top("animal"), "not a type"),
        (lambda atlas: atlas.top(relation="likes"), "not a relation"),
        (lambda atlas: atlas.top(year=1999), "no paper has the year 1999; the papers have 2024, 2025"),
        (lambda atlas: atlas.top(limit=-1), "0 for all"),
        (lambda atlas: atlas.trends(by="author"), "by year or by venue"),
        (lambda atlas: atlas.trends(start=2024, end="2024"), "not 2024 twice"),
        (lambda atlas: atlas.trends(within="night tracking"), "only the year 2025"),
    ],
)
def test_a_bad_question_gets_one_line(field, ask, message):
    with pytest.raises(AtlasError, match=message):
        ask(field)


@pytest.fixture
def years(make):
    """The field triples, and one stray paper is much older than the rest."""
    spread = {"steady sampling": (5, 15), "rising pruning": (1, 15), "fading boosting": (6, 6), "rare folding": (0, 2)}
    papers = [naming("stray", "M rare folding", year=2001)]
    for side, (year, total) in enumerate([(2024, 10), (2025, 30)]):
        for n in range(total):
            facts = [f"M {name}" for name, own in spread.items() if n < own[side]]
            papers.append(naming(f"{year}-{n}", *facts, year=year, venue=f"Venue {side}"))
    return make(*papers)


def test_trends_are_shares_with_a_floor_between_the_full_years(years):
    rows = years.trends()
    assert [(row["name"], row["from_share"], row["to_share"], row["change"]) for row in rows] == [
        ("rising pruning", 0.1, 0.5, 0.4),
        ("fading boosting", 0.6, 0.2, -0.4),
    ]
    assert rows[0]["series"] == [
        {"period": "2024", "papers": 1, "total": 10, "share": 0.1},
        {"period": "2025", "papers": 15, "total": 30, "share": 0.5},
    ]
    assert "rare folding" in [row["name"] for row in years.trends(min_papers=2)]


def test_trends_follow_named_things_over_a_chosen_span(years):
    (row,) = years.trends("rare folding", start=2001)
    assert [(point["period"], point["papers"]) for point in row["series"]] == [("2001", 1), ("2024", 0), ("2025", 2)]
    assert years.trends("rising pruning", start=2025, end=2024)[0]["change"] == -0.4


def test_trends_between_venues(years):
    row = years.trends(by="venue", start="venue 0")[0]
    assert (row["name"], row["from_period"], row["to_period"]) == ("rising pruning", "Venue 0", "Venue 1")


@pytest.mark.parametrize("limit", [1, 2, 3, 0])
@pytest.mark.parametrize("options", [{"year": 2024}, {"within": "rising pruning"}, {"venue": "Venue 1"}])
def test_top_counts_many_papers_as_it_counts_few(years, monkeypatch, options, limit):
    few = years.top(limit=limit, **options)
    monkeypatch.setattr("paperatlas.queries.top._MANY", 0)
    assert few
    assert years.top(limit=limit, **options) == few
