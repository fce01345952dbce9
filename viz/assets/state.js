// The view, kept in the address after "#". Everything on screen follows from it.

import { ids } from "./data.js";

/** What the drawing shows, and what is picked in it. The other keys are the filters. */
export const SCENE = ["focus", "open", "path"];
const PICK = ["area", "pick", "edge", "tab"];

// A page inside a notebook has no address of its own, and keeps its past in `trail` alone.
export const embedded = location.protocol === "about:";
const trail = [];
const listeners = [];
export let state = new URLSearchParams(location.hash.slice(1));

export const onChange = (listener) => listeners.push(listener);
export const nodesAt = (key) =>
  state
    .getAll(key)
    .map((id) => ids.indexOf(id))
    .filter((node) => node >= 0);
export const canGoBack = () => (embedded ? trail.length : history.state) > 0;
export const keyOf = (keys) => JSON.stringify(keys.map((key) => state.getAll(key)));

function become(next) {
  state = next;
  for (const listener of listeners) listener();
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
  const address = `#${next}`.replaceAll("%3A", ":");
  if (embedded) trail.push(...(replace ? [] : [state]));
  else if (replace) history.replaceState(history.state, "", address);
  else history.pushState((history.state ?? 0) + 1, "", address);
  become(next);
}

export const goBack = () => (embedded ? become(trail.pop()) : history.back());
addEventListener("popstate", () => become(new URLSearchParams(location.hash.slice(1))));

export const without = (keys) => Object.fromEntries(keys.map((key) => [key, null]));
const idsOf = (nodes) => nodes.map((node) => ids[node]);
const show = (scene) => go({ ...without([...SCENE, ...PICK]), ...scene });

export const showStart = () => show({});
export const showArea = (area) => show({ area });
export const showFocus = (node) => show({ focus: ids[node] });
export const showPath = (from, to) => show({ path: idsOf([from, to]) });
export const pickNode = (node) => go({ pick: ids[node], edge: null, tab: null });
export const pickEdge = (a, b) => go({ edge: idsOf([a, b]), pick: null, tab: null });
export const pickNothing = () => go({ pick: null, edge: null, tab: null });

export function toggleOpen(node) {
  const open = nodesAt("open");
  go({ open: idsOf(open.includes(node) ? open.filter((other) => other !== node) : [...open, node]) });
}
