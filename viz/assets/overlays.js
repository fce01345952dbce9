// What lies over the drawing and the panel: a sheet at full width, and a dialog for a source.

import { boardCalled } from "./boards.js";
import { scope } from "./data.js";
import { button, byId, h, iconButton, refill } from "./dom.js";
import { familySheet } from "./family.js";
import { FILTERS } from "./filters.js";
import { reportSheet } from "./report.js";
import { boardSheet } from "./results.js";
import { canGoBack, go, goBack, state } from "./state.js";

export const sheet = byId("sheet");
const dialog = byId("dialog");
/** As sheet.css has them: the most that a sheet's content is wide, and its margins. */
const [WIDEST, MARGINS] = [1240, 40];

/** The page of a report opens on it. */
const showsReport = () => scope.report && [...state.keys()].every((key) => FILTERS.includes(key));
export const closeSheet = () => go({ sheet: null, report: scope.report ? "closed" : null });
const closeDialog = () => go({ figure: null, table: null });

export async function sheetContent(node) {
  if (showsReport()) return reportSheet();
  if (state.get("sheet") === "family" && node !== undefined) return familySheet(node);
  const board = state.get("sheet") === "board" && (await boardCalled(state.get("board")));
  return board && boardSheet(board, node, Math.min(document.body.clientWidth, WIDEST) - MARGINS);
}

export function showSheet(content) {
  const wasHidden = sheet.hidden;
  const tools = [canGoBack() && button("back", "Back", goBack), button("home", "To the graph", closeSheet)];
  refill(sheet, content && h("div", h("nav.actions", tools), content));
  sheet.hidden = !content;
  for (const covered of sheet.parentElement.children) covered.inert = covered !== sheet && !sheet.hidden;
  if (wasHidden !== sheet.hidden) (sheet.hidden ? byId("panel") : sheet).focus({ preventScroll: true });
}

export function showDialog(content) {
  if (!content) return dialog.close();
  refill(dialog, h("div", iconButton("close", "Close", closeDialog), content));
  if (!dialog.open) dialog.showModal();
  for (const cell of [...dialog.querySelectorAll(".lit")].reverse())
    cell.scrollIntoView({ block: "center", inline: "nearest" });
  dialog.scrollTop = 0;
}

dialog.oncancel = (event) => {
  event.preventDefault();
  closeDialog();
};
dialog.onclick = (event) => {
  if (event.target === dialog) closeDialog();
};
