// Shows a scene with vis-network. A scene has:
//   nodes    {id, x, y, size, sides, and if need be: zoom (hidden below it), strong, wraps, halo}, in order of weight
//   edges    {from, to, and if need be: arrows, dashes, smooth, zoom, colour, width}
//   frame    what must be in view at first: [left, top, right, bottom]
// and may have:
//   anchor   the point to show where the frame is too large to read
//   paint    draws under everything
//   captions places more labels: before those of the nodes, or with `captionsLast` after them
//   linksOf  more edges for a lit node
//   find     what else lies at a point
//   fixed    it is a map: nothing is dragged, and what is unlit fades

import { names, opening, typeOf } from "./data.js";
import { byId } from "./dom.js";
import { ANY_SIDE, Labels, widthOf, wrapped } from "./labels.js";
import { SHAPES, shortened, theme } from "./look.js";

const container = byId("network");
const paths = Object.fromEntries(Object.entries(SHAPES).map(([type, path]) => [type, new Path2D(path)]));
const [nodes, edges] = [new vis.DataSet(), new vis.DataSet()];
export const network = new vis.Network(container, { nodes, edges }, opening.options);

/** The scale from which the overview's discs list their leaders, and the least at which rows of labels have room. */
const [LISTS_FROM, READABLE] = [0.6, 0.8];
const BLANK = { nodes: [], edges: [] };
export let scene = BLANK;
export let labels = new Labels();
/** The node whose edges stand out, with its neighbours, or the two ends of the edge that does. */
const UNLIT = { ends: [], links: [], own: [], bright: [], nodes: new Set() };
let lit = UNLIT;
let markers = new Map();
let edgeScale = 1;

export const isNarrow = () => container.clientWidth < 620;
export const isUpright = () => container.clientHeight > 1.1 * container.clientWidth;
export const hasNode = (node) => nodes.get(node) !== null;
export const hasRoom = ({ zoom = 0 }, scale) => scale >= (zoom === 1 ? LISTS_FROM : 0.73 * zoom);
export const textScale = (scale) => Math.min(Math.max(scale, scene.fixed ? 0.79 : 0.86), 1.15);

export const labelOf = (node) => shortened(node.label ?? names[node.id], node.strong ? 70 : isNarrow() ? 30 : 36);

export function show(next) {
  const wasFixed = Boolean(scene.fixed);
  [scene, lit] = [BLANK, UNLIT]; // vis-network draws at each of the steps below
  edges.clear();
  nodes.clear();
  nodes.add(next.nodes.map(({ id, x, y }) => ({ id, x, y, shape: "custom", ctxRenderer: renderMarker })));
  if (Boolean(next.fixed) !== wasFixed) network.setOptions({ interaction: { dragNodes: wasFixed } });
  scene = next;
}

/** Light up a node, or the edge between two, or with no argument nothing. */
export function light(...ends) {
  const touches = (edge) => ends.length > 0 && ends.every((end) => edge.from === end || edge.to === end);
  const links = ends.length ? (scene.linksOf?.(ends[0]) ?? []).filter(touches) : [];
  const isLink = ({ from, to }) => links.some((link) => link.to === from || link.to === to);
  const own = scene.edges.filter((edge) => !(scene.fixed && touches(edge) && isLink(edge)));
  const bright = [...own.filter(touches), ...links];
  lit = { ends, links, own, bright, nodes: new Set([...ends, ...bright.flatMap((edge) => [edge.from, edge.to])]) };
  drawEdges();
}

/** Lines keep their width on screen, so they are made anew as the zoom changes. */
function drawEdges() {
  const scale = (edgeScale = network.getScale());
  const shown = (edge) => lit.bright.includes(edge) || (hasRoom(edge, scale) && !(scene.fixed && lit.ends.length));
  const drawn = (edge) => ({
    from: edge.from,
    to: edge.to,
    smooth: edge.smooth ?? false,
    arrows: edge.arrows ? { to: { enabled: true, scaleFactor: 0.3 / scale } } : "",
    dashes: edge.dashes ? [2 / scale, 3 / scale] : false,
    width: (edge.width ?? 1.2) / scale,
    color: lit.bright.includes(edge)
      ? { color: theme.accent, opacity: lit.links.includes(edge) ? 0.5 : 0.9 }
      : { color: edge.colour ?? theme.edge },
  });
  const next = [...lit.own, ...lit.links].filter(shown).map(drawn);
  if (edges.length) edges.clear(); // each change has vis-network go through all its nodes
  if (next.length) edges.add(next);
  network.emit("_requestRedraw"); // at the next frame, and once however often it is asked
}

export function drawMarker(context, type, x, y, size) {
  context.save();
  context.translate(x, y);
  context.scale(size, size);
  context.fillStyle = theme[type];
  context.fill(paths[type]);
  context.restore();
}

function renderMarker({ ctx, id, x, y }) {
  if (!markers.has(id)) return { nodeDimensions: { width: 1, height: 1 } };
  const { size, alpha } = markers.get(id);
  const radius = size / network.getScale();
  const drawNode = () => {
    ctx.globalAlpha = alpha;
    ctx.beginPath();
    ctx.arc(x, y, radius + 4 / network.getScale(), 0, 2 * Math.PI);
    if (lit.ends.includes(id)) {
      Object.assign(ctx, {
        fillStyle: theme.ground,
        strokeStyle: theme[typeOf(id)],
        lineWidth: 1.5 / network.getScale(),
      });
      ctx.fill();
      ctx.stroke();
    }
    drawMarker(ctx, typeOf(id), x, y, radius);
  };
  return { drawNode, nodeDimensions: { width: 2.8 * radius, height: 2.8 * radius } };
}

