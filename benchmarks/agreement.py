"""Whether the explorer, in a browser, gives the answers of the Python API.

Papers, counts and trends are compared for every entity, under several filters. Results, shared papers and paths are
compared for a sample, since the API takes a moment for each. With --part, that name's page is checked too.

python -m benchmarks.agreement ATLAS [--part NAME]
"""

import json
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

import click
from playwright.sync_api import Page, sync_playwright

from benchmarks.explorer import launch
from paperatlas import Atlas
from paperatlas.graph.storage.folder import reading
from paperatlas.queries.boards.tables import method_of
from paperatlas.queries.scope import papers_by
from paperatlas.records import ENTITY_TYPES

_MODULES = """const [data, filters, neighbours, shares, boards, routes] = await Promise.all(
    ["data", "filters", "neighbours", "shares", "boards", "routes"].map((name) => import(`explorer/${name}.js`)));
    const idsOf = (nodes) => nodes.map((node) => data.ids[node]);"""
_COUNTS = """
    history.replaceState(0, "", `#${given}`);
    dispatchEvent(new PopStateEvent("popstate"));
    const common = neighbours.namedBy(filters.passingPapers(), 1, filters.hasWeight);
    const top = new Map(common.map(({ node, count }) => [node, count]));
    const trend = (node, facet) => Object.fromEntries(
        shares.sharesBy(node, facet).map(({ key, count, size }) => [key, [count, size]]));
    const entities = [...data.ids.keys()].filter(data.isEntity).map((node) => [data.ids[node], {
        papers: idsOf(filters.papersOf(node)).sort(), count: filters.paperCounts[node], top: top.get(node) ?? 0,
        year: trend(node, "year"), venue: trend(node, "venue"),
    }]);
    return JSON.stringify([idsOf([...data.years.keys()]), Object.fromEntries(entities)]);"""
_RESULTS = """
    const results = await boards.resultsOf(data.numberOf(given));
    const byBoard = (results?.boards ?? []).map((board) => boards.rowsOf(board, results.wants));
    const rows = (await Promise.all(byBoard)).flat();
    if (rows.length !== (results?.count ?? 0)) throw new Error(`${given}: its tab counts ${results.count} rows`);
    return Promise.all(rows.map(async ({ board, method, score, place, lead }) => [
        board.title, board.better, method, score, place, data.ids[lead.paper], (await boards.evidenceOf(lead)).evidence,
    ]));"""
_COMPANION = """
    const [first] = neighbours.companions(data.numberOf(given));
    return first && [data.ids[first.node], first.count];"""
_MEASURED = "return idsOf(Object.keys((await boards.catalogue()).of));"
_STEPS = "return routes.routesBetween(...given.map(data.numberOf))[0]?.edges.length ?? 0;"
#: The least confidence of the filter that is tried, in percent.
_SURE = 80


class Check(NamedTuple):
    kind: str
    subject: str
    on_page: Any
    by_api: Any

    @property
    def agrees(self) -> bool:
        return bool(self.on_page == self.by_api)


