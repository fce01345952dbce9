// One node in the middle and its neighbours in rows to either side, a group for each relation.

import { isEntity, otherEnd, source, target } from "./data.js";
import { edgesOf, nodePasses, paperCounts } from "./filters.js";
import { number, theme } from "./look.js";
import { companions, relationGroups, statementsOf } from "./neighbours.js";
import { around, isNarrow, network, textScale } from "./stage.js";

const ROW = 23;
const HEADING = 1.25 * ROW;

export const sizeOf = (node) => Math.min(5 + 0.45 * Math.log2(paperCounts[node] || 1), 8.5);

function groupsOf(node) {
  const groups = relationGroups(node);
  if (!isEntity(node)) return groups;
  const papers = statementsOf(node).map((edge) => ({ node: source[edge] })).filter((item) => nodePasses(item.node));
  return [
    ...groups,
    { title: "often together with", items: companions(node), loose: true, share: 2 },
    { title: "papers", items: papers, incoming: true },
  ];
}

/** A node with as many neighbours as the budget allows, taken in turn from each group, and the open ones' own. */
function branch(node, budget, open, taken) {
  const groups = groupsOf(node).map((group) => ({ ...group, shown: [], rest: group.items.values() }));
  const take = (group, item) => {
    taken.add(item.node);
    group.shown.push({ node: item.node, groups: [] });
    budget--;
  };
  for (let before = null; budget > 0 && before !== budget; ) {
    before = budget;
    for (const group of groups.flatMap((group) => Array(group.share ?? 1).fill(group))) {
      let item;
      do item = group.rest.next().value;
      while (item && taken.has(item.node));
      if (item && budget > 0) take(group, item);
    }
  }
  for (const group of groups) {
    for (const item of group.items) if (open.includes(item.node) && !taken.has(item.node)) take(group, item);
  }
  for (const group of groups) {
    group.shown = group.shown.map((child) => (open.includes(child.node) ? branch(child.node, 8, open, taken) : child));
  }
  return { node, groups: groups.filter((group) => group.shown.length) };
}

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const heightOf = (groups) =>
  sum(groups.map((group) => HEADING + sum(group.shown.map((child) => Math.max(ROW, heightOf(child.groups))))));

/** What points at the node goes to its left and the rest to its right, as far as that leaves the two sides even. */
function sidesOf(groups) {
  if (isNarrow()) return [[], groups];
  const sorted = [...groups.filter((group) => group.incoming), ...groups.filter((group) => !group.incoming)];
  const splits = sorted.map((_, cut) => [sorted.slice(0, cut), sorted.slice(cut)]);
  const tallest = (split) => Math.max(...split.map(heightOf));
  return splits.reduce((best, split) => (tallest(split) < tallest(best) ? split : best), [[], sorted]);
}

export function focusScene(root, open) {
  const tree = branch(root, isNarrow() ? 10 : 38, open, new Set([root]));
  const nodes = [{ id: root, x: 0, y: 0, size: 13, strong: true, sides: ["below"] }];
  const [edges, headings] = [[], []];
  const reach = isNarrow() ? 105 : 255;

  function lay(parent, groups, direction) {
    const height = heightOf(groups);
    const side = direction > 0 ? "right" : "left";
    // The rows bow towards their parent, the more the taller they stand.
    const bow = isNarrow() ? 0 : Math.min(height / 7, 85);
    const at = (y) => ({ x: parent.x + direction * (reach - bow * ((2 * (y - parent.y)) / height) ** 2), y });
    let top = parent.y - height / 2 - HEADING / 2;
    for (const { title, shown, items, incoming, loose } of groups) {
      const text = title.toUpperCase() + (shown.length < items.length ? `  ·  ${shown.length} of ${number(items.length)}` : "");
      headings.push({ ...at(top + HEADING - ROW / 2 + 2), text, side });
      top += HEADING;
      for (const child of shown) {
        const own = Math.max(ROW, heightOf(child.groups));
        const strong = child.groups.length > 0;
        const node = { id: child.node, ...at(top + own / 2), size: sizeOf(child.node), strong, sides: strong ? ["above", "below"] : [side] };
        const [from, to] = incoming ? [node.id, parent.id] : [parent.id, node.id];
        nodes.push(node);
        edges.push({ from, to, dashes: loose, arrows: !loose, smooth: { type: "cubicBezier", forceDirection: "horizontal", roundness: 0.55 } });
        lay(node, child.groups, direction);
        top += own;
      }
    }
  }
  sidesOf(tree.groups).forEach((groups, side) => lay(nodes[0], groups, side ? 1 : -1));

  function captions(labels, scale) {
    for (const { text, side, ...point } of headings) {
      const look = { size: 10 * textScale(scale), weight: 650, colour: theme.soft, halo: theme.ground };
      labels.place({ ...network.canvasToDOM(point), lines: [text], sides: [side], gap: 11, ...look });
    }
  }

  const frame = around([...nodes, ...headings], 250, 36);
  if (isNarrow()) [frame[0], frame[2]] = [-60, frame[2] - 50];
  return { nodes, edges: [...edges, ...crossLinks(nodes, edges)], frame, captions };
}

/** The other edges among the nodes drawn. They show while one of their ends is lit. */
function crossLinks(nodes, edges) {
  const drawn = new Set(nodes.map((node) => node.id));
  const pair = (a, b) => `${Math.min(a, b)} ${Math.max(a, b)}`;
  const joined = new Set(edges.map((edge) => pair(edge.from, edge.to)));
  const links = [];
  for (const { id } of nodes.slice(1)) {
    for (const edge of edgesOf(id)) {
      const other = otherEnd(edge, id);
      if (!drawn.has(other) || other === nodes[0].id || joined.has(pair(id, other))) continue;
      joined.add(pair(id, other));
      links.push({ from: source[edge], to: target[edge], arrows: true, quiet: true, smooth: { type: "curvedCW", roundness: 0.2 } });
    }
  }
  return links;
}
