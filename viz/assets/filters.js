// The graph as the filters leave it, and the one definition of a node's papers.

import * as data from "./data.js";
import { phrase } from "./look.js";
import { keyOf, state } from "./state.js";

export const FILTERS = ["hide", "from", "to", "venue", "confidence", "papers"];

let applied, passing, hiddenTypes, fewest;
/**
 * The filters in force. Each has its `key` and `text`, and tells what it `blocks`: by `issue` (a year and a venue),
 * `percent` (a confidence), `relation` or `node`.
 */
export let active = [];
/** For each paper, whether its year and venue pass. For each node, how many such papers name it. */
export let paperPasses, paperCounts;

/** The venue of the atlas that the address names, in any letter case. */
export const chosenVenue = () =>
  data.scope.issues
    .map(([, venue]) => venue)
    .find((venue) => venue?.toLowerCase() === state.get("venue")?.toLowerCase() && venue);

function readFilters() {
  const [from, to, floor, least] = ["from", "to", "confidence", "papers"].map((key) => Number(state.get(key)));
  const venue = chosenVenue();
  const hiding = (value) =>
    data.types.includes(value)
      ? { key: "hide", value, text: `no ${value.toLowerCase()}s`, node: (node) => data.typeOf(node) === value }
      : data.relations.includes(value) && { key: "hide", value, text: `no “${phrase(value)}”`, relation: value };
  return [
    from && { key: "from", text: `from ${from}`, issue: (year) => !(year >= from) },
    to && { key: "to", text: `up to ${to}`, issue: (year) => !year || year > to },
    venue && { key: "venue", text: `only ${venue}`, issue: (_, other) => other !== venue },
    floor && { key: "confidence", text: `confidence of ${floor}% or more`, percent: floor },
    least > 1 && {
      key: "papers",
      text: `${least} papers or more`,
      node: (node) => data.isEntity(node) && paperCounts[node] < least,
    },
    ...state.getAll("hide").map(hiding),
  ].filter(Boolean);
}

export const issuePasses = (year, venue) => !active.some((filter) => filter.issue?.(year, venue));
export const percentPasses = (percent) => !active.some((filter) => percent < filter.percent);

/** Whether an edge is one by which a paper itself names something. Only those make it one of that thing's papers. */
export const isNaming = (edge) => data.source[edge] === data.paperOf[edge];

const isNamed = (node) => data.incidentTo(node).some(isNaming);

export function applyFilters() {
  if (applied === keyOf(FILTERS)) return;
  applied = keyOf(FILTERS);
  active = readFilters();
  hiddenTypes = new Set(state.getAll("hide"));
  fewest = Number(state.get("papers")) || 1;
  const floor = Number(state.get("confidence")) || 0;
  paperPasses = data.years.map((year, paper) => issuePasses(year, data.venues[paper]));
  passing = new Uint8Array(data.source.length);
  paperCounts = new Int32Array(data.ids.length);
  const counted = new Int32Array(data.ids.length).fill(-1);
  for (let edge = 0; edge < passing.length; edge++) {
    const paper = data.paperOf[edge];
    const node = data.target[edge];
    passing[edge] = paperPasses[paper] && data.percentOf(edge) >= floor && !hiddenTypes.has(data.relationOf(edge));
    if (!passing[edge] || !isNaming(edge) || counted[node] === paper) continue;
    counted[node] = paper;
    paperCounts[node]++;
  }
}

/** The filters that hide one of these nodes or edges. */
export function causes(nodes, edges) {
  const papers = [...nodes.filter(data.isPaper), ...edges.map((edge) => data.paperOf[edge])];
  return active.filter(
    (filter) =>
      nodes.some((node) => filter.node?.(node)) ||
      papers.some((paper) => filter.issue?.(data.years[paper], data.venues[paper])) ||
      edges.some((edge) => data.percentOf(edge) < filter.percent || data.relationOf(edge) === filter.relation),
  );
}

/** The filters that hide these nodes: by their kind, or by leaving none of their papers. */
export function whyHidden(nodes) {
  const unnamed = nodes.filter((node) => !data.isPaper(node) && !paperCounts[node]);
  return causes(
    nodes,
    unnamed.flatMap((node) => [...data.incidentTo(node)].filter((edge) => isNaming(edge) || !isNamed(node))),
  );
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
  if (hiddenTypes.has(data.typeOf(node))) return false;
  if (data.isPaper(node)) return paperPasses[node];
  // An edge may lead to an entity that no paper of this page names.
  if (!paperCounts[node]) return fewest === 1 && !isNamed(node) && data.incidentTo(node).some(edgePasses);
  return !data.isEntity(node) || paperCounts[node] >= fewest;
}

export const edgesOf = (node) => [...data.incidentTo(node).filter(edgePasses)];
/** The edges by which papers name or cite a node. */
export const namingsOf = (node) => edgesOf(node).filter((edge) => isNaming(edge) && data.target[edge] === node);
export const papersIn = (edges) => [...new Set(edges.map((edge) => data.paperOf[edge]))];
export const papersOf = remembering((node) => papersIn(namingsOf(node)));
export const passingPapers = () => [...data.years.keys()].filter((paper) => paperPasses[paper]);
export const edgesBetween = (a, b) => edgesOf(a).filter((edge) => data.otherEnd(edge, a) === b);
/** Whether an edge counts in rankings: a name that merely stands in a body does not. */
export const hasWeight = (edge) => data.inAbstract(edge) || data.relationOf(edge) !== "MENTIONS";
