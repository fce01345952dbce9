// The Cypher for what is in view, in the dialect that Neo4j and `paperatlas query` share.

import { areas, ids, relationOf, scope, source, typeOf } from "./data.js";
import { edgesBetween } from "./filters.js";

const quoted = (node) => `'${ids[node].replace(/[\\']/g, "\\$&")}'`;
/** A cited paper that this page does not hold is drawn as a reference. */
const labelOf = (node) => (ids[node].startsWith("paper:") ? "Paper" : typeOf(node));
const pattern = (node, name = "") => `(${name}:${labelOf(node)} {id: ${quoted(node)}})`;

function ofRoute({ nodes, edges }) {
  const steps = edges.map((edge, place) => {
    const arrow = source[edge] === nodes[place] ? `-[:${relationOf(edge)}]->` : `<-[:${relationOf(edge)}]-`;
    return arrow + pattern(nodes[place + 1]);
  });
  return `MATCH p = ${pattern(nodes[0])}${steps.join("")} RETURN p`;
}

function ofEdge([a, b]) {
  if (edgesBetween(a, b).length) return `MATCH ${pattern(a, "a")}-[r]-${pattern(b, "b")} RETURN a, r, b`;
  return `MATCH ${pattern(a, "a")}<-[r]-(p:Paper)-[s]->${pattern(b, "b")} RETURN a, r, p, s, b`;
}

export function cypherOf({ edge, node, routes, ends, area }) {
  if (edge) return ofEdge(edge);
  if (node !== undefined) return `MATCH ${pattern(node, "n")}-[r]-(m) RETURN n, r, m`;
  if (routes) return routes.length ? ofRoute(routes[0]) : ofEdge(ends);
  if (area !== undefined)
    return `MATCH (p:Paper) WHERE p.id IN [${areas[area].papers.map(quoted).join(", ")}] RETURN p`;
  return scope.query || "MATCH (t:Task) RETURN t.name, t.papers ORDER BY t.papers DESC, t.name LIMIT 25";
}