class Answers:
    """What the API says of an atlas, to be set against any of its pages."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._naming: dict[str, list[tuple[str, float]]] = defaultdict(list)
        with reading(atlas.folder) as graph:
            self._groups = {facet: papers_by(graph, facet) for facet in ("year", "venue")}
            self._papers = {node.id for node in graph.nodes("Paper")}
            entities = [node.id for node in graph.nodes(*ENTITY_TYPES)]
            for edge in graph.edges(sources=self._papers):
                self._naming[edge.target].append((edge.paper, edge.confidence))
        self._trends = {facet: self._series(entities, facet) for facet in self._groups if len(self._groups[facet]) > 1}

    def _series(self, entities: list[str], facet: str) -> dict[str, dict[str, list[int]]]:
        first, *_, last = self._groups[facet]
        rows = self._atlas.trends(*entities, by=facet, start=first, end=last, quotes=1)
        return {row["id"]: {p["period"]: [p["papers"], p["total"]] for p in row["series"]} for row in rows}

    def checks(self, page: Page, sample: int, subject: str | None = None) -> Iterator[Check]:
        """`subject` is the id of what a partial page is about."""
        for facet, groups in self._groups.items():
            if len(groups) > 1:
                yield from self._counts(page, {facet: max(groups, key=lambda value: len(groups[value]))})
        yield from self._counts(page, {"confidence": _SURE})
        yield from self._counts(page, {})
        if subject:
            yield from self._results(page, subject)
            return
        chance, measured = random.Random(0), _ask(page, _MEASURED)
        common = [row["id"] for row in self._atlas.top(limit=sample, quotes=1)]
        for id in dict.fromkeys([*common, *chance.sample(measured, min(sample, len(measured)))]):
            yield from self._results(page, id)
        for id in common:
            if companion := _ask(page, _COMPANION, id):
                rows = self._atlas.compare(id, companion[0])
                shared = sum(row["papers"] for row in rows if row["section"] == "together")
                yield Check("shared papers", f"{id}, {companion[0]}", companion[1], shared)
        for ends in pairwise(chance.sample(common, len(common))):
            yield Check("steps of a path", ", ".join(ends), _ask(page, _STEPS, ends), len(self._atlas.path(*ends)))

    def _counts(self, page: Page, chosen: dict[str, Any]) -> Iterator[Check]:
        keys = {"from": chosen["year"], "to": chosen["year"]} if "year" in chosen else chosen
        held, entities = json.loads(_ask(page, _COUNTS, urlencode(keys)))
        passing = set(held).intersection(*(self._groups[f][chosen[f]] for f in chosen if f in self._groups))
        floor = chosen.get("confidence", 0) / 100
        has_top = len(held) == len(self._papers) and not floor
        top = {row["id"]: row["papers"] for row in self._atlas.top(**chosen, limit=0, quotes=1)} if has_top else {}
        for id, own in entities.items():
            subject = f"{id} {chosen}"
            papers = sorted({paper for paper, confidence in self._naming[id] if confidence >= floor} & passing)
            yield Check("papers", subject, (own["papers"], own["count"]), (papers, len(papers)))
            if has_top:
                yield Check("commonest", subject, own["top"], top.get(id, 0))
            for facet, series in self._trends.items():
                if chosen.keys() <= {facet}:
                    wanted = {key: point for key, point in series[id].items() if key == chosen.get(facet, key)}
                    if wanted:
                        yield Check("trend", subject, {key: own[facet].get(key) for key in wanted}, wanted)

    def _results(self, page: Page, id: str) -> Iterator[Check]:
        rows = [
            (row["board"], row["better"], method_of(row), row["score"], row["place"], row["paper"], row["evidence"])
            for row in self._atlas.results(id)
        ]
        shown = list(map(tuple, _ask(page, _RESULTS, id)))
        yield Check("results", id, Counter(shown), Counter(rows))
        # A row without its board's title, where it has a place.
        yield Check("ranked results", id, *(Counter(row[1:] for row in own if row[4]) for own in (shown, rows)))


def _ask(page: Page, code: str, given: Any = None) -> Any:
    return page.evaluate(f"async (given) => {{ {_MODULES} {code} }}", given)


def _report(checks: Iterator[Check]) -> None:
    made, agreed = Counter[str](), Counter[str]()
    for check in checks:
        made[check.kind] += 1
        agreed[check.kind] += check.agrees
        if isinstance(check.on_page, Counter) and not check.agrees:
            check = check._replace(on_page=[*check.on_page - check.by_api], by_api=[*check.by_api - check.on_page])
        if not check.agrees:
            click.echo(f"  {check.kind} of {check.subject}: page {check.on_page!s:.300}, API {check.by_api!s:.300}")
    for kind, count in made.items():
        click.echo(f"  {kind:<16} {agreed[kind]:,} of {count:,} agree")


@click.command(help=__doc__)
@click.argument("folder", metavar="ATLAS")
@click.option("--part", metavar="NAME", help="Check the page of this entity too.")
@click.option("--sample", default=20, show_default=True, help="How many of the commonest names, and of others.")
def main(folder: str, part: str | None, sample: int) -> None:
    atlas = Atlas(folder)
    answers = Answers(atlas)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright, launch(playwright) as browser:
        for name in dict.fromkeys([None, part]):
            click.echo(name or "The whole page")
            page = browser.new_page(offline=True)
            page.goto(atlas.view(name).save(Path(scratch, "page.html"), force=True).as_uri())
            page.wait_for_selector("#panel h2", timeout=120_000)
            _report(answers.checks(page, sample, name and atlas.show(name, limit=1)["id"]))
            page.close()


if __name__ == "__main__":
    main()
