// A board's ranked figures over the years.

import { showSources } from "./board-table.js";
import { years } from "./data.js";
import { h, svg } from "./dom.js";
import { Labels } from "./labels.js";
import { shortened } from "./look.js";
import { groupBy } from "./neighbours.js";

const HEIGHT = 320;
const MARGIN = { left: 46, right: 12, top: 22, bottom: 28 };
const MOST_NAMED = 14;
const LABEL_SIZE = 11.5;
/** The width that a year's number needs under the plot. */
const YEAR_WIDTH = 44;
/** Multiples of this spread evenly between 0 and 1. */
const GOLDEN = 0.618;

/** Round numbers that span the values in about five steps. */
function ticksOf(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = (high - low || Math.abs(high) || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const [first, last] = [Math.floor(low / step), Math.floor(high / step) + 1];
  return Array.from({ length: last - first + 1 }, (_, place) => Number(((first + place) * step).toPrecision(12)));
}

/** Each year has a band, in which its figures are spread out so that they hide each other less. */
function pointsOf(rows, bandOf, bandWidth, yOf) {
  return [...groupBy(rows, (row) => years[row.lead.paper])].flatMap(([year, own]) =>
    own.map((row, place) => {
      const aside = (((0.5 + place * GOLDEN) % 1) - 0.5) * Math.min(0.8 * bandWidth, 16 * own.length);
      return { row, year, x: bandOf(year) + aside, y: yOf(row.score) };
    }),
  );
}

/** The best point of each year in which the best so far was bettered. */
function recordsOf(points) {
  const records = [];
  for (const point of points.filter(({ year }) => year).sort((a, b) => a.year - b.year || a.row.place - b.row.place))
    if (!records.length || point.row.place < records.at(-1).row.place) records.push(point);
  return records;
}

function dot({ row, x, y }) {
  const onclick = () => showSources(row.board, row.number);
  const kind = `dot ${row.lead.own ? "own" : "quoted"}${row.disputes.length ? " disputed" : ""}`;
  return svg(
    "circle",
    { class: kind, cx: x, cy: y, r: 4.5, onclick },
    svg("title", {}, `${row.method}: ${row.figure}`),
  );
}

function disputeLines(points) {
  const byNumber = new Map(points.map((point) => [point.row.number, point]));
  return points.flatMap((a) =>
    a.row.disputes
      .map(({ number }) => byNumber.get(number))
      .filter((b) => b?.row.number > a.row.number)
      .map((b) => svg("path", { class: "dispute", d: `M${a.x} ${a.y}L${b.x} ${b.y}` })),
  );
}

/** Names for the first of these points that have room, clear of all the dots. */
function namesOf(wanted, points, width) {
  const labels = new Labels();
  labels.placed = points.map(({ x, y }) => ({ box: [x - 1, y - 3, x + 1, y + 3] }));
  for (const { row, x, y } of [...new Set(wanted)].slice(0, MOST_NAMED)) {
    const look = { lines: [shortened(row.method, width < 500 ? 16 : 28)], size: LABEL_SIZE };
    const side = x > width / 2 ? "left" : "right";
    if (!labels.place({ x: x + (side === "left" ? -9 : 9), y, sides: [side], ...look }))
      labels.place({ x, y: y - 12, sides: [side], ...look });
  }
  return labels.placed
    .filter((label) => label.lines)
    .map(({ left, top, lines }) => svg("text", { class: "name", x: left, y: top + LABEL_SIZE - 1 }, lines[0]));
}

function legend(points) {
  const swatch = (kind) => svg("svg", { viewBox: "-7 -7 14 14" }, svg("circle", { class: `dot ${kind}`, r: 4.5 }));
  return h(
    "figcaption",
    h("span", swatch("own"), "its own paper's figure"),
    h("span", swatch("quoted"), "quoted by another paper, at that paper's year"),
    points.some(({ row }) => row.disputes.length) && h("span", swatch("quoted disputed"), "papers disagree"),
    h("span", "The line is the best so far. Within a year, dots are only spread out."),
  );
}

export function boardPlot(board, rows, width) {
  const ranked = rows.filter((row) => row.place);
  if (ranked.length < 2) return undefined;
  const known = ranked.map((row) => years[row.lead.paper]).filter(Boolean);
  const first = Math.min(...known);
  const bands = Array.from({ length: known.length && Math.max(...known) - first + 1 }, (_, place) => first + place);
  if (known.length < ranked.length) bands.push(null);
  const [right, bottom] = [width - MARGIN.right, HEIGHT - MARGIN.bottom];
  const bandWidth = (right - MARGIN.left) / bands.length;
  const bandOf = (year) => MARGIN.left + (bands.indexOf(year) + 0.5) * bandWidth;
  const ticks = ticksOf(ranked.map((row) => row.score));
  const yOf = (score) => bottom - ((score - ticks[0]) / (ticks.at(-1) - ticks[0])) * (bottom - MARGIN.top);
  const points = pointsOf(ranked, bandOf, bandWidth, yOf);
  const records = recordsOf(points);
  const steps = records.map(({ x, y }, place) => (place ? `H${x}V${y}` : `M${x} ${y}`)).join("");
  const every = Math.ceil(YEAR_WIDTH / bandWidth);
  const best = points.toSorted((a, b) => a.row.place - b.row.place);
  const drawing = svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${HEIGHT}`,
      role: "img",
      "aria-label": `${board.title}, by year. The table has the same figures.`,
    },
    ticks.map((tick) => [
      svg("path", { class: "rule", d: `M${MARGIN.left} ${yOf(tick)}H${right}` }),
      svg("text", { x: MARGIN.left - 8, y: yOf(tick) + 4, "text-anchor": "end" }, `${tick}`),
    ]),
    bands
      .filter((_, place) => (bands.length - 1 - place) % every === 0)
      .map((year) => svg("text", { x: bandOf(year), y: HEIGHT - 8, "text-anchor": "middle" }, `${year ?? "no year"}`)),
    bands
      .slice(1)
      .map((year) => svg("path", { class: "rule", d: `M${bandOf(year) - bandWidth / 2} ${MARGIN.top}V${bottom}` })),
    steps && svg("path", { class: "record", d: `${steps}H${right}` }),
    disputeLines(points),
    points.map(dot),
    namesOf([...records.toReversed(), ...best], points, width),
  );
  return h("figure.plot", drawing, legend(points));
}
