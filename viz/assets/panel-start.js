// The panels of many papers: the whole atlas, one area, a query's answer, all that a search finds.

import * as data from "./data.js";
import { h } from "./dom.js";
import { hasWeight, nodePasses, paperCounts, paperPasses, passingPapers, whyHidden } from "./filters.js";
import { ENTITY_TYPES, counted, number, tint } from "./look.js";
import { matchesOf } from "./matching.js";
import { groupBy, namedBy } from "./neighbours.js";
import { showArea } from "./state.js";
import {
  bar,
  bibtexButton,
  chips,
  filterNotice,
  growing,
  heading,
  note,
  paperLink,
  ranking,
  section,
  tabs,
} from "./widgets.js";

const { areas, scope, typeOf } = data;

/** "ICLR 2026", where the papers have that much in common. */
export const atlasName = (() => {
  const [venues, years] = [new Set(data.venues), [...new Set(data.years)].filter(Boolean).sort((a, b) => a - b)];
  const span = years.length > 1 ? `${years[0]}–${years.at(-1)}` : years[0];
  const venue = venues.size === 1 && data.paperTotal === scope.total && data.venues[0];
  if (scope.report) return scope.report.title;
  return venue ? [venue, span].filter(Boolean).join(" ") : "Paper atlas";
})();

/** What the page lacks of its atlas, if anything. */
export function scopeNote() {
  const held = `This page holds ${number(data.paperTotal)} of the atlas's ${counted(scope.total, "paper")}`;
  const omitted = scope.omitted > 0 && `. The ${number(scope.omitted)} oldest are left out to keep it quick`;
  const which = scope.report
    ? ": those of the report"
    : scope.nodes.length > 0 &&
      (scope.query ? ": those behind the answer" : `: those on ${data.names[scope.nodes[0]]}`);
  return data.paperTotal < scope.total && h("p.notice", held, which, omitted, ".");
}

const paperList = (papers) => growing("div.papers", papers, 25, (paper) => paperLink(paper));

/** As `top` counts them. */
function commonest(papers, first) {
  const byType = groupBy(namedBy(papers, 1, hasWeight), (item) => typeOf(item.node));
  const types = ENTITY_TYPES.filter((type) => byType.has(type));
  return Promise.all(types.map(async (type) => section(`${type}s`, await ranking(byType.get(type), first))));
}

function papersTab(name, papers) {
  return {
    name: "Papers",
    count: papers.length,
    content: async () => [bibtexButton(name, papers), await paperList(papers)],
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
  for (let node = data.paperTotal; node < data.firstWork; node++)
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
      papersTab(atlasName, papers),
    ]),
  ];
}

export async function areaPanel(area) {
  const { name, fitting, papers: all } = areas[area];
  const papers = all.filter((paper) => paperPasses[paper]);
  const fit = fitting
    ? `${number(fitting)} of its ${counted(all.length, "paper")} speak of this.`
    : "No name fits half of its papers.";
  return [
    heading(["Area", h("span", counted(papers.length, "paper"))], name, note(fit)),
    !papers.length && filterNotice("All its papers are hidden", whyHidden(all)),
    await tabs([
      papers.length > 0 && { name: "Commonest", content: () => commonest(papers, 6) },
      papersTab(name, papers),
    ]),
  ];
}

export async function matchesPanel(text) {
  const { entities, papers, works, hidden, dropped } = matchesOf(text);
  const nodes = (matches) => matches.map((match) => match.node);
  return [
    heading("Search", text, dropped && note(`Nothing has all the words. These lack “${dropped}”.`)),
    filterNotice(`${number(hidden.length)} more hidden`, whyHidden(hidden)),
    await tabs([
      papersTab(text, nodes(papers)),
      {
        name: "Names",
        count: entities.length,
        content: () =>
          chips(
            entities.map(({ node }) => ({ node, count: paperCounts[node] })),
            40,
          ),
      },
      { name: "References", count: works.length, content: () => paperList(nodes(works)) },
    ]),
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
