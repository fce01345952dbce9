// The overview: each area a disc, with its name and leading entities inside and its papers as dots around the rim.

import { areas, isPaper } from "./data.js";
import { nodePasses, paperCounts, paperPasses, papersOf } from "./filters.js";
import { fitted, wrapped } from "./labels.js";
import { leaders } from "./leaders.js";
import { counted, number, shortened, theme, tint } from "./look.js";
import { companions, namedBy } from "./neighbours.js";
import { hasRoom, isUpright, network, textScale } from "./stage.js";

const RIM = 9;
const MOST_LINKS = 10;
const ARC = { type: "curvedCCW", roundness: 0.55 };
const CURVE = { type: "curvedCW", roundness: 0.15 };

function rimDots({ papers, x, y, radius }) {
  const rows = Math.max(1, Math.round(Math.sqrt((papers.length * RIM) / (2 * Math.PI * radius))));
  const columns = Math.ceil(papers.length / rows);
  const size = Math.min(
    (0.46 * RIM) / (rows > 1 ? rows + 0.25 : papers.length > 30 ? 1.6 : 1),
    (2.4 * radius) / columns,
  );
  return papers.map((paper, place) => {
    const row = place % rows;
    const angle = (2 * Math.PI * (Math.floor(place / rows) + (row % 2) / 2)) / columns - Math.PI / 2;
    const out = radius - (RIM * (row + 0.5)) / rows;
    return { paper, size, x: x + out * Math.cos(angle), y: y + out * Math.sin(angle) };
  });
}

function fillCircle(context, x, y, radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

function fillDots(context, dots, colour, scale, least = 0) {
  context.fillStyle = colour;
  for (const { x, y, size } of dots) {
    const radius = Math.min(Math.max(size, least / scale), 5 / scale);
    if (radius * scale < 1)
      context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius); // quicker, and looks the same
    else fillCircle(context, x, y, radius);
  }
}

/** Place a disc's name: whole if that meets no other, or else in fewer and shorter lines. */
function placeWithin(labels, name, diameter) {
  for (const [most, share] of [
    [4, 1.05],
    [3, 0.9],
    [2, 0.8],
    [1, 0.6],
  ]) {
    const kept = [...name.lines.slice(0, most - 1), name.lines.slice(most - 1).join(" ")].filter(Boolean);
    if (labels.place({ ...name, lines: kept.map((line) => fitted(line, share * diameter, name.size, name.weight)) }))
      return;
  }
}

