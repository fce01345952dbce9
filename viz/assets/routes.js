// The ways from one node to another, at the prices of queries/chains.py.

import * as data from "./data.js";
import { edgePasses, nodePasses } from "./filters.js";

const { prices } = data;
const MOST_ROUTES = 3;
/** Costs are whole numbers of this part of a step, so that a list of buckets can serve as the queue. */
const STEP = 1000;
const NO_STOPS = ["Metric", "Reference", "Result"];

export const isDoubtful = (edge) => data.percentOf(edge) < 100 * prices.likely;

function stepCost(edge) {
  const doubt = 1 - data.percentOf(edge) / 100 + (isDoubtful(edge) ? prices.doubt : 0);
  return (prices.step[data.relationOf(edge)] ?? 1) + doubt + (data.inAbstract(edge) ? 0 : prices.body);
}

const tollOf = (node) => (data.isPaper(node) ? prices.paper : prices.hub * Math.log2(data.papersInAtlas(node) || 1));

/** `allows` says whether a route may go from a node by an edge to the next. */
function cheapest(from, to, allows, limit) {
  const costs = new Float64Array(data.ids.length).fill(Infinity);
  const reachedBy = new Int32Array(data.ids.length);
  const buckets = new Map([[0, [from]]]);
  costs[from] = 0;
  for (let cost = 0; buckets.size > 0 && cost < Math.min(costs[to], limit); cost++) {
    for (const node of buckets.get(cost) ?? []) {
      if (costs[node] < cost) continue;
      for (const edge of data.incidentTo(node)) {
        const next = data.otherEnd(edge, node);
        if (costs[next] <= cost || (next !== to && NO_STOPS.includes(data.typeOf(next)))) continue;
        const total = cost + Math.round(STEP * (stepCost(edge) + (next === to ? 0 : tollOf(next))));
        if (total >= costs[next] || !allows(node, edge, next)) continue;
        costs[next] = total;
        reachedBy[next] = edge;
        if (!buckets.has(total)) buckets.set(total, []);
        buckets.get(total).push(next);
      }
    }
    buckets.delete(cost);
  }
  if (costs[to] >= limit) return null;
  const route = { nodes: [to], edges: [], cost: costs[to] };
  while (route.nodes[0] !== from) {
    route.edges.unshift(reachedBy[route.nodes[0]]);
    route.nodes.unshift(data.otherEnd(route.edges[0], route.nodes[0]));
  }
  return route;
}

export const unfilteredRoute = (from, to) => cheapest(from, to, () => true, Infinity);

/** The best route, and others nearly as good that share no stop with it. Each has its `nodes` and `edges` in order. */
export function routesBetween(from, to) {
  const routes = [];
  const used = new Set();
  const isNew = (node, next) =>
    next === to ? node !== from || !routes.some((route) => route.edges.length === 1) : !used.has(next);
  const allows = (node, edge, next) => edgePasses(edge) && isNew(node, next) && (next === to || nodePasses(next));
  while (from !== to && routes.length < MOST_ROUTES) {
    const route = cheapest(from, to, allows, routes.length ? routes[0].cost + 3 * STEP : Infinity);
    if (!route) break;
    routes.push(route);
    for (const node of route.nodes) used.add(node);
    // The way through a paper only repeats the way through its contribution.
    for (const edge of route.edges) used.add(data.paperOf[edge]);
  }
  return routes;
}
