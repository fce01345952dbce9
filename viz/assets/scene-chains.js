// The drawings whose edges carry their relation's name: the routes between two nodes, and a query's answer.

import { opening, percentOf, relationOf, source, target } from "./data.js";
import { edgesBetween, nodePasses } from "./filters.js";
import { ANY_SIDE } from "./labels.js";
import { phrase, theme } from "./look.js";
import { isDoubtful } from "./routes.js";
import { sizeOf } from "./scene-focus.js";
import { around, isNarrow, network, textScale } from "./stage.js";

/** A route of more steps runs down the screen. */
const MOST_STEPS_ACROSS = 3;

function sceneOf(nodes, stated) {
  const edges = stated.map((edge) => ({
    from: source[edge],
    to: target[edge],
    arrows: true,
    width: 1.5,
    dashes: isDoubtful(edge),
  }));
  const captions = (labels, scale) => {
    if (edges.length > 30 && scale < 1.3) return;
    edges.forEach(({ from, to }, place) => {
      const [a, b] = [network.getPosition(from), network.getPosition(to)];
      const middle = network.canvasToDOM({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
      const look = { size: 11 * textScale(scale), colour: theme.soft, halo: theme.ground };
      const text = phrase(relationOf(stated[place])) + (isDoubtful(stated[place]) ? "?" : "");
      labels.place({ ...middle, lines: [text], target: { edge: [from, to] }, ...look });
    });
  };
  return {
    nodes,
    edges,
    captions,
    captionsLast: true,
    frame: nodes.length ? around(nodes, isNarrow() ? 70 : 190, 70) : [0, 0, 1, 1],
  };
}

/** The best route runs straight from one end to the other, and the others to either side of it. */
export function routeScene(ends, routes) {
  const steps = Math.max(2, ...routes.map((route) => route.edges.length));
  const runsDown = isNarrow() || steps > MOST_STEPS_ACROSS;
  const at = (along, lane) =>
    runsDown
      ? { x: (isNarrow() ? 145 : 280) * lane, y: 115 * steps * along }
      : { x: 220 * steps * along, y: 150 * lane };
  const nodes = [...new Set(ends)].map((id, end) => ({
    id,
    ...at(end, 0),
    size: 12,
    strong: true,
    sides: [runsDown ? ["above", "below"][end] : ["left", "right"][end]],
  }));
  // A direct edge takes the middle lane, or it would run through another route's stops.
  const lanes = routes.toSorted((a, b) => (b.edges.length === 1) - (a.edges.length === 1));
  lanes.forEach((route, place) => {
    route.nodes.slice(1, -1).forEach((id, stop) => {
      const spot = at((stop + 1) / route.edges.length, [0, -1, 1][place]);
      nodes.push({
        id,
        ...spot,
        size: sizeOf(id) + 2,
        strong: route === routes[0],
        wraps: true,
        sides:
          runsDown && !isNarrow()
            ? [place === 1 ? "left" : "right"]
            : place === 1
              ? ["above", "below"]
              : ["below", "above"],
      });
    });
  });
  return {
    ...sceneOf(
      nodes,
      routes.flatMap((route) => route.edges),
    ),
    anchor: nodes[0],
  };
}

export function answerScene() {
  const nodes = opening.nodes.filter((node) => nodePasses(node.id));
  const surest = ({ from, to }) =>
    edgesBetween(from, to)
      .sort((a, b) => percentOf(b) - percentOf(a))
      .slice(0, 1);
  const stated = opening.edges.filter((edge) => nodePasses(edge.from) && nodePasses(edge.to)).flatMap(surest);
  const drawn = nodes.map(({ id, x, y }) => ({ id, x, y, size: sizeOf(id) + 1, sides: ANY_SIDE }));
  return sceneOf(
    drawn.sort((a, b) => b.size - a.size),
    stated,
  );
}
