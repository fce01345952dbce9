// What lies around a node: its neighbours by relation, and what its papers name besides.

import { incidentTo, isEntity, isPaper, isResult, otherEnd, percentOf, relationOf, relations, source, target } from "./data.js";
import { edgePasses, edgesOf, nodePasses, paperCounts, papersOf } from "./filters.js";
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
export function relationGroups(node) {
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
      return { title: phrase(relationOf(own[0]), incoming), incoming, items: items.sort((a, b) => b.rank - a.rank) };
    });
}

/** The entities that these papers name, the commonest first. */
export function namedBy(papers) {
  const counts = new Map();
  for (const paper of papers) {
    const own = new Set();
    for (const edge of incidentTo(paper)) if (edgePasses(edge)) own.add(target[edge]);
    for (const node of own) counts.set(node, (counts.get(node) ?? 0) + 1);
  }
  const items = [];
  for (const [node, count] of counts) if (!isResult(node) && nodePasses(node)) items.push({ node, count });
  return items.sort((a, b) => b.count - a.count || a.node - b.node);
}

/** The entities that several of an entity's papers name too. Hubs, which turn up everywhere, rank lower. */
export function companions(node, fewest = 2) {
  const rank = (item) => item.count / paperCounts[item.node] ** 0.3;
  return namedBy(isEntity(node) ? papersOf(node) : [])
    .filter((item) => item.node !== node && item.count >= fewest)
    .sort((a, b) => rank(b) - rank(a));
}

/** For each paper that names an entity, its surest edge to it. A paper that proposes it comes first. */
export function statementsOf(node) {
  const rank = (edge) => percentOf(edge) + ({ PROPOSES: 200, MENTIONS: -200 }[relationOf(edge)] ?? 0);
  const edges = edgesOf(node).filter((edge) => isPaper(source[edge]));
  return [...groupBy(edges.sort((a, b) => rank(b) - rank(a)), (edge) => source[edge]).values()].map(([best]) => best);
}
