// An entity's share of the papers of each year, venue and area, counted as `trends` counts.

import { areaOf, areas, inAbstract, scope, venues, years } from "./data.js";
import { h } from "./dom.js";
import { hasWeight, issuePasses, namingsOf, papersIn, papersOf, passingPapers } from "./filters.js";
import { counted, number } from "./look.js";
import { groupBy } from "./neighbours.js";
import { bar, growing, note, section } from "./widgets.js";

const percent = (share) => `${(100 * share).toFixed(share && share < 0.1 ? 1 : 0)}%`;
const countingPapers = (node, facet) =>
  papersIn(namingsOf(node).filter(scope.countsBodies[facet] ? hasWeight : inAbstract));

/** From lines of a year, a venue and a count: the sum for each year or venue, of those that pass the filters. */
function sums(lines, facet) {
  const totals = new Map();
  for (const [year, venue, count] of lines) {
    const key = { year, venue }[facet];
    if (key !== null && issuePasses(year, venue)) totals.set(key, (totals.get(key) ?? 0) + count);
  }
  return totals;
}

/** For each year or venue of the whole atlas, its `key`, its `size`, and the `count` of the entity's papers. */
export function sharesBy(node, facet) {
  const lines =
    scope.beyond[node]?.[facet].map(([issue, count]) => [...scope.issues[issue].slice(0, 2), count]) ??
    countingPapers(node, facet).map((paper) => [years[paper], venues[paper], 1]);
  const own = sums(lines, facet);
  return [...sums(scope.issues, facet)].map(([key, size]) => ({ key, size, count: own.get(key) ?? 0 }));
}

function sharesByArea(node) {
  const [own, all] = [papersOf(node), passingPapers()].map((papers) => groupBy(papers, (paper) => areaOf[paper]));
  return [...all].map(([area, papers]) => ({
    key: areas[area].name,
    size: papers.length,
    count: own.get(area)?.length ?? 0,
  }));
}

const shareOf = ({ count, size }) => count / size;
const detailOf = ({ key, count, size }) => `${key}: ${number(count)} of ${counted(size, "paper")}`;

function columns(rows) {
  const most = Math.max(...rows.map(shareOf)) || 1;
  const every = Math.ceil(rows.length / 9);
  const column = (row, place) => {
    const labelled = (rows.length - 1 - place) % every === 0;
    const fill = h("i", { style: `height: ${(90 * shareOf(row)) / most}px` });
    return h(
      "div",
      { title: detailOf(row) },
      h("b", labelled && percent(shareOf(row))),
      fill,
      h("small", labelled && row.key),
    );
  };
  return h("figure.columns", rows.sort((a, b) => a.key - b.key).map(column));
}

function bars(all) {
  const sorted = all.filter((row) => row.count).sort((a, b) => shareOf(b) - shareOf(a));
  return growing("figure.bars", sorted, 8, (row) =>
    Object.assign(bar(row.key, shareOf(row) / shareOf(sorted[0]), percent(shareOf(row))), { title: detailOf(row) }),
  );
}

function method(node) {
  if (node in scope.beyond)
    return note("These are shares of the whole atlas. Only the filters of year and venue apply.");
  const left = papersOf(node).length - countingPapers(node, "year").length;
  const why = scope.countsBodies.year ? "merely mention it in their bodies" : "name it in their bodies alone";
  return left > 0 && note(`The years leave out ${number(left)} of its papers, which ${why}.`);
}

export function sharesTab(node) {
  async function content() {
    const [byYear, byVenue] = [sharesBy(node, "year"), sharesBy(node, "venue")];
    const byArea = areas.length > 1 && !scope.report ? sharesByArea(node) : [];
    const charts = [
      byYear.length > 1 && section("Share of each year's papers", columns(byYear)),
      byVenue.length > 1 && section("Share of each venue's papers", await bars(byVenue)),
      byArea.length > 1 && section("Share of each area's papers", await bars(byArea)),
    ].filter(Boolean);
    return charts.length
      ? [charts, h("section", method(node))]
      : note("Shares take papers of two years or two venues at least.");
  }
  return { name: "Trend", content };
}
