// The leaderboards, as viz/boards.py wrote them. Nothing is ranked here: rows are only picked and filtered.

import { isPaper, textOf, typeOf, unpack, venues, years } from "./data.js";
import { active, paperPasses, percentPasses } from "./filters.js";

const bundles = document.querySelectorAll("script.boards");
const unpacked = [];
let index;

/** The `heads` of all boards, and what is known `of` each node. */
export const catalogue = () => (index ??= unpack(document.getElementById("catalogue")));

export const boardCalled = async (key) => (await catalogue()).heads.find((head) => head.key === key);

/** A method or a paper has its own rows on its boards. Anything else has the whole boards. */
export const hasOwnRows = (node) => isPaper(node) || typeOf(node) === "Method";

/** A node's `boards`, its `family`, its `count` of rows, and which sources it `wants`. Nothing if it has no result. */
export async function resultsOf(node) {
  const { heads, of } = await catalogue();
  if (!of[node]) return undefined;
  const [boards, family, count] = of[node];
  const members = new Set(family);
  const wants = hasOwnRows(node) ? (source) => members.has(source.paper) || members.has(source.method) : undefined;
  return { boards: boards.map((board) => heads[board]), family, count, wants };
}

function sourceOf([paper, method, kind, text, percent, evidence, where, name, figure, score]) {
  const [table, ...cell] = Array.isArray(where) ? where : [];
  const place = table === undefined ? { place: where } : { table, cell };
  const wording = name && { method: name, figure, score };
  return { paper, method, kind, text, percent, evidence, wording, own: kind !== "base", ...place };
}

/** All of a board's rows that the page holds, in order. `under` and each dispute's `number` are places among them. */
export async function everyRowOf(board) {
  const [bundle, place] = board.at;
  const rows = (await (unpacked[bundle] ??= unpack(bundles[bundle])))[place];
  return rows.map(([method, figure, score, place, unranked, under, disputes, corrected, sources], number) => ({
    board,
    number,
    method,
    figure,
    score,
    place,
    unranked,
    under,
    corrected,
    disputes: disputes.map(([number, figure]) => ({ number, figure })),
    sources: sources.map(sourceOf),
  }));
}

/** The filters in force that bear on rows. */
export const narrowing = () => active.filter((filter) => filter.issue || filter.percent);
const passes = (source) => paperPasses[source.paper] && percentPasses(source.percent);

/** The rows that have a source which is wanted and passes the filters. That is their `lead`, whose wording they take. */
export async function rowsOf(board, wants = () => true) {
  const leads = (source) => passes(source) && wants(source);
  return (await everyRowOf(board)).flatMap((row) => {
    const lead = row.sources.find(leads);
    return lead ? { ...row, ...lead.wording, lead } : [];
  });
}

/** How many wanted rows of these boards are hidden, and by which `filters`. */
export async function hiddenRows(boards, wants = () => true) {
  if (!narrowing().length) return { count: 0, filters: [] };
  const rows = (await Promise.all(boards.map(everyRowOf))).flat().map((row) => row.sources.filter(wants));
  const hidden = rows.filter((sources) => sources.length > 0 && !sources.some(passes));
  const blocks = (filter) => (source) =>
    filter.issue?.(years[source.paper], venues[source.paper]) || source.percent < filter.percent;
  return { count: hidden.length, filters: narrowing().filter((filter) => hidden.flat().some(blocks(filter))) };
}

/** A source's evidence and place, in the words of `results`. */
export async function evidenceOf(source) {
  if (source.table === undefined) return source;
  const { evidenceEnd, place } = (await textOf(source.paper)).tables[source.table];
  return { evidence: source.evidence + evidenceEnd, place };
}
