// Shows a scene with vis-network. A scene has:
//   nodes    {id, x, y, size, sides, and if need be: zoom (hidden below it), strong, halo}, the most important first
//   edges    {from, to, and if need be: arrows, dashes, smooth, quiet (shown only while one of its ends is lit)}
//   frame    what must be in view at first: [left, top, right, bottom]
// and may have `paint` (under everything), `captions` (placed before the nodes' labels), `find` and `fixed`.

import { isPaper, names, opening, typeOf } from "./data.js";
import { byId } from "./dom.js";
import { Labels, wrapped } from "./labels.js";
import { SHAPES, shortened, theme } from "./look.js";

const container = byId("network");
const paths = Object.fromEntries(Object.entries(SHAPES).map(([type, path]) => [type, new Path2D(path)]));
const [nodes, edges] = [new vis.DataSet(), new vis.DataSet()];
export const network = new vis.Network(container, { nodes, edges }, opening.options);

const BLANK = { nodes: [], edges: [] };
export let scene = BLANK;
let labels = new Labels();
/** The node whose edges stand out, with its neighbours, or the two ends of the edge that does. */
let lit = { nodes: new Set() };
let markers = new Map();
let edgeScale = 1;

export const isNarrow = () => container.clientWidth < 620;
export const isUpright = () => container.clientHeight > 1.1 * container.clientWidth;
export const hasNode = (node) => nodes.get(node) !== null;
export const textScale = (scale) => Math.min(Math.max(scale, 0.84), 1.12);

export function show(next) {
  scene = BLANK; // vis-network draws at each of the steps below
  edges.clear();
  nodes.clear();
  nodes.add(next.nodes.map(({ id, x, y }) => ({ id, x, y, shape: "custom", ctxRenderer: renderMarker })));
  network.setOptions({ interaction: { dragNodes: !next.fixed } });
  scene = next;
}

/** Light up a node, or the edge between two, or with no argument nothing. */
export function light(...ends) {
  const touches = (edge) => ends.length > 0 && ends.every((end) => edge.from === end || edge.to === end);
  lit = { ends, nodes: new Set([...ends, ...scene.edges.filter(touches).flatMap((edge) => [edge.from, edge.to])]) };
  edgeScale = network.getScale();
  edges.clear();
  edges.add(
    scene.edges
      .filter((edge) => !edge.quiet || touches(edge))
      .map(({ from, to, arrows, dashes, smooth = false, ...edge }) => ({
        from,
        to,
        smooth,
        arrows: arrows ? { to: { enabled: true, scaleFactor: 0.4 / edgeScale } } : "",
        dashes: dashes ? [2 / edgeScale, 4 / edgeScale] : false,
        width: (edge.width ?? 1.2) / edgeScale,
        color: touches({ from, to }) ? { color: theme.accent, opacity: edge.quiet ? 0.5 : 1 } : { color: theme.edge },
      })),
  );
  network.redraw();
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
  const { size = 0, alpha } = markers.get(id) ?? {};
  const radius = size / network.getScale();
  const drawNode = () => {
    if (!size) return;
    ctx.globalAlpha = alpha;
    ctx.beginPath();
    ctx.arc(x, y, radius + 4 / network.getScale(), 0, 2 * Math.PI);
    if (lit.ends?.includes(id)) {
      Object.assign(ctx, { fillStyle: theme.ground, strokeStyle: theme[typeOf(id)], lineWidth: 1.5 / network.getScale() });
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
  const positions = network.getPositions();
  const dims = scene.fixed && lit.nodes.size > 0;
  const place = (node) => {
    const { x, y } = network.canvasToDOM(positions[node.id]);
    const isLit = lit.nodes.has(node.id);
    const outside = x < -300 || y < -50 || x > container.clientWidth + 300 || y > container.clientHeight + 50;
    if (outside || (!isLit && scale < 0.78 * (node.zoom ?? 0))) return;
    const [size, alpha] = [node.size * grown, dims && !isLit ? 0.3 : 1];
    const [font, weight] = node.strong ? [14.5 * grown, 650] : [(scene.fixed ? 11.3 : 12.5) * grown, dims && isLit ? 600 : 450];
    const text = shortened(names[node.id], node.strong ? 70 : isPaper(node.id) && !isNarrow() ? 42 : 32);
    const lines = node.strong ? wrapped(text, isNarrow() ? 110 : 190, font, weight) : [text];
    const look = { size: font, weight, alpha, colour: theme.ink, halo: node.halo ?? theme.ground };
    const sides = isLit && scene.fixed ? ["right", "left", "below", "above"] : node.sides;
    const gap = size + (lit.ends?.includes(node.id) ? 8 : 5);
    const placed = labels.place({ x, y, lines, gap, sides, target: { node: node.id }, ...look });
    if (placed || isLit || !scene.fixed) markers.set(node.id, { size, alpha });
  };
  const urgent = (node) => (scene.fixed ? lit.nodes.has(node.id) : node.strong || lit.ends?.includes(node.id));
  if (scene.fixed) scene.captions(labels, scale, dims);
  scene.nodes.filter((node) => lit.ends?.includes(node.id)).forEach(place);
  scene.nodes.filter((node) => urgent(node) && !lit.ends?.includes(node.id)).forEach(place);
  if (!scene.fixed) scene.captions?.(labels, scale);
  scene.nodes.filter((node) => !urgent(node) && !lit.ends?.includes(node.id)).forEach(place);
}

network.on("beforeDrawing", (context) => {
  placeLabels(network.getScale());
  context.save();
  scene.paint?.(context, network.getScale(), lit.ends ?? []);
  context.restore();
});

network.on("afterDrawing", (context) => {
  const ratio = context.canvas.width / context.canvas.clientWidth;
  context.save();
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  labels.draw(context);
  context.restore();
  // Lines keep their width on screen.
  if (edges.length && Math.abs(Math.log(network.getScale() / edgeScale)) > 0.15) queueMicrotask(() => light(...lit.ends));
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

/** Bring a rectangle of the scene into view. */
export function frame([left, top, right, bottom], { glide = false, most = 1.2 } = {}) {
  network.setSize("100%", "100%");
  const fits = Math.min((container.clientWidth - 20) / (right - left), (container.clientHeight - 20) / (bottom - top));
  move({ position: { x: (left + right) / 2, y: (top + bottom) / 2 }, scale: Math.max(Math.min(fits, most), 0.05) }, glide);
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
  new ResizeObserver(() => known !== (known = size()) && requestAnimationFrame(listener)).observe(container);
}
