// The view, kept in the address after "#". Everything on screen follows from it.

import { ids, numberOf } from "./data.js";

/** What the drawing shows. */
export const SCENE = ["focus", "open", "path"];
/** What lies over the drawing and the panel: a sheet at full width, and a figure's sources or a table. */
export const OVERLAY = ["sheet", "figure", "table"];
/** How the picked thing is shown. The keys that are in none of these lists are `report` and the filters. */
const DETAIL = ["tab", "board", "sort", "variants", "find", ...OVERLAY];
const PICK = ["pick", "edge", ...DETAIL];

// A page inside a notebook has no address of its own, and keeps its past in `steps` alone.
export const embedded = location.protocol === "about:";
export let state = new URLSearchParams(location.hash.slice(1));
/** What the address does not hold: how far each list is opened, and on a return the scroll and the zoom. */
export let memo = { lists: new Map() };
const steps = [];
let depth = embedded ? 0 : (history.state ?? 0);
if (!embedded) history.replaceState(depth, "");
let [render, snapshot] = [() => {}, () => ({})];

/** `onChange` draws the view, and `onLeave` gives what is to be in `memo` when the reader comes back to it. */
export function watch(onChange, onLeave) {
  [render, snapshot] = [onChange, onLeave];
}

export const nodesAt = (key) =>
  state
    .getAll(key)
    .map(numberOf)
    .filter((node) => node !== undefined);
export const canGoBack = () => depth > 0;
export const keyOf = (keys) => JSON.stringify(keys.map((key) => state.getAll(key)));

function leave() {
  steps[depth] = { state, memo: { lists: memo.lists, ...snapshot() } };
}

function become(next, nextDepth, nextMemo) {
  [state, depth, memo] = [next, nextDepth, nextMemo];
  render();
}

/** Set keys to a value or a list of values; null removes one. With `replace`, going back skips this step. */
export function go(changes, { replace = false } = {}) {
  const next = new URLSearchParams(state);
  for (const [key, values] of Object.entries(changes)) {
    next.delete(key);
    for (const value of [values ?? []].flat()) next.append(key, value);
  }
  next.sort();
  if (`${next}` === `${state}`) return;
  const nextDepth = replace ? depth : depth + 1;
  if (!replace) leave();
  if (!embedded) history[replace ? "replaceState" : "pushState"](nextDepth, "", `#${next}`.replaceAll("%3A", ":"));
  become(next, nextDepth, { lists: new Map(memo.lists) });
}

export const goBack = () =>
  embedded ? become(steps[depth - 1].state, depth - 1, steps[depth - 1].memo) : history.back();

addEventListener("popstate", () => {
  leave();
  const isTyped = history.state === null;
  if (isTyped) history.replaceState(depth + 1, "");
  const known = !isTyped && steps[history.state]?.memo;
  become(new URLSearchParams(location.hash.slice(1)), history.state, known || { lists: new Map() });
});

export const without = (keys) => Object.fromEntries(keys.map((key) => [key, null]));
const idsOf = (nodes) => nodes.map((node) => ids[node]);
const show = (scene) => go({ ...without([...SCENE, "area", ...PICK]), ...scene });

export const showStart = () => show({});
export const showReport = () => show({ report: null });
export const showArea = (area) => show({ area });
export const showFocus = (node) => show({ focus: ids[node] });
export const showPath = (from, to) => show({ path: idsOf([from, to]) });
export const pickNode = (node) => go({ ...without(PICK), pick: ids[node] });
export const pickEdge = (a, b) => go({ ...without(PICK), edge: idsOf([a, b]) });
export const pickMatches = (text) => go({ ...without(PICK), find: text });
export const pickNothing = () => go(without(PICK));

export function toggleOpen(node) {
  const open = nodesAt("open");
  go({ open: idsOf(open.includes(node) ? open.filter((other) => other !== node) : [...open, node]) });
}
