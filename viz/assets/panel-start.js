// The panels of many papers: the whole atlas, one area, a query's answer.

import * as data from "./data.js";
import { h } from "./dom.js";
import { nodePasses, paperPasses, passingPapers } from "./filters.js";
import { ENTITY_TYPES, counted, number, tint } from "./look.js";
import { groupBy, namedBy } from "./neighbours.js";
import { showArea } from "./state.js";
import { bar, chips, growing, heading, note, paperLink, ranking, section, tabs } from "./widgets.js";

const { areas, scope, typeOf } = data;

/** "ICLR 2026", where the papers have that much in common. */
export const atlasName = (() => {
  const [venues, years] = [new Set(data.venues), [...new Set(data.years)].filter(Boolean).sort((a, b) => a - b)];
  const span = years.length > 1 ? `${years[0]}–${years.at(-1)}` : years[0];
  const venue = venues.size === 1 && !scope.nodes.length && data.venues[0];
  return venue ? [venue, span].filter(Boolean).join(" ") : "Paper atlas";
})();

/** What the page lacks of its atlas, if anything. */
export function scopeNote() {
  const held = `This page holds ${number(data.paperTotal)} of the atlas's ${counted(scope.total, "paper")}`;
  const omitted = scope.omitted > 0 && `. The ${number(scope.omitted)} oldest are left out to keep it quick`;
  const which =
    scope.nodes.length > 0 && (scope.query ? ": those behind the answer" : `: those on ${data.names[scope.nodes[0]]}`);
  return data.paperTotal < scope.total && h("p.notice", held, which, omitted, ".");
}

function commonest(papers, first) {
  const byType = groupBy(namedBy(papers), (item) => typeOf(item.node));
  const types = ENTITY_TYPES.filter((type) => byType.has(type));
  return Promise.all(types.map(async (type) => section(`${type}s`, await ranking(byType.get(type), first))));
}

function papersTab(papers) {
  return {
    name: "Papers",
    count: papers.length,
    content: () => growing("div.papers", papers, 25, (paper) => paperLink(paper)),
  };
}

function areaBars() {
  const counts = areas.map((area) => area.papers.filter((paper) => paperPasses[paper]).length);
  const row = (area, place) =>
    bar(
      area.name,
      counts[place] / Math.max(...counts, 1),
      number(counts[place]),
      () => showArea(place),
      tint(area, "dot"),
    );
  return h("div.bars.wide", areas.map(row));
}

export async function atlasPanel() {
  const papers = passingPapers();
  const tally = { Method: 0, Task: 0, Benchmark: 0 };
  for (let node = data.paperTotal; node < data.firstResult; node++)
    if (typeOf(node) in tally && nodePasses(node)) tally[typeOf(node)]++;
  const figure = ([type, count]) =>
    h("div", h("dd", number(count)), h("dt", type.toLowerCase() + (count === 1 ? "" : "s")));
  return [
    heading("Overview", atlasName),
    h("dl.figures", Object.entries({ Paper: papers.length, ...tally }).map(figure)),
    note(
      data.paperTotal
        ? "Each disc is an area, and each dot on its rim a paper. Click anything, or zoom in for more."
        : "This atlas has no papers.",
    ),
    await tabs([
      { name: "Areas", count: areas.length, content: areaBars },
      papers.length > 0 && { name: "Commonest", content: () => commonest(papers, 6) },
      papersTab(papers),
    ]),
  ];
}

export async function areaPanel(area) {
  const papers = areas[area].papers.filter((paper) => paperPasses[paper]);
  return [
    heading(["Area", h("span", counted(papers.length, "paper"))], areas[area].name),
    await tabs([{ name: "Commonest", content: () => commonest(papers, 6) }, papersTab(papers)]),
  ];
}

export async function answerPanel() {
  const drawn = data.opening.nodes.length;
  const byType = groupBy(
    scope.nodes.filter(nodePasses).map((node) => ({ node })),
    (item) => typeOf(item.node),
  );
  return [
    heading("Query", `${counted(scope.nodes.length, "node")} in the answer`),
    h("pre", scope.query),
    drawn < scope.nodes.length && h("p.notice", `The first ${drawn} are drawn. All are listed here.`),
    await Promise.all([...byType].map(async ([type, items]) => section(`${type}s`, await chips(items, 20)))),
  ];
}
