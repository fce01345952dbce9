// The overview: each area a disc, with its name and leading entities inside and its papers as dots around the rim.

import { areas, isPaper, opening } from "./data.js";
import { nodePasses, paperCounts, paperPasses, papersOf } from "./filters.js";
import { wrapped } from "./labels.js";
import { counted, number, shortened, theme, tint } from "./look.js";
import { isUpright, network, textScale } from "./stage.js";

const RIM = 9;

function rimDots({ papers, x, y, radius }) {
  const rows = Math.max(1, Math.round(Math.sqrt((papers.length * RIM) / (2 * Math.PI * radius))));
  const columns = Math.ceil(papers.length / rows);
  const size = Math.min((0.4 * RIM) / rows, (2.4 * radius) / columns);
  return papers.map((paper, place) => {
    const row = place % rows;
    const angle = (2 * Math.PI * (Math.floor(place / rows) + (row % 2) / 2)) / columns - Math.PI / 2;
    const out = radius - (RIM * (row + 0.5)) / rows;
    return { paper, size, x: x + out * Math.cos(angle), y: y + out * Math.sin(angle) };
  });
}

function fillDots(context, dots, colour, scale, least = 0) {
  context.fillStyle = colour;
  for (const { x, y, size } of dots) {
    const radius = Math.max(size, least / scale);
    if (radius * scale < 1) {
      context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    } else {
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
    }
  }
}

export function mapScene() {
  // On an upright screen the map lies on its side.
  const discs = areas.map((area) => ({ ...area, ...(isUpright() && { x: area.y, y: area.x }) }));
  for (const disc of discs) {
    disc.dots = rimDots(disc);
    disc.passing = disc.papers.filter((paper) => paperPasses[paper]).length;
  }
  const colour = (place, part) => tint(areas[place], part);
  const frameOf = (some) => [
    Math.min(...some.map((disc) => disc.x - disc.radius)),
    Math.min(...some.map((disc) => disc.y - disc.radius)),
    Math.max(...some.map((disc) => disc.x + disc.radius)),
    Math.max(...some.map((disc) => disc.y + disc.radius)),
  ];
  const nodes = opening.nodes
    .filter((node) => nodePasses(node.id))
    .map(({ id, x, y, zoom, area }) => ({
      id,
      zoom,
      x: x - areas[area].x + discs[area].x,
      y: y - areas[area].y + discs[area].y,
      size: Math.min(3.2 + 0.3 * Math.log2(paperCounts[id]), 5.5),
      sides: ["right"],
      halo: colour(area, "disc"),
    }))
    .sort((a, b) => a.zoom - b.zoom);
  const edges = opening.edges
    .filter((edge) => nodePasses(edge.from) && nodePasses(edge.to))
    .map(({ from, to, papers }) => ({
      from,
      to,
      quiet: true,
      width: Math.min(1 + Math.log10(papers), 3),
      smooth: { type: "curvedCW", roundness: 0.18 },
    }));

  function paint(context, scale, lit) {
    const [own, other] = lit.map((node) => new Set(isPaper(node) ? [node] : papersOf(node)));
    const isLit = ({ paper }) => own?.has(paper) && (!other || other.has(paper));
    discs.forEach((disc, place) => {
      fillDots(context, [{ ...disc, size: disc.radius - RIM - 1.5 }], colour(place, "disc"), scale);
      const plain = ({ paper }) => !own && nodePasses(paper);
      fillDots(context, disc.dots.filter((dot) => !plain(dot)), colour(place, "faint"), scale);
      fillDots(context, disc.dots.filter(plain), colour(place, "dot"), scale);
      fillDots(context, disc.dots.filter(isLit), theme.accent, scale, own?.size === 1 ? 5 : own?.size < 600 ? 2.2 : 0);
    });
  }

  function captions(labels, scale) {
    discs.forEach((disc, place) => {
      // From afar there is room for the name alone.
      const alone = scale < 0.78;
      const { x, y } = network.canvasToDOM({ x: disc.x, y: disc.y + (alone ? 0 : disc.heading) });
      const size = alone ? Math.max(8.5, 17 * scale) : Math.min(9.5 + disc.radius / 22, 17) * Math.min(scale, 1.4);
      const lines = wrapped(shortened(disc.name, 48), Math.min((alone ? 1.8 : 1.42) * disc.radius * scale, 230), size, 650);
      const shared = { x, target: { area: place }, halo: colour(place, "disc"), alpha: disc.passing ? 1 : 0.4 };
      const name = { ...shared, lines, size, weight: 650, colour: colour(place, "name") };
      if (alone) return labels.place({ ...name, y });
      const small = 10.5 * textScale(scale);
      const count = (disc.passing < disc.papers.length ? `${number(disc.passing)} of ` : "") + counted(disc.papers.length, "paper");
      labels.place({ ...name, y: y - 1.3 * small, sides: ["above"] });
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
  return { nodes, edges, frame, paint, captions, find, fixed: true, areaFrame: (area) => frameOf([discs[area]]) };
}
