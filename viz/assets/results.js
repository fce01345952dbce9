// The results reported of an entity or in a paper, as a plot and a sortable table.

import * as data from "./data.js";
import { button, h } from "./dom.js";
import { edgesOf, nodePasses } from "./filters.js";
import { groupBy } from "./neighbours.js";
import { saveCsv } from "./saving.js";
import { showFocus } from "./state.js";
import { bar, note } from "./widgets.js";

const { names, typeOf } = data;
const SLOTS = { RESULT_OF: "method", RESULT_ON: "on", RESULT_IN: "metric" };
const HEADS = { method: "Method", on: "On", metric: "Metric", value: "Result", paper: "Paper" };
const KINDS = { gain: "gain", base: "baseline" };
const MOST_PLOTTED = 12;

export function resultsOf(node) {
  const results = edgesOf(node)
    .map((edge) => data.otherEnd(edge, node))
    .filter((other) => data.isResult(other) && nodePasses(other));
  return [...new Set(results)].map((result) => {
    const row = { result, ...data.figureOf(result) };
    for (const edge of data.incidentTo(result)) {
      row.paper = data.paperOf[edge];
      row[SLOTS[data.relationOf(edge)] ?? "edge"] = data.source[edge] === result ? data.target[edge] : edge;
    }
    return row;
  });
}

async function save(node, rows) {
  const lines = rows.map(async (row) => {
    const sentence = (await data.textOf(row.paper)).text.slice(...(await data.sentenceOf(row.edge))).join("");
    const named = [row.method, row.on, row.metric, row.result].map((slot) => names[slot] ?? "");
    return [...named, row.value, row.unit, row.kind, names[row.paper], data.years[row.paper] ?? "", sentence];
  });
  const head = ["method", "on", "metric", "text", "value", "unit", "kind", "paper", "year", "evidence"];
  saveCsv(`${names[node]} results`, [head, ...(await Promise.all(lines))]);
}

/** With `plotted`, the first rows stand above the table as bars too, in its order. */
function table(node, rows, columns, plotted = false) {
  const [figure, element] = [h("div"), h("table")];
  const cell = (row, column) => {
    const other = column === "value" ? row.result : row[column];
    const kind = column === "value" && KINDS[row.kind] && h("small", KINDS[row.kind]);
    const link =
      other === undefined ? "–" : h("button", { onclick: () => showFocus(other), title: names[other] }, names[other]);
    return h("td", { "data-column": column }, link, kind);
  };
  function sort(by, falling) {
    const order = (a, b) =>
      by === "value" ? a.value - b.value : (names[a[by]] ?? "").localeCompare(names[b[by]] ?? "");
    if (by) rows.sort((a, b) => (falling ? order(b, a) : order(a, b)));
    const head = (column) => {
      const onclick = () => {
        sort(column, column === by ? !falling : column === "value");
        element.querySelector("[aria-sort] button").focus();
      };
      const sorted = column === by && (falling ? "descending" : "ascending");
      return h("th", { "data-column": column, "aria-sort": sorted }, h("button", { onclick }, HEADS[column]));
    };
    const body = rows.map((row) =>
      h(
        "tr",
        columns.map((column) => cell(row, column)),
      ),
    );
    if (plotted) figure.replaceChildren(plot(rows));
    element.replaceChildren(h("thead", h("tr", columns.map(head))), h("tbody", body));
  }
  const bestIsLowest = rows.every((row) => row.kind !== "gain" && data.lowerIsBetter.includes(row.metric));
  sort(columns.includes("metric") ? null : "value", !bestIsLowest);
  return [
    figure,
    element,
    h(
      "div.actions",
      button("save", "Save as CSV", () => save(node, rows)),
    ),
  ];
}

function plot(rows) {
  const shown = rows.slice(0, MOST_PLOTTED);
  const largest = Math.max(...shown.map((row) => Math.abs(row.value))) || 1;
  const bars = shown.map((row) => {
    const colour = row.kind === "base" ? "var(--edge)" : "var(--Method)";
    return bar(
      names[row.method] ?? (row.kind === "base" ? "a baseline" : names[row.paper]),
      Math.abs(row.value) / largest,
      names[row.result],
      () => showFocus(row.result),
      colour,
    );
  });
  const cut = rows.length > shown.length && note(`The first ${shown.length} of the table's ${rows.length}.`);
  return h("figure.bars", { "aria-label": "Plot of the results" }, bars, cut);
}

/** Only figures in one metric and unit on one benchmark are set side by side, and never a gain beside a score. */
function comparison(node, rows) {
  const slot = typeOf(node) === "Metric" ? "on" : "metric";
  const unnamed = slot === "on" ? "No benchmark named" : "No metric named";
  const title = (row) =>
    `${names[row[slot]] ?? unnamed}${row.unit && ` (${row.unit})`}${row.kind === "gain" ? ", gains" : ""}`;
  const rank = ([row, ...rest]) => rest.length + (row.kind === "gain" ? 0 : 1e4) + (row[slot] === undefined ? 0 : 1e5);
  const groups = [...groupBy(rows, (row) => `${row[slot]} ${title(row)}`).values()].sort((a, b) => rank(b) - rank(a));
  const body = h("div");
  const show = (group) => {
    const comparable = group.length > 1 && group[0][slot] !== undefined;
    body.replaceChildren(...table(node, group, ["method", "value", "paper"], comparable));
  };
  const onchange = (event) => show(groups[event.target.selectedIndex]);
  show(groups[0]);
  return [
    h(
      "select",
      { "aria-label": HEADS[slot], onchange },
      groups.map((group) => h("option", `${title(group[0])} · ${group.length}`)),
    ),
    body,
  ];
}

export function resultsTab(node) {
  const rows = resultsOf(node);
  const columns = [...(data.isPaper(node) ? ["method"] : []), "on", "metric", "value"];
  const content = () => [
    data.isPaper(node) || typeOf(node) === "Method" ? table(node, rows, columns) : comparison(node, rows),
    note("These are the figures that the abstracts claim. Their settings may differ."),
  ];
  return { name: "Results", count: rows.length, content };
}
