// An entity's share of the papers of each year, venue and area.

import { areaOf, areas, scope, venues, years } from "./data.js";
import { h } from "./dom.js";
import { papersOf, passingPapers } from "./filters.js";
import { number } from "./look.js";
import { groupBy } from "./neighbours.js";
import { bar, growing, note, section } from "./widgets.js";

const percent = (share) => `${(100 * share).toFixed(share && share < 0.1 ? 1 : 0)}%`;

/** A page of one part knows the size of each year and venue, though it holds only some of their papers. */
function sizesBy(facet, keyOf) {
  const own = () => [...groupBy(passingPapers(), keyOf)].map(([key, papers]) => [key, papers.length]);
  return (scope.sizes[facet] ?? own()).filter(([key]) => key !== null);
}

function sharesBy(facet, keyOf, papers) {
  const own = groupBy(papers, keyOf);
  return sizesBy(facet, keyOf).map(([key, size]) => {
    const count = own.get(key)?.length ?? 0;
    return { key, share: count / size, detail: `${number(count)} of ${number(size)} papers` };
  });
}

function columns(rows) {
  const most = Math.max(...rows.map((row) => row.share)) || 1;
  const every = Math.ceil(rows.length / 9);
  const column = ({ key, share, detail }, place) => {
    const labelled = (rows.length - 1 - place) % every === 0;
    const fill = h("i", { style: `height: ${(90 * share) / most}px` });
    return h(
      "div",
      { title: `${key}: ${detail}` },
      h("b", labelled && percent(share)),
      fill,
      h("small", labelled && key),
    );
  };
  return h("figure.columns", rows.sort((a, b) => a.key - b.key).map(column));
}

function rows(all, nameOf) {
  const sorted = all.filter((row) => row.share).sort((a, b) => b.share - a.share);
  return growing("figure.bars", sorted, 8, ({ key, share, detail }) =>
    Object.assign(bar(nameOf(key), share / sorted[0].share, percent(share)), { title: detail }),
  );
}

export function sharesTab(node) {
  async function content() {
    const papers = papersOf(node);
    const byYear = sharesBy("year", (paper) => years[paper], papers);
    const byVenue = sharesBy("venue", (paper) => venues[paper], papers);
    const byArea = sharesBy("area", (paper) => areaOf[paper], papers);
    const charts = [
      byYear.length > 1 && section("Share of each year's papers", columns(byYear)),
      byVenue.length > 1 && section("Share of each venue's papers", await rows(byVenue, String)),
      byArea.length > 1 && section("Share of each area's papers", await rows(byArea, (area) => areas[area].name)),
    ].filter(Boolean);
    return charts.length ? charts : note("Shares take papers of two years or two venues at least.");
  }
  return { name: "Trend", content };
}
