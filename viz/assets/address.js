// What the address asks for.

import { boardCalled } from "./boards.js";
import { areas, numberOf, relations, scope, types } from "./data.js";
import { h } from "./dom.js";
import { chosenVenue } from "./filters.js";
import { go, nodesAt, state } from "./state.js";

const NODE_KEYS = ["focus", "open", "path", "pick", "edge"];
const isArea = (value) => Object.keys(areas).includes(value);
const isNumber = (value) => Number.isFinite(Number(value));

/** The scene and what is picked in it. A key that names nothing in this page is passed over. */
export function asked() {
  const pair = (key) => (nodesAt(key).length === 2 ? nodesAt(key) : undefined);
  const ends = pair("path");
  const root = ends ? undefined : (nodesAt("focus")[0] ?? (scope.query ? undefined : scope.nodes[0]));
  const onMap = !ends && root === undefined && !scope.query;
  const area = onMap && isArea(state.get("area")) ? Number(state.get("area")) : undefined;
  const [pick] = nodesAt("pick");
  return { ends, root, onMap, area, pick, node: pick ?? root, edge: pair("edge"), find: state.get("find") };
}

/** A notice of what has been passed over, if anything has. */
export async function unknownNotice() {
  const board = state.has("board") && (await boardCalled(state.get("board")));
  const checks = {
    ...Object.fromEntries(NODE_KEYS.map((key) => [key, (id) => numberOf(id) !== undefined])),
    ...Object.fromEntries(["from", "to", "confidence", "papers"].map((key) => [key, isNumber])),
    area: isArea,
    venue: chosenVenue,
    board: () => board,
    hide: (name) => types.includes(name) || relations.includes(name),
  };
  const isKnown = (key, value) => !Object.hasOwn(checks, key) || checks[key](value);
  const unknown = [...state].filter(([key, value]) => !isKnown(key, value));
  const kept = unknown.map(([key]) => [key, state.getAll(key).filter((value) => isKnown(key, value))]);
  const named = unknown.map(([key, value]) => (NODE_KEYS.includes(key) ? `“${value}”` : `${key} “${value}”`));
  const dismiss = h("button.more", { onclick: () => go(Object.fromEntries(kept), { replace: true }) }, "Dismiss");
  const text = `The address names what this page does not have: ${named.join(", ")}. `;
  return unknown.length > 0 && h("p.notice.first", { role: "alert" }, text, dismiss);
}