function placeLabels(scale) {
  [labels, markers] = [new Labels(), new Map()];
  const grown = textScale(scale);
  const { clientWidth: width, clientHeight: height } = container;
  const dims = scene.fixed && lit.nodes.size > 0;
  const place = (node) => {
    const isLit = lit.nodes.has(node.id);
    if (!isLit && !hasRoom(node, scale)) return;
    const { x, y } = network.canvasToDOM(network.getPosition(node.id));
    if (x < -300 || y < -50 || x > width + 300 || y > height + 50) return;
    const [size, alpha] = [node.size * Math.min(grown, 0.45 + 0.6 * scale), dims && !isLit ? 0.3 : 1];
    const [font, weight] = node.strong
      ? [14.5 * grown, 650]
      : [(scene.fixed ? 11 : 12.5) * grown, dims && isLit ? 600 : 450];
    const text = labelOf(node);
    const lines = node.strong || node.wraps ? wrapped(text, isNarrow() ? 110 : 170, font, weight) : [text];
    const look = { size: font, weight, alpha, colour: theme.ink, halo: node.halo ?? theme.ground };
    const isClear = (side) =>
      ({ left: x, right: width - x })[side] > widthOf(text, font, weight) + 12 || side === "below" || side === "above";
    const sides = (isLit && scene.fixed ? ANY_SIDE : node.sides).filter(
      (side, _, all) => all.length === 1 || isClear(side),
    );
    const gap = 1.2 * size + (lit.ends.includes(node.id) ? 7 : 4);
    const placed = labels.place({ x, y, lines, gap, sides, target: { node: node.id }, ...look });
    if (placed || isLit || !scene.fixed) markers.set(node.id, { size: placed ? size : 0.6 * size, alpha });
  };
  const turn = ({ id, strong }) => (lit.ends.includes(id) ? 0 : strong || (dims && lit.nodes.has(id)) ? 1 : 2);
  for (const now of [0, 1, 2, 3]) {
    if (now === (scene.captionsLast ? 3 : 0)) scene.captions?.(labels, scale);
    scene.nodes.filter((node) => turn(node) === now).forEach(place);
  }
}

network.on("beforeDrawing", (context) => {
  placeLabels(network.getScale());
  context.save();
  scene.paint?.(context, network.getScale(), lit.ends);
  context.restore();
});

network.on("afterDrawing", (context) => {
  const ratio = context.canvas.width / context.canvas.clientWidth;
  context.save();
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  labels.draw(context, edges.length > 0 || !hasRoom({ zoom: 1 }, network.getScale()));
  context.restore();
  const changed = (edge) => hasRoom(edge, network.getScale()) !== hasRoom(edge, edgeScale);
  if (Math.abs(Math.log(network.getScale() / edgeScale)) > 0.2 || lit.own.some(changed)) queueMicrotask(drawEdges);
});

/** What lies at a point of the screen: {node}, {edge: [a, b]}, {area} or nothing. */
export function thingAt(point) {
  const label = labels.at(point);
  if (label) return label.target;
  const node = network.getNodeAt(point);
  if (markers.has(node)) return { node };
  const edge = edges.get(network.getEdgeAt(point) ?? "");
  return edge ? { edge: [edge.from, edge.to] } : scene.find?.(network.DOMtoCanvas(point), network.getScale());
}

function move(view, glide) {
  const still = !glide || matchMedia("(prefers-reduced-motion: reduce)").matches;
  network.moveTo({ ...view, animation: !still && { duration: 350, easingFunction: "easeInOutCubic" } });
}

/** Bring a rectangle of the scene into view. With an `anchor` it stays readable, and the rest is a drag away. */
export function frame([left, top, right, bottom], { glide = false, most = 1.2, anchor } = {}) {
  const [width, height] = [container.clientWidth - 20, container.clientHeight - 20];
  const fits = Math.min(width / (right - left), height / (bottom - top));
  const scale = Math.max(Math.min(fits, most), anchor ? READABLE : 0.05);
  const middle = (low, high, room, wanted) =>
    anchor && high - low > room ? Math.min(Math.max(wanted, low + room / 2), high - room / 2) : (low + high) / 2;
  const position = {
    x: middle(left, right, width / scale, anchor?.x),
    y: middle(top, bottom, height / scale, anchor?.y),
  };
  move({ position, scale }, glide);
}

export const zoomBy = (factor) => move({ scale: network.getScale() * factor }, true);

/** The rectangle around some points, with margins at its sides and at its top and bottom. */
export function around(points, across, down) {
  const [xs, ys] = [points.map((point) => point.x), points.map((point) => point.y)];
  return [Math.min(...xs) - across, Math.min(...ys) - down, Math.max(...xs) + across, Math.max(...ys) + down];
}

export function onResize(listener) {
  const size = () => `${container.clientWidth} ${container.clientHeight}`;
  let known = size();
  const resized = () => {
    network.setSize("100%", "100%");
    listener();
  };
  new ResizeObserver(() => known !== (known = size()) && requestAnimationFrame(resized)).observe(container);
}
