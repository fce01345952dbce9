// The graph as the filters leave it.

import * as data from "./data.js";
import { keyOf, state } from "./state.js";

export const FILTERS = ["hide", "from", "to", "venue", "confidence", "papers"];

let applied, hidden, fewest, passing;
/** For each paper, whether its year and venue pass. For each node, how many such papers name it. */
export let paperPasses, paperCounts;

export function applyFilters() {
  if (applied === keyOf(FILTERS)) return;
  applied = keyOf(FILTERS);
  hidden = new Set(state.getAll("hide"));
  const floor = Number(state.get("confidence")) || 0;
  fewest = Number(state.get("papers")) || 1;
  const [from, to, venue] = [Number(state.get("from")), Number(state.get("to")), state.get("venue")];
  paperPasses = data.years.map(
    (year, paper) =>
      (!from || year >= from) && (!to || (year && year <= to)) && (!venue || data.venues[paper] === venue),
  );
  passing = new Uint8Array(data.source.length);
  paperCounts = new Int32Array(data.ids.length);
  const counted = new Int32Array(data.ids.length).fill(-1);
  for (let edge = 0; edge < passing.length; edge++) {
    const paper = data.paperOf[edge];
    const node = data.target[edge];
    passing[edge] = paperPasses[paper] && data.percentOf(edge) >= floor && !hidden.has(data.relationOf(edge));
    if (!passing[edge] || data.source[edge] !== paper || counted[node] === paper) continue;
    counted[node] = paper;
    paperCounts[node]++;
  }
}

/** A function of a node that keeps its last answer, which the drawing and the panel both ask for. */
export function remembering(compute) {
  let last = {};
  return (node) => {
    if (last.node !== node || last.applied !== applied) last = { node, applied, answer: compute(node) };
    return last.answer;
  };
}

export const edgePasses = (edge) => passing[edge] === 1;

export function nodePasses(node) {
  if (hidden.has(data.typeOf(node))) return false;
  return data.isPaper(node) ? paperPasses[node] : paperCounts[node] >= (data.isEntity(node) ? fewest : 1);
}

export const edgesOf = (node) => [...data.incidentTo(node).filter(edgePasses)];
export const papersOf = remembering((node) => [...new Set(edgesOf(node).map((edge) => data.paperOf[edge]))]);
export const passingPapers = () => [...data.years.keys()].filter((paper) => paperPasses[paper]);
export const edgesBetween = (a, b) => edgesOf(a).filter((edge) => data.otherEnd(edge, a) === b);
