// Reads the view from the address, and brings the drawing and the panel into step with it.

import { filterControls, updateControls } from "./controls.js";
import { cypherOf } from "./cypher.js";
import { areas, names, scope } from "./data.js";
import { button, byId, h, iconButton } from "./dom.js";
import { FILTERS, applyFilters } from "./filters.js";
import { readTheme, theme } from "./look.js";
import { edgePanel, routePanel } from "./panel-edge.js";
import { nodePanel } from "./panel-node.js";
import { answerPanel, areaPanel, atlasName, atlasPanel, scopeNote } from "./panel-start.js";
import { lightPicked, onDoubleClick } from "./pointer.js";
import { routesBetween } from "./routes.js";
import { copy, savePicture } from "./saving.js";
import { answerScene, routeScene } from "./scene-chains.js";
import { focusScene } from "./scene-focus.js";
import { mapScene } from "./scene-map.js";
import { prepareSearch } from "./search.js";
import * as stage from "./stage.js";
import { SCENE, canGoBack, goBack, keyOf, nodesAt, onChange, pickNothing, showStart, state } from "./state.js";

const panel = byId("panel");
let view = {};

/** What the address asks for. A key that names nothing in this page is passed over. */
function readView() {
  const pair = (key) => (nodesAt(key).length === 2 ? nodesAt(key) : undefined);
  const ends = pair("path");
  const root = ends ? undefined : (nodesAt("focus")[0] ?? (scope.query ? undefined : scope.nodes[0]));
  const onMap = !ends && root === undefined && !scope.query;
  const area = onMap && Object.keys(areas).includes(state.get("area")) ? Number(state.get("area")) : undefined;
  const [pick] = nodesAt("pick");
  const sceneKey = keyOf([...SCENE, ...FILTERS]) + [theme.dark, stage.isNarrow(), stage.isUpright()];
  const routes = ends && (sceneKey === view.sceneKey ? view.routes : routesBetween(...ends));
  const frameKey = keyOf([...SCENE, "area", ...(onMap ? [] : FILTERS)]);
  return { ends, routes, root, area, pick, node: pick ?? root, edge: pair("edge"), sceneKey, frameKey };
}

function sceneOf({ ends, routes, root }) {
  if (ends) return routeScene(ends, routes);
  if (root !== undefined) return focusScene(root, nodesAt("open"));
  return scope.query ? answerScene() : mapScene();
}

function panelOf({ edge, node, root, ends, routes, area }) {
  if (edge) return edgePanel(...edge);
  if (node !== undefined) return nodePanel(node, root);
  if (ends) return routePanel(ends, routes);
  if (area !== undefined) return areaPanel(area);
  return scope.query ? answerPanel() : atlasPanel();
}

const titleOf = ({ ends, root, area }) =>
  ends?.map((end) => names[end]).join(" to ") ?? names[root] ?? areas[area]?.name;

function fit(glide) {
  if (view.area === undefined) stage.frame(stage.scene.frame, { glide, most: stage.scene.fixed ? 2 : 1.2 });
  else stage.frame(stage.scene.areaFrame(view.area), { glide, most: 4 });
}

function drawTrail() {
  const title = titleOf(view);
  const start = title && state.size > 0 && button("home", scope.nodes.length ? "Start" : "Overview", showStart);
  byId("trail").replaceChildren(...[canGoBack() && button("back", "Back", goBack), start].filter(Boolean));
  document.title = [title, atlasName].filter(Boolean).join(" · ");
}

async function drawPanel(before) {
  const shown = view;
  const content = await panelOf(shown);
  if (shown !== view) return;
  const picked = view.edge || (view.pick !== undefined && view.pick !== view.root);
  const [hadFocus, onTab] = [panel.contains(document.activeElement), document.activeElement.role === "tab"];
  const subject = ({ edge, node, ends, area }) => JSON.stringify([edge, node, ends, area]);
  panel.replaceChildren(h("div", picked && iconButton("close", "Close", pickNothing), content, scopeNote()));
  if (subject(before) !== subject(view)) panel.scrollTop = 0;
  if (hadFocus) ((onTab && panel.querySelector('[aria-selected="true"]')) || panel).focus({ preventScroll: true });
  document.body.setAttribute("aria-busy", false);
}

function render() {
  const before = view;
  document.body.setAttribute("aria-busy", true);
  readTheme();
  applyFilters();
  updateControls();
  view = readView();
  if (view.sceneKey !== before.sceneKey) stage.show(sceneOf(view));
  if (view.frameKey !== before.frameKey) fit(view.sceneKey === before.sceneKey);
  lightPicked(view.edge ?? (view.pick === undefined ? [] : [view.pick]));
  drawTrail();
  return drawPanel(before);
}

function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  render();
}

byId("title").textContent = atlasName;
byId("home").onclick = () => {
  showStart();
  fit(true);
};
byId("grip").onclick = () => document.body.classList.toggle("reading");
byId("tools").append(
  ...filterControls(),
  button("code", "Copy Cypher", () => copy(cypherOf(view), "the Cypher for this view")),
  button("save", "Save PNG", () => savePicture(titleOf(view) ?? atlasName)),
  iconButton("theme", "Light or dark", () => setTheme(!theme.dark)),
);
byId("zoom").append(
  iconButton("plus", "Zoom in", () => stage.zoomBy(1.5)),
  iconButton("minus", "Zoom out", () => stage.zoomBy(1 / 1.5)),
  iconButton("fit", "Fit to the window", () => fit(true)),
);
onChange(render);
onDoubleClick(() => view.root);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", (event) => setTheme(event.matches));
addEventListener("keydown", (event) => event.key === "Escape" && !event.target.closest("header") && pickNothing());
stage.onResize(() => {
  if (readView().sceneKey !== view.sceneKey) render();
  fit(false);
});

stage.network.setSize("100%", "100%"); // the legend has taken its room
await render();
byId("loading").remove();
setTimeout(prepareSearch, 50);
