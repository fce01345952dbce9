// Reads the view from the address, and brings the drawing, the panel and what lies over them into step with it.

import { asked, unknownNotice } from "./address.js";
import { catalogue } from "./boards.js";
import { filterControls, updateControls } from "./controls.js";
import { cypherOf } from "./cypher.js";
import { areas, names, scope } from "./data.js";
import { button, byId, h, iconButton, refill } from "./dom.js";
import { FILTERS, applyFilters } from "./filters.js";
import { prepareGrip } from "./grip.js";
import { readTheme, theme } from "./look.js";
import { prepareSearch } from "./matching.js";
import { closeSheet, sheet, sheetContent, showDialog, showSheet } from "./overlays.js";
import { edgePanel, routePanel } from "./panel-edge.js";
import { nodePanel } from "./panel-node.js";
import { answerPanel, areaPanel, atlasName, atlasPanel, matchesPanel, scopeNote } from "./panel-start.js";
import { lightPicked, onDoubleClick } from "./pointer.js";
import { routesBetween } from "./routes.js";
import { copy, savePicture } from "./saving.js";
import { answerScene, routeScene } from "./scene-chains.js";
import { focusScene } from "./scene-focus.js";
import { mapScene } from "./scene-map.js";
import { dialogContent } from "./sources.js";
import * as stage from "./stage.js";
import {
  OVERLAY,
  SCENE,
  canGoBack,
  goBack,
  keyOf,
  memo,
  nodesAt,
  pickNothing,
  showReport,
  showStart,
  state,
  watch,
} from "./state.js";

const panel = byId("panel");
let view = {};
/** The view that the panel and the sheet show, which may be some way behind. */
let shown = {};

/** What the address asks for, with a key for each part of the screen that changes whenever that part must. */
function readView() {
  const wanted = asked();
  const sceneKey = keyOf([...SCENE, ...FILTERS]) + [theme.dark, stage.isNarrow(), stage.isUpright()];
  const routes = wanted.ends && (sceneKey === view.sceneKey ? view.routes : routesBetween(...wanted.ends));
  const frameKey = keyOf([...SCENE, "area", ...(wanted.onMap ? [] : FILTERS)]);
  const panelKey = [...state].filter(([key]) => !OVERLAY.includes(key)) + theme.dark;
  const sheetKey = panelKey + keyOf(["sheet"]) + document.body.clientWidth;
  const subject = JSON.stringify([wanted.edge, wanted.node, wanted.ends, wanted.area, wanted.find]);
  return { ...wanted, routes, sceneKey, frameKey, panelKey, sheetKey, subject };
}

function sceneOf({ ends, routes, root }) {
  if (ends) return routeScene(ends, routes);
  if (root !== undefined) return focusScene(root, nodesAt("open"));
  return scope.query ? answerScene() : mapScene();
}

function panelOf({ find, edge, node, root, ends, routes, area }) {
  if (find) return matchesPanel(find);
  if (edge) return edgePanel(...edge);
  if (node !== undefined) return nodePanel(node, root);
  if (ends) return routePanel(ends, routes);
  if (area !== undefined) return areaPanel(area);
  return scope.query ? answerPanel() : atlasPanel();
}

const titleOf = ({ ends, root, area }) =>
  ends?.map((end) => names[end]).join(" to ") ?? names[root] ?? areas[area]?.name;

/** With `whole`, all of the scene comes into view, even if that is too small to read. */
function fit(glide, whole = false) {
  const { frame, fixed, anchor, areaFrame } = stage.scene;
  if (view.area === undefined) stage.frame(frame, { glide, most: fixed ? 2 : 1.2, anchor: !whole && anchor });
  else stage.frame(areaFrame(view.area), { glide, most: 4 });
}

