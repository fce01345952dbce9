// What lies around a node: its neighbours by relation, and what its papers name besides.

import { ids, incidentTo, isEntity, otherEnd, percentOf, relationOf, relations, source, target } from "./data.js";
import { edgePasses, edgesOf, namingsOf, nodePasses, paperCounts, papersOf, remembering } from "./filters.js";
import { phrase } from "./look.js";

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** The groups of a node's neighbours, each with the best attested first. */
export const relationGroups = remembering((node) => {
  const edges = edgesOf(node).filter((edge) => nodePasses(otherEnd(edge, node)));
  // A paper and its contribution state the same things, so the contribution stands for both.
  const telling = edges.filter((edge) => {
    const other = otherEnd(edge, node);
    return !isEntity(node) || isEntity(other) || relationOf(edge) === "PROPOSES";
  });
  const place = (edge) => 2 * relations.indexOf(relationOf(edge)) + (target[edge] === node);
  return [...groupBy(telling, place)]
    .sort(([a], [b]) => a - b)
    .map(([, own]) => {
      const incoming = target[own[0]] === node;
      const items = [...groupBy(own, (edge) => otherEnd(edge, node))].map(([other, its]) => ({
        node: other,
        count: its.length,
        rank: its.reduce((sum, edge) => sum + percentOf(edge), 0) + 8 * Math.log(1 + paperCounts[other]),
      }));
      const relation = relationOf(own[0]);
      return { relation, title: phrase(relation, incoming), incoming, items: items.sort((a, b) => b.rank - a.rank) };
    });
});

/** The entities that at least `fewest` of these papers name, by an edge that `matters`, the commonest first. */
export function namedBy(papers, fewest = 1, matters = () => true) {
  const [counts, lastPaper] = [new Int32Array(ids.length), new Int32Array(ids.length).fill(-1)];
  const found = [];
  for (const paper of papers) {
    for (const edge of incidentTo(paper)) {
      const node = target[edge];
      if (lastPaper[node] === paper || !isEntity(node) || !edgePasses(edge) || !matters(edge)) continue;
      lastPaper[node] = paper;
      if (++counts[node] === fewest && nodePasses(node)) found.push(node);
    }
  }
  return found.sort((a, b) => counts[b] - counts[a] || a - b).map((node) => ({ node, count: counts[node] }));
}

/** The entities that several of an entity's papers name too. Hubs, which turn up everywhere, rank lower. */
export const companions = remembering((node) =>
  namedBy(isEntity(node) ? papersOf(node) : [], 2)
    .filter((item) => item.node !== node)
    .map((item) => ({ ...item, rank: item.count / paperCounts[item.node] ** 0.3 }))
    .sort((a, b) => b.rank - a.rank),
);

/** For each paper that names an entity, its surest edge to it. A paper that proposes it comes first. */
export const statementsOf = remembering((node) => {
  const bonus = { PROPOSES: 200, MENTIONS: -200 };
  const ranked = namingsOf(node)
    .map((edge) => ({ edge, rank: percentOf(edge) + (bonus[relationOf(edge)] ?? 0) }))
    .sort((a, b) => b.rank - a.rank);
  return [...groupBy(ranked, ({ edge }) => source[edge]).values()].map(([best]) => best.edge);
});
