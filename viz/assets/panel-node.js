// The panel of an entity, a paper or a result.

import * as data from "./data.js";
import { button, h, icon, marker } from "./dom.js";
import { paperCounts } from "./filters.js";
import { counted, phrase } from "./look.js";
import { companions, relationGroups, statementsOf } from "./neighbours.js";
import { resultsTab } from "./results.js";
import { askForPath } from "./search.js";
import { sharesTab } from "./shares.js";
import { hasNode } from "./stage.js";
import { nodesAt, showArea, showFocus, toggleOpen } from "./state.js";
import {
  chips,
  dated,
  evidence,
  growing,
  heading,
  markedText,
  note,
  paperLink,
  quotation,
  section,
  tabs,
} from "./widgets.js";

const { names, typeOf } = data;
const MOST_ALIASES = 6;

function actions(node, root, ...more) {
  const open = nodesAt("open").includes(node);
  return h(
    "div.actions",
    node !== root && button("focus", "Focus", () => showFocus(node)),
    root !== undefined &&
      node !== root &&
      hasNode(node) &&
      button("expand", open ? "Collapse" : "Expand", () => toggleOpen(node)),
    button("path", "Path to…", () => askForPath(node)),
    more,
  );
}

const kindOf = (node, detail) => [marker(typeOf(node)), typeOf(node), detail && h("span", detail)];
const groupSections = (groups) =>
  Promise.all(
    groups.map(async ({ title, items }) =>
      section(title, await chips(items, Math.max(8, Math.ceil(40 / groups.length)))),
    ),
  );

/** The other names, without those that differ only in case, hyphens or number. */
function otherNames(node) {
  const key = (name) => name.toLowerCase().replace(/[\s-]|s$/g, "");
  const aliases = data.aliasesOf(node);
  const distinct = aliases.filter((alias, place) =>
    [names[node], ...aliases.slice(0, place)].every((seen) => key(seen) !== key(alias)),
  );
  const first = (distinct.length ? distinct : aliases).slice(0, MOST_ALIASES);
  const onclick = () => line.replaceChildren(`Also ${aliases.join(", ")}`);
  const rest = aliases.length - first.length;
  const line = note(`Also ${first.join(", ")} `, rest > 0 && h("button.more", { onclick }, `${rest} more`));
  return aliases.length > 0 && line;
}

async function entityPanel(node, root) {
  const statements = statementsOf(node);
  const proposals = statements.filter((edge) => data.relationOf(edge) === "PROPOSES");
  const groups = relationGroups(node).filter((group) => !data.isPaper(group.items[0].node));
  const often = companions(node);
  if (often.length) groups.unshift({ title: "often together with", items: often });
  const paper = async (edge) =>
    h("div.evidence", paperLink(data.source[edge], phrase(data.relationOf(edge))), await quotation(edge));
  const count =
    counted(paperCounts[node], "paper") +
    (data.scope.nodes.length && !data.scope.nodes.includes(node) ? " on this page" : "");
  return [
    heading(kindOf(node, count), names[node], otherNames(node)),
    actions(node, root),
    proposals.length > 0 && section("Proposed in", await growing("div", proposals, 1, evidence)),
    await tabs([
      groups.length > 0 && { name: "Links", content: () => groupSections(groups) },
      { name: "Papers", count: statements.length, content: () => growing("div", statements, 6, paper) },
      resultsTab(node),
      sharesTab(node),
    ]),
  ];
}

/** Only a web address becomes a link. */
function outLink(label, address) {
  const properties = { href: address, target: "_blank", rel: "noopener noreferrer", title: address };
  return /^https?:\/\/\S/i.test(address) && h("a.button", properties, icon("link"), label);
}

async function paperPanel(paper, root) {
  const { authors, url, doi } = await data.textOf(paper);
  const link =
    outLink("Open the paper", url) ||
    (doi && outLink("Open the paper", `https://doi.org/${doi.split("/").map(encodeURIComponent).join("/")}`));
  const byline = authors.slice(0, 12).join(", ") + (authors.length > 12 ? ` and ${authors.length - 12} more` : "");
  const area = data.areas[data.areaOf[paper]];
  const abstract = async () => [
    h("p.abstract", await markedText(paper)),
    area && note("In the area ", h("button.more", { onclick: () => showArea(data.areaOf[paper]) }, area.name)),
  ];
  return [
    heading(kindOf(paper, dated(paper)), names[paper], byline && note(byline), !link && url && note(url)),
    actions(paper, root, link),
    await tabs([
      { name: "Abstract", content: abstract },
      { name: "Links", content: () => groupSections(relationGroups(paper)) },
      resultsTab(paper),
    ]),
  ];
}

async function resultPanel(result, root) {
  const reported = data.incidentTo(result).find((edge) => data.target[edge] === result);
  const kind = { score: "score", gain: "gain", base: "a baseline's score" }[data.figureOf(result).kind];
  return [
    heading(kindOf(result, kind), names[result]),
    actions(result, root),
    await evidence(reported),
    await groupSections(relationGroups(result).filter((group) => !group.incoming)),
  ];
}

/** `root` is the node in focus, if there is one. */
export function nodePanel(node, root) {
  return (data.isPaper(node) ? paperPanel : data.isResult(node) ? resultPanel : entityPanel)(node, root);
}
