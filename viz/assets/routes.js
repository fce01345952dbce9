// The ways from one node to another. Sure, telling edges cost little; hubs and mere mentions cost much.

import { ids, incidentTo, isPaper, isResult, otherEnd, paperOf, percentOf, relationOf } from "./data.js";
import { edgePasses, nodePasses } from "./filters.js";

const MOST_ROUTES = 3;
/** Costs are whole numbers, so that a list of buckets can serve as the queue. */
const STEP = 10;

function costOf(edge, node) {
  const detour = (relationOf(edge) === "MENTIONS" ? 2 : 0) + (isPaper(node) || isResult(node) ? 0.6 : 0);
  return Math.round(STEP * (2 - percentOf(edge) / 100 + detour + 0.4 * Math.log(incidentTo(node).length)));
}

function cheapest(from, to, avoided, limit) {
  const costs = new Float64Array(ids.length).fill(Infinity);
  const reachedBy = new Int32Array(ids.length);
  const buckets = [[from]];
  costs[from] = 0;
  for (let cost = 0; cost < Math.min(buckets.length, costs[to], limit); cost++) {
    for (const node of buckets[cost] ?? []) {
      if (costs[node] < cost) continue;
      for (const edge of incidentTo(node)) {
        const next = otherEnd(edge, node);
        if (costs[next] <= cost || !edgePasses(edge) || avoided(node, next) || !(next === to || nodePasses(next)))
          continue;
        const total = cost + costOf(edge, next);
        if (total >= costs[next]) continue;
        costs[next] = total;
        reachedBy[next] = edge;
        (buckets[total] ??= []).push(next);
      }
    }
  }
  if (costs[to] >= limit) return null;
  const route = { nodes: [to], edges: [], cost: costs[to] };
  while (route.nodes[0] !== from) {
    route.edges.unshift(reachedBy[route.nodes[0]]);
    route.nodes.unshift(otherEnd(route.edges[0], route.nodes[0]));
  }
  return route;
}

/** The best route, and others nearly as good that share no stop with it. Each has its `nodes` and `edges` in order. */
export function routesBetween(from, to) {
  const routes = [];
  const used = new Set();
  const avoided = (node, next) =>
    next === to ? node === from && routes.some((route) => route.edges.length === 1) : used.has(next);
  while (from !== to && routes.length < MOST_ROUTES) {
    const route = cheapest(from, to, avoided, routes.length ? routes[0].cost + 3 * STEP : Infinity);
    if (!route) break;
    routes.push(route);
    for (const node of route.nodes) used.add(node);
    // The way through a paper only repeats the way through its contribution.
    for (const edge of route.edges) used.add(paperOf[edge]);
  }
  return routes;
}
