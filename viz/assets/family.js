// A method's family tree: what it builds on and what builds on it, along the years.

import * as data from "./data.js";
import { h, marker } from "./dom.js";
import { edgesOf, nodePasses } from "./filters.js";
import { phrase } from "./look.js";
import { isDoubtful } from "./routes.js";
import { pickEdge, showFocus } from "./state.js";
import { growing, heading, note } from "./widgets.js";

const KINSHIP = ["EXTENDS", "IS_A"];
/** How many years are named over the tree. */
const MOST_YEARS = 8;

/** The edges to the methods that a method comes from, or with `down` from those that come from it. */
function kinOf(node, down) {
  const isKin = (edge) => {
    const other = data.otherEnd(edge, node);
    const isLikely = KINSHIP.includes(data.relationOf(edge)) && !isDoubtful(edge);
    return isLikely && (data.target[edge] === node) === down && data.typeOf(other) === "Method" && nodePasses(other);
  };
  return edgesOf(node).filter(isKin);
}

export const hasFamily = (node) =>
  data.typeOf(node) === "Method" && [true, false].some((down) => kinOf(node, down).length);

/** The year of the paper that proposes it, or else of the first that names it. */
function dateOf(node) {
  const dated = edgesOf(node).filter((edge) => data.years[data.paperOf[edge]]);
  const proposals = dated.filter((edge) => data.relationOf(edge) === "PROPOSES");
  const years = (proposals.length ? proposals : dated).map((edge) => data.years[data.paperOf[edge]]);
  return { year: years.length ? Math.min(...years) : null, proposed: proposals.length > 0 };
}

/** A line for each relative in one direction, the nearest and then the oldest first, each followed by its own. */
function relatives(node, down, seen, depth = 1) {
  const lines = [];
  for (const edge of kinOf(node, down)) {
    const other = data.otherEnd(edge, node);
    if (!seen.has(other)) lines.push({ node: other, edge, depth, ...dateOf(other) });
    seen.add(other);
  }
  lines.sort((a, b) => (a.year ?? Infinity) - (b.year ?? Infinity) || a.node - b.node);
  return lines.flatMap((line) => [line, ...relatives(line.node, down, seen, depth + 1)]);
}

export async function familySheet(root) {
  const seen = new Set([root]);
  const own = { node: root, depth: 0, ...dateOf(root) };
  const [above, below] = [relatives(root, false, seen), relatives(root, true, seen)];
  const yearOf = new Map([own, ...above, ...below].map((line) => [line.node, line.year]));
  const years = [...yearOf.values()].filter(Boolean);
  const [first, span] = [Math.min(...years), years.length && Math.max(...years) - Math.min(...years) + 1];
  const at = (year) => (100 * (year - first + 0.5)) / span;

  function line({ node, edge, depth, year, proposed }) {
    const kin = edge === undefined ? undefined : data.otherEnd(edge, node);
    const [from, to] = [at(year), at(yearOf.get(kin) ?? year)].sort((a, b) => a - b);
    const tie = kin !== undefined && `${phrase(data.relationOf(edge), data.target[edge] === node)} ${data.names[kin]}`;
    return h(
      node === root ? "div.kin.root" : "div.kin",
      h(
        "div",
        { style: `padding-left: ${16 * Math.min(depth, 6)}px` },
        h("button", { onclick: () => showFocus(node) }, marker("Method"), " ", data.names[node]),
        tie && h("button.tie", { onclick: () => pickEdge(node, kin), title: "Show the sentence" }, tie),
      ),
      h(
        "div.track",
        year && h("i", { style: `left: ${from}%; width: ${to - from}%` }),
        year && h(proposed ? "b.proposed" : "b", { style: `left: ${at(year)}%` }, h("small", `${year}`)),
      ),
    );
  }

  const every = Math.ceil(span / MOST_YEARS);
  const axis = Array.from({ length: span }, (_, place) => first + place).filter((_, place) => place % every === 0);
  const branch = async (title, lines) =>
    lines.length > 0 && h("section", h("h3", title), await growing("div", lines, 30, line));
  return [
    heading(
      "Family tree",
      data.names[root],
      note(
        "A full dot is the year in which a method is proposed, an empty one the first year in which it is named.",
      ),
    ),
    h(
      "div.kin.axis",
      h("div"),
      h(
        "div.track",
        axis.map((year) => h("small", { style: `left: ${at(year)}%` }, `${year}`)),
      ),
    ),
    await branch("It comes from", above),
    line(own),
    await branch("From it come", below),
  ];
}
