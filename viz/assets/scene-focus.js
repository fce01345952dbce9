// One node in the middle and its neighbours in rows to either side, a group for each relation.

import { isEntity, otherEnd, source, target } from "./data.js";
import { edgesOf, nodePasses, paperCounts } from "./filters.js";
import { widthOf } from "./labels.js";
import { number, theme } from "./look.js";
import { companions, relationGroups, statementsOf } from "./neighbours.js";
import { around, isNarrow, labelOf, network, textScale } from "./stage.js";

const ROW = 25;
const HEADING = 1.25 * ROW;

export const sizeOf = (node) => Math.min(5 + 0.45 * Math.log2(paperCounts[node] || 1), 8.5);

function groupsOf(node) {
  const groups = relationGroups(node);
  if (!isEntity(node)) return groups;
  const papers = statementsOf(node)
    .map((edge) => ({ node: source[edge] }))
    .filter((item) => nodePasses(item.node));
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
  for (let before = null; budget > 0 && before !== budget;) {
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
    group.shown = group.shown.map((child) =>
      open.includes(child.node) ? branch(child.node, isNarrow() ? 6 : 12, open, taken) : child,
    );
  }
  return { node, groups: groups.filter((group) => group.shown.length) };
}

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
/** An open node needs room for its own name, and keeps its rows clear of those above and below. */
const roomOf = (child) => (child.groups.length ? Math.max(4 * ROW, heightOf(child.groups) + ROW) : ROW);
const heightOf = (groups) => sum(groups.map((group) => HEADING + sum(group.shown.map(roomOf))));

/** What points at the node goes to its left and the rest to its right, as far as that leaves the two sides even. */
function sidesOf(groups) {
  if (isNarrow()) return [[], groups];
  const sorted = [...groups.filter((group) => group.incoming), ...groups.filter((group) => !group.incoming)];
  const splits = sorted.map((_, cut) => [sorted.slice(0, cut), sorted.slice(cut)]);
  // What is open does not count, so that opening moves nothing across.
  const tallest = (split) => Math.max(...split.map((side) => sum(side.map((group) => 1 + group.shown.length))));
  return splits.reduce((best, split) => (tallest(split) < tallest(best) ? split : best), [[], sorted]);
}

export function focusScene(root, open) {
  const tree = branch(root, isNarrow() ? 10 : 34, open, new Set([root]));
  const nodes = [{ id: root, x: 0, y: 0, size: 13, strong: true, sides: ["below"] }];
  const [edges, headings] = [[], []];
  const reach = isNarrow() ? 105 : 225;

  function lay(parent, groups, direction) {
    const height = heightOf(groups);
    const side = direction > 0 ? "right" : "left";
    // The rows bow towards their parent, the more the taller they stand.
    const bow = isNarrow() ? 0 : Math.min(height / 7, 85);
    const at = (y) => ({ x: parent.x + direction * (reach - bow * ((2 * (y - parent.y)) / height) ** 2), y });
    let top = parent.y - height / 2 - HEADING / 2;
    for (const { title, shown, items, incoming, loose } of groups) {
      const text =
        title.toUpperCase() + (shown.length < items.length ? `  ·  ${shown.length} of ${number(items.length)}` : "");
      headings.push({ ...at(top + HEADING - ROW / 2 + 2), text, side });
      top += HEADING;
      for (const child of shown) {
        const own = roomOf(child);
        const strong = child.groups.length > 0;
        const node = {
          id: child.node,
          ...at(top + own / 2),
          size: sizeOf(child.node),
          strong,
          sides: strong ? ["above", "below"] : [side],
        };
        const [from, to] = incoming ? [node.id, parent.id] : [parent.id, node.id];
        nodes.push(node);
        edges.push({
          from,
          to,
          dashes: loose,
          arrows: !loose && !incoming,
          smooth: { type: "cubicBezier", forceDirection: "horizontal", roundness: 0.55 },
        });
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

  const farEnd = (point, text, side) => ({
    ...point,
    x: point.x + (side === "left" ? -1 : 1) * (14 + widthOf(text, 12.8, 450)),
  });
  const ends = nodes.filter((node) => !node.strong).map((node) => farEnd(node, labelOf(node), node.sides[0]));
  const frame = around(
    [{ x: -55, y: 0 }, { x: 55, y: 0 }, ...ends, ...headings.map((it) => farEnd(it, it.text, it.side))],
    6,
    30,
  );
  const opened = nodes.find((node) => node.id === open.at(-1)) ?? nodes[0];
  const anchor = { x: opened.x + Math.sign(opened.x) * reach * (isNarrow() ? 1.2 : 0.6), y: opened.y };
  return { nodes, edges, frame, anchor, captions, linksOf: (node) => crossLinks(node, nodes, edges) };
}

/** A node's edges to the others that are drawn, beside those of the tree. */
function crossLinks(node, nodes, edges) {
  const others = new Set(nodes.map((other) => other.id));
  if (!others.has(node)) return [];
  for (const { from, to } of edges) if (from === node || to === node) others.delete(from === node ? to : from);
  return edgesOf(node)
    .filter((edge) => others.delete(otherEnd(edge, node)))
    .map((edge) => ({
      from: source[edge],
      to: target[edge],
      arrows: true,
      smooth: { type: "curvedCW", roundness: 0.2 },
    }));
}