function drawTrail() {
  const title = titleOf(view);
  const label = scope.report ? "Report" : scope.nodes.length ? "Start" : "Overview";
  const start =
    (title || scope.report) && state.size > 0 && button("home", label, scope.report ? showReport : showStart);
  byId("trail").replaceChildren(...[canGoBack() && button("back", "Back", goBack), start].filter(Boolean));
  document.title = [title, atlasName].filter(Boolean).join(" · ");
}

async function drawDetails(scrolls) {
  const wanted = view;
  const [notice, inPanel, inSheet, inDialog] = await Promise.all([
    unknownNotice(),
    wanted.panelKey !== shown.panelKey && panelOf(wanted),
    wanted.sheetKey !== shown.sheetKey && sheetContent(wanted.node),
    dialogContent(),
  ]);
  if (wanted !== view) return;
  if (!inDialog) showDialog(); // first, since it gives the focus back to what is behind it
  if (inPanel) {
    const picked = view.find || view.edge || (view.pick !== undefined && view.pick !== view.root);
    refill(panel, h("div", picked && iconButton("close", "Close", pickNothing), notice, inPanel, scopeNote()));
  }
  if (view.sheetKey !== shown.sheetKey) showSheet(inSheet);
  if (inDialog) showDialog(inDialog);
  if (scrolls || view.subject !== shown.subject) [panel.scrollTop, sheet.scrollTop] = scrolls ?? [0, 0];
  shown = view;
  document.body.setAttribute("aria-busy", false);
}

function render() {
  const before = view;
  const { camera, scrolls } = memo;
  memo.camera = memo.scrolls = undefined;
  document.body.setAttribute("aria-busy", true);
  readTheme();
  applyFilters();
  updateControls();
  view = readView();
  if (view.sceneKey !== before.sceneKey) stage.show(sceneOf(view));
  if (camera) stage.network.moveTo(camera);
  else if (view.frameKey !== before.frameKey) fit(view.sceneKey === before.sceneKey);
  lightPicked(view.edge ?? (view.pick === undefined ? [] : [view.pick]));
  drawTrail();
  return drawDetails(scrolls);
}

const snapshot = () => ({
  camera: { position: stage.network.getViewPosition(), scale: stage.network.getScale() },
  scrolls: [panel.scrollTop, sheet.scrollTop],
});

function setTheme(name) {
  document.documentElement.dataset.theme = name;
  render();
}

function switchTheme() {
  setTheme(theme.dark ? "light" : "dark");
  try {
    localStorage.setItem("paperatlas-theme", document.documentElement.dataset.theme);
  } catch {
    // A notebook's frame has no storage.
  }
}

function onEscape({ key, target }) {
  if (key !== "Escape" || target.closest("header") || byId("dialog").open) return;
  if (sheet.hidden) pickNothing();
  else closeSheet();
}

byId("title").textContent = atlasName;
byId("home").onclick = () => {
  showStart();
  fit(true);
};
byId("tools").append(
  ...filterControls(),
  button("code", "Copy Cypher", () => copy(cypherOf(view), "the Cypher for this view")),
  button("save", "Save PNG", () => savePicture(titleOf(view) ?? atlasName)),
  iconButton("theme", "Light or dark", switchTheme),
);
byId("zoom").append(
  iconButton("plus", "Zoom in", () => stage.zoomBy(1.5)),
  iconButton("minus", "Zoom out", () => stage.zoomBy(1 / 1.5)),
  iconButton("fit", "Fit to the window", () => fit(true, true)),
);
prepareGrip();
watch(render, snapshot);
onDoubleClick(() => view.root);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", (event) =>
  setTheme(event.matches ? "dark" : "light"),
);
addEventListener("keydown", onEscape);
stage.onResize(() => {
  const next = readView();
  if (next.sceneKey !== view.sceneKey || (!sheet.hidden && next.sheetKey !== view.sheetKey)) render();
  fit(false);
});

stage.network.setSize("100%", "100%"); // the legend has taken its room
await render();
byId("loading").remove();
setTimeout(() => catalogue().then(prepareSearch), 50);
