// What `results` gives for a node: the Results tab, and one leaderboard at full width.

import { boardPlot } from "./board-plot.js";
import { boardTable, csvButton, direction } from "./board-table.js";
import { hiddenRows, narrowing, resultsOf, rowsOf } from "./boards.js";
import { names } from "./data.js";
import { button, h } from "./dom.js";
import { counted, number } from "./look.js";
import { go, state } from "./state.js";
import { chips, filterNotice, growing, heading, note, section } from "./widgets.js";

const widen = (board) => go({ sheet: "board", board: board.key });

function chooser(boards, chosen) {
  const onchange = (event) => go({ board: event.target.value, sort: null }, { replace: true });
  const option = (board) =>
    h("option", { value: board.key, selected: board === chosen }, `${board.title} · ${board.held}`);
  return h("select", { "aria-label": "Leaderboard", "data-key": "board", onchange }, boards.map(option));
}

async function hiddenNotice(boards, wants) {
  const { count, filters } = await hiddenRows(boards, wants);
  return filterNotice(`Places are those of the whole board. ${counted(count, "row")} hidden`, filters);
}

/** What a board has beyond the rows that are listed. */
async function lacking(board) {
  const elsewhere = board.rows - board.held;
  return [
    await hiddenNotice([board]),
    elsewhere > 0 && h("p.notice", `This board has ${counted(elsewhere, "more row")} in papers beyond this page.`),
  ];
}

function summary(board, rows) {
  const ranked = rows.filter((row) => row.place).length;
  return h(
    "p.note.direction",
    [direction(board), `${counted(rows.length, "row")}, ${number(ranked)} ranked`].filter(Boolean).join(" · "),
  );
}

const allRows = async ({ boards, wants }) => (await Promise.all(boards.map((board) => rowsOf(board, wants)))).flat();

async function oneBoard(node, results) {
  const { boards } = results;
  const board = boards.find((other) => other.key === state.get("board")) ?? boards[0];
  const rows = await rowsOf(board);
  return [
    boards.length > 1 && chooser(boards, board),
    h("p.board-title", board.title),
    summary(board, rows),
    h(
      "div.actions",
      button("fit", "Full width", () => widen(board)),
      csvButton("Save as CSV", board.title, () => rows),
      boards.length > 1 && csvButton("Save all", `${names[node]} results`, () => allRows(results)),
    ),
    rows.length > 0 && (await boardTable(rows, ["place", "method", "value", "year"], 15)),
    await lacking(board),
  ];
}

async function ownRows(node, results) {
  const rowsOn = (board) => rowsOf(board, results.wants);
  const passing = narrowing().length > 0 && (await allRows(results));
  const boards = passing ? [...new Set(passing.map((row) => row.board))] : results.boards;
  const part = async (board) =>
    h(
      "section",
      h("button.more", { onclick: () => widen(board), title: "Open the whole leaderboard" }, board.title),
      direction(board) && note(direction(board)),
      await boardTable(await rowsOn(board), ["place", "method", "value"], 5),
    );
  return [
    h(
      "div.actions",
      csvButton("Save as CSV", `${names[node]} results`, () => allRows(results)),
    ),
    await hiddenNotice(results.boards, results.wants),
    await growing("div", boards, 4, part),
  ];
}

export async function resultsTab(node) {
  const results = await resultsOf(node);
  if (!results) return undefined;
  async function content() {
    const measured = await Promise.all(results.family.map(async (other) => other !== node && (await resultsOf(other))));
    const variants = results.family.filter((_, place) => measured[place]).map((other) => ({ node: other }));
    return [
      await (results.wants ? ownRows : oneBoard)(node, results),
      variants.length > 0 && section("Includes its variants", await chips(variants)),
    ];
  }
  return { name: "Results", count: narrowing().length ? undefined : results.count, content };
}

/** The reader can choose among the boards of `node`, or else of the board's benchmark. */
export async function boardSheet(board, node, width) {
  const own = await resultsOf(node);
  const boards = (own?.boards.includes(board) ? own : await resultsOf(board.node))?.boards ?? [];
  const rows = await rowsOf(board);
  return [
    heading("Leaderboard", board.title, summary(board, rows)),
    h(
      "div.actions",
      boards.length > 1 && boards.includes(board) && chooser(boards, board),
      csvButton("Save as CSV", board.title, () => rows),
    ),
    await lacking(board),
    boardPlot(board, rows, width),
    await boardTable(rows, ["place", "method", "value", "year", "paper"], 50),
    note("A place orders claims. Two rows may still differ in model size, training data or budget."),
  ];
}
