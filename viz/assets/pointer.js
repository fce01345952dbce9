// What pointing and clicking in the drawing do.

import { isEntity, names, typeOf } from "./data.js";
import { byId, h } from "./dom.js";
import { paperCounts } from "./filters.js";
import { counted } from "./look.js";
import { light, network, scene, thingAt } from "./stage.js";
import { pickEdge, pickNode, pickNothing, showArea, showFocus, showStart, state, toggleOpen } from "./state.js";

const [container, tip] = [byId("network"), byId("tip")];
let [picked, pointed] = [[], ""];
let clicked;

/** Say what stays lit while the pointer is on nothing. */
export function lightPicked(ends) {
  [picked, pointed, tip.hidden] = [ends, "", true];
  light(...ends);
}

function point(thing, { x, y } = {}) {
  const { node, edge } = thing ?? {};
  container.style.cursor = thing ? "pointer" : "";
  tip.hidden = node === undefined;
  if (!tip.hidden) {
    const count = isEntity(node) ? ` · ${counted(paperCounts[node], "paper")}` : "";
    tip.replaceChildren(names[node], h("small", typeOf(node) + count));
    const [left, top] = [Math.min(x + 14, container.clientWidth - tip.offsetWidth - 8), y + 18];
    tip.style.translate = `${left}px ${top + tip.offsetHeight > container.clientHeight ? y - tip.offsetHeight - 8 : top}px`;
  }
  // On the map, lighting moves labels, and so waits for a click.
  const ends = scene.fixed || picked.length ? [] : (edge ?? (node === undefined ? [] : [node]));
  if (`${ends}` !== pointed) light(...(ends.length ? ends : picked));
  pointed = `${ends}`;
}

container.onpointermove = (event) => {
  const at = { x: event.offsetX, y: event.offsetY };
  if (event.pointerType === "mouse") point(event.buttons ? null : thingAt(at), at);
};
container.onpointerleave = () => point(null);

network.on("click", ({ pointer, event }) => {
  if (event.tapCount > 1) return;
  const { node, edge, area } = (clicked = thingAt(pointer.DOM) ?? {});
  if (node !== undefined) pickNode(node);
  else if (edge) pickEdge(...edge);
  else if (picked.length) pickNothing();
  else if (area !== undefined) showArea(area);
  else if (state.has("area")) showStart();
});

/** `root` gives the node in focus, if there is one. */
export function onDoubleClick(root) {
  // The browser knows a double click by when it was made; vis-network misses one while the page is busy.
  container.addEventListener("dblclick", () => {
    const node = clicked?.node;
    if (node === undefined || node === root()) return;
    if (root() === undefined) showFocus(node);
    else toggleOpen(node);
  });
}
