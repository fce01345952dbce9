// A board's rows as a sortable table, and as CSV.

import { evidenceOf } from "./boards.js";
import { ids, names, years } from "./data.js";
import { button, h } from "./dom.js";
import { counted } from "./look.js";
import { groupBy } from "./neighbours.js";
import { saveCsv } from "./saving.js";
import { go, showFocus, state } from "./state.js";
import { growing } from "./widgets.js";

/** Each column's head, what it sorts by, and whether it first sorts downwards. */
const COLUMNS = {
  place: { head: "#", key: (row) => row.number },
  method: { head: "Method", key: (row) => row.method.toLowerCase() },
  value: { head: "Result", key: (row) => row.score, falling: true },
  year: { head: "Year", key: (row) => years[row.lead.paper] ?? 0, falling: true },
  paper: { head: "Source", key: (row) => names[row.lead.paper].toLowerCase() },
};

export const showSources = (board, number) => go({ figure: [board.key, number] });

export const direction = (board) =>
  board.kind === "scores" && (board.better ? `${board.better} is better` : "which way is better is not known");

function notesOf(row, folded) {
  const others = [...new Set(row.disputes.map((other) => other.figure))].join(" and ");
  const unfold = () => go({ variants: "shown" }, { replace: true });
  return [
    !row.lead.own && h("small.tag", "quoted"),
    others && h("small.tag.warning", `disputed: also ${others}`),
    row.corrected && h("small.tag", "corrected"),
    folded > 0 && h("button.more", { onclick: unfold }, `+${counted(folded, "variant")}`),
    row.under === null && row.unranked && h("small.reason", `No rank: ${row.unranked}`),
  ];
}

function line(row, columns, folded) {
  const { method, paper } = row.lead;
  const papers = new Set(row.sources.map((source) => source.paper)).size;
  const link = (node, text) => h("button", { onclick: () => showFocus(node), title: text }, text);
  const onclick = () => showSources(row.board, row.number);
  const cells = {
    place: row.place,
    method: [method === null ? row.method : link(method, row.method), notesOf(row, folded)],
    value: h("button", { onclick, title: "Show its source" }, row.figure),
    year: years[paper],
    paper: [link(paper, names[paper]), papers > 1 && h("button.more", { onclick }, `and ${papers - 1} more`)],
  };
  const cell = (column) => h("td", { "data-column": column }, cells[column]);
  return h(row.under === null ? "tr" : "tr.variant", columns.map(cell));
}

/** The address says by which column rows are sorted, with a "-" before it for downwards. */
function sorting() {
  const name = state.get("sort") ?? "place";
  const [by, falling] = [name.replace(/^-/, ""), name.startsWith("-")];
  return Object.hasOwn(COLUMNS, by) ? { by, falling } : { by: "place", falling: false };
}

function head(column) {
  const { by, falling } = sorting();
  const next = column === by ? !falling : COLUMNS[column].falling;
  const onclick = () => go({ sort: (next ? "-" : "") + column }, { replace: true });
  const sorted = column === by && (falling ? "descending" : "ascending");
  const label = h("button", { onclick, "data-key": `sort-${column}` }, COLUMNS[column].head);
  return h("th", { "data-column": column, "aria-sort": sorted }, label);
}

/** A method's variants stay folded under it until the reader asks for them. */
export async function boardTable(rows, columns, first) {
  const listed = new Set(rows.map((row) => row.number));
  const isFolded = (row) => !state.has("variants") && listed.has(row.under);
  const folded = groupBy(rows.filter(isFolded), (row) => row.under);
  const { by, falling } = sorting();
  const { key } = COLUMNS[by];
  const shown = rows.filter((row) => !isFolded(row));
  shown.sort((a, b) => (falling ? -1 : 1) * (Number(key(a) > key(b)) - Number(key(a) < key(b))));
  const render = (row) => line(row, columns, folded.get(row.number)?.length ?? 0);
  return h("table.board", h("thead", h("tr", columns.map(head))), await growing("tbody", shown, first, render));
}

async function fieldsOf({ board, lead, ...row }) {
  const { evidence, place } = await evidenceOf(lead);
  return {
    on: board.on,
    metric: board.metric,
    setting: board.setting,
    better: board.better,
    place: row.place,
    method: row.method,
    text: lead.text,
    value: row.score,
    unit: board.unit,
    kind: lead.kind,
    unranked: row.unranked,
    disputed: row.disputes.map((other) => other.figure).join("; "),
    paper: names[lead.paper],
    paper_id: ids[lead.paper],
    year: years[lead.paper],
    where: place,
    evidence,
  };
}

/** `rows` gives the rows, of which there is one at least. */
export function csvButton(label, name, rows) {
  return button("save", label, async () => {
    const records = await Promise.all((await rows()).map(fieldsOf));
    saveCsv(name, [Object.keys(records[0] ?? {}), ...records.map(Object.values)]);
  });
}