export function mapScene() {
  // On an upright screen the map lies on its side.
  const discs = areas.map((area) => ({ ...area, ...(isUpright() && { x: area.y, y: area.x }) }));
  for (const disc of discs) {
    disc.dots = rimDots(disc);
    disc.shown = disc.dots.filter(({ paper }) => nodePasses(paper));
    disc.hidden = disc.dots.filter(({ paper }) => !nodePasses(paper));
    disc.passing = disc.papers.filter((paper) => paperPasses[paper]).length;
  }
  const colour = (place, part) => tint(areas[place], part);
  const frameOf = (some) => [
    Math.min(...some.map((disc) => disc.x - disc.radius)),
    Math.min(...some.map((disc) => disc.y - disc.radius)),
    Math.max(...some.map((disc) => disc.x + disc.radius)),
    Math.max(...some.map((disc) => disc.y + disc.radius)),
  ];
  const leading = leaders();
  const nodes = leading.nodes
    .map(({ id, label, x, y, zoom, area }) => ({
      id,
      label,
      zoom,
      x: x - areas[area].x + discs[area].x,
      y: y - areas[area].y + discs[area].y,
      size: Math.min(3.4 + 0.2 * Math.log2(paperCounts[id]), 4.8),
      sides: ["right"],
      halo: colour(area, "disc"),
    }))
    .sort((a, b) => a.zoom - b.zoom);
  const areaOfNode = new Map(leading.nodes.map((node) => [node.id, node.area]));
  const edges = leading.edges.map(({ from, to, zoom }) => ({
    from,
    to,
    zoom,
    colour: colour(areaOfNode.get(from), "line"),
    smooth: zoom > 1 ? CURVE : ARC,
  }));

  /** A lit entity reaches out to those on the map that its papers name most. */
  function linksOf(node) {
    const elsewhere = (other) => areaOfNode.get(other) !== areaOfNode.get(node);
    if (!areaOfNode.has(node)) return [];
    const others = nodes.filter(
      (other) => other.id !== node && (elsewhere(other.id) || hasRoom(other, network.getScale())),
    );
    const inSight = new Set(others.map((other) => other.id));
    const often = companions(node).length ? companions(node) : namedBy(papersOf(node));
    return often
      .filter((item) => inSight.has(item.node))
      .slice(0, MOST_LINKS)
      .map((item) => ({ from: node, to: item.node, width: Math.min(1 + Math.log10(item.count), 2.5), smooth: CURVE }));
  }

  function paint(context, scale, lit) {
    const [own, other] = lit.map((node) => new Set(isPaper(node) ? [node] : papersOf(node)));
    const isLit = ({ paper }) => own?.has(paper) && (!other || other.has(paper));
    discs.forEach((disc, place) => {
      context.fillStyle = colour(place, "disc");
      fillCircle(context, disc.x, disc.y, disc.radius - RIM - 1.5);
      fillDots(context, disc.hidden, colour(place, "faint"), scale);
      fillDots(context, disc.shown, colour(place, own ? "faint" : "dot"), scale);
      if (own)
        fillDots(context, disc.dots.filter(isLit), theme.accent, scale, own.size === 1 ? 5 : own.size < 600 ? 2.2 : 0);
    });
  }

  function captions(labels, scale) {
    discs.forEach((disc, place) => {
      // From afar there is room for the name alone.
      const alone = !hasRoom({ zoom: 1 }, scale);
      const { x, y } = network.canvasToDOM({ x: disc.x, y: disc.y + (alone ? 0 : disc.heading) });
      const size = alone
        ? Math.max(8.5, 17 * scale)
        : Math.min(8.6 + disc.radius / 21, 17) * Math.min(Math.max(scale, 0.75), 1.4);
      const lines = wrapped(
        shortened(disc.name, 48),
        Math.min((alone || scale < 0.75 ? 1.7 : 1.38) * disc.radius * scale, 230),
        size,
        650,
      );
      const shared = { x, target: { area: place }, halo: colour(place, "disc"), alpha: disc.passing ? 1 : 0.4 };
      const name = { ...shared, lines, size, weight: 650, colour: colour(place, "name") };
      if (alone) return placeWithin(labels, { ...name, y }, 2 * disc.radius * scale);
      const small = 10.5 * textScale(scale);
      const count =
        (disc.passing < disc.papers.length ? `${number(disc.passing)} of ` : "") + counted(disc.papers.length, "paper");
      placeWithin(labels, { ...name, y: y - 1.3 * small, sides: ["above"] }, 2 * disc.radius * scale);
      labels.place({ ...shared, y, lines: [count], size: small, colour: theme.soft, sides: ["above"] });
    });
  }

  function find({ x, y }, scale) {
    const distance = (thing) => Math.hypot(thing.x - x, thing.y - y);
    const area = discs.findIndex((disc) => distance(disc) < disc.radius + 2);
    if (area < 0) return null;
    const dot = discs[area].dots.reduce((best, next) => (distance(next) < distance(best) ? next : best));
    return distance(dot) < dot.size + 3 / scale && nodePasses(dot.paper) ? { node: dot.paper } : { area };
  }

  const frame = discs.length ? frameOf(discs) : [0, 0, 1, 1];
  return {
    nodes,
    edges,
    linksOf,
    frame,
    paint,
    captions,
    find,
    fixed: true,
    areaFrame: (area) => frameOf([discs[area]]),
  };
}
