// A paper's tables as they were read, and the sources of a figure with its cell lit.

import { direction, showSources } from "./board-table.js";
import { boardCalled, everyRowOf } from "./boards.js";
import { isPaper, numberOf, textOf } from "./data.js";
import { h } from "./dom.js";
import { counted } from "./look.js";
import { state } from "./state.js";
import { growing, heading, note, paperLink } from "./widgets.js";

/** `lit` is the row and column of a cell. */
function paperTable({ label, caption, grid, rules }, lit = []) {
  const covered = new Set();
  const cell = (content, row, column) => {
    if (covered.has(`${row} ${column}`) && !content) return null;
    const [text, rowspan = 1, colspan = 1, bold] = [content].flat();
    for (let down = 0; down < rowspan; down++)
      for (let across = 0; across < colspan; across++) covered.add(`${row + down} ${column + across}`);
    const isLit = row === lit[0] && column === lit[1];
    return h(
      isLit ? "td.lit" : "td",
      { rowspan, colspan, "data-first": column === 0, "aria-current": isLit && "true" },
      bold ? h("b", text) : text,
    );
  };
  const line = (cells, row) =>
    h(
      rules.includes(row) ? "tr.ruled" : "tr",
      cells.map((content, column) => cell(content, row, column)),
    );
  return h(
    "figure.source",
    h("figcaption", h("b", label), " ", caption),
    h("div", { tabindex: 0, role: "group", "aria-label": label }, h("table", h("tbody", grid.map(line)))),
  );
}

async function sourceBlock(source) {
  const table = (await textOf(source.paper)).tables[source.table];
  const details = [source.own ? "its own figure" : "quoted", (table ?? source).place, `confidence ${source.percent}%`];
  return h(
    "div.evidence",
    paperLink(source.paper, ...details),
    table ? paperTable(table, source.cell) : h("blockquote", source.evidence),
  );
}

async function figureSources(key, number) {
  const board = await boardCalled(key);
  const row = board && (await everyRowOf(board))[number];
  if (!row) return undefined;
  const dispute = (other) =>
    other.number === null
      ? h("span.chip", other.figure)
      : h("button.chip", { onclick: () => showSources(board, other.number) }, other.figure);
  return [
    heading(
      ["Figure", h("span", counted(row.sources.length, "source"))],
      `${row.method}: ${row.figure}`,
      note([board.title, direction(board), row.place && `place ${row.place}`].filter(Boolean).join(" · ")),
      row.corrected && note("You have corrected this result. Its source is shown as the paper has it."),
    ),
    row.disputes.length > 0 && h("p.statement", h("em", "Other papers give this method"), row.disputes.map(dispute)),
    await growing("div", row.sources, 2, sourceBlock),
  ];
}

async function wholeTable(id, number) {
  const paper = numberOf(id);
  const table = isPaper(paper) && (await textOf(paper)).tables[Number(number)];
  return table && [heading("Table", table.place), h("div.evidence", paperLink(paper), paperTable(table))];
}

/** What the address asks to be shown in the dialog, if anything. */
export async function dialogContent() {
  if (!state.has("figure") && !state.has("table")) return undefined;
  const [key, number] = state.getAll("figure");
  const content = await (key ? figureSources(key, Number(number)) : wholeTable(...state.getAll("table")));
  return content || heading("Not found", "This page has no such figure or table");
}
