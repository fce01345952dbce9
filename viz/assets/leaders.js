// The entities that stand in the overview's discs. Under a filter they are chosen anew, from what passes it.

import { areas, leaderWeights, names, opening, typeOf } from "./data.js";
import { active, paperCounts, paperPasses } from "./filters.js";
import { fitted, widthOf } from "./labels.js";
import { namedBy } from "./neighbours.js";

const LABEL_SIZE = 11;
/** The room that a marker takes before its label, and that a label leaves to the rim of its disc. */
const [MARKER, RIM] = [10, 14];

/** The places of a disc: the lines of its list, and then those that magnifying shows. */
const placesOf = (area) => [
  ...areas[area].rows.map((y) => ({ y: areas[area].y + y, zoom: 1 })),
  ...opening.nodes.filter((node) => node.area === area && node.zoom > 1).sort((a, b) => a.zoom - b.zoom),
];

function seated(node, area, { x, y, zoom, label: former }) {
  if (zoom > 1) {
    const label = fitted(names[node], Math.max(widthOf(former, LABEL_SIZE, 450), 70), LABEL_SIZE, 450);
    return { id: node, label, area, x, y, zoom };
  }
  const disc = areas[area];
  const chord = 2 * Math.sqrt(Math.max((disc.radius - RIM) ** 2 - (Math.abs(y - disc.y) + 4) ** 2, 0));
  const label = fitted(names[node], chord - MARKER, LABEL_SIZE, 450);
  return { id: node, label, area, x: disc.x - widthOf(label, LABEL_SIZE, 450) / 2 - MARKER / 2, y, zoom };
}

/** As in viz/naming.py, a leader is common in its area and rare elsewhere, and leads one area at most. */
function chosen() {
  const claims = areas.flatMap(({ papers }, area) =>
    namedBy(papers.filter((paper) => paperPasses[paper])).map(({ node, count }) => ({
      node,
      area,
      score: count * (count / paperCounts[node]) ** 0.7 * leaderWeights[typeOf(node)],
    })),
  );
  const free = areas.map((_, area) => placesOf(area));
  const nodes = new Map();
  for (const { node, area } of claims.sort((a, b) => b.score - a.score))
    if (!nodes.has(node) && free[area].length) nodes.set(node, seated(node, area, free[area].shift()));
  return [...nodes.values()];
}

/** The `nodes` and `edges` of the overview, in the shape in which pyvis gives them. */
export const leaders = () => (active.length ? { nodes: chosen(), edges: [] } : opening);
