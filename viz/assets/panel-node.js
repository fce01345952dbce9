// The panel of an entity, a paper, a cited work or a result.

import * as data from "./data.js";
import { button, h, marker } from "./dom.js";
import { hasFamily } from "./family.js";
import { nodePasses, paperCounts, papersOf, whyHidden } from "./filters.js";
import { counted, number, phrase } from "./look.js";
import { companions, relationGroups, statementsOf } from "./neighbours.js";
import { abstractTab, citationsTab, outLink, outlineTab, tablesTab } from "./panel-paper.js";
import { resultsTab } from "./results.js";
import { askForPath } from "./search.js";
import { sharesTab } from "./shares.js";
import { hasNode } from "./stage.js";
import { go, nodesAt, showFocus, toggleOpen } from "./state.js";
import {
  bibtexButton,
  chips,
  dated,
  evidence,
  filterNotice,
  growing,
  heading,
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
  const papers = async () => [bibtexButton(names[node], papersOf(node)), await growing("div", statements, 6, paper)];
  const inAtlas = data.papersInAtlas(node);
  const count =
    counted(paperCounts[node], "paper") + (paperCounts[node] < inAtlas ? `, of ${number(inAtlas)} in the atlas` : "");
  return [
    heading(kindOf(node, count), names[node], otherNames(node)),
    actions(node, root, hasFamily(node) && button("tree", "Family tree", () => go({ sheet: "family" }))),
    proposals.length > 0 && section("Proposed in", await growing("div", proposals, 1, evidence)),
    await tabs([
      groups.length > 0 && { name: "Links", content: () => groupSections(groups) },
      { name: "Papers", count: statements.length, content: papers },
      await resultsTab(node),
      sharesTab(node),
    ]),
  ];
}

async function paperPanel(paper, root) {
  const record = await data.textOf(paper);
  const { authors, url } = record;
  const link = outLink(record);
  const byline = authors.slice(0, 12).join(", ") + (authors.length > 12 ? ` and ${authors.length - 12} more` : "");
  const groups = relationGroups(paper).filter((group) => group.relation !== "CITES");
  return [
    heading(kindOf(paper, dated(paper)), names[paper], byline && note(byline), !link && url && note(url)),
    actions(paper, root, link),
    await tabs([
      abstractTab(paper),
      { name: "Links", content: () => groupSections(groups) },
      await resultsTab(paper),
      outlineTab(record),
      tablesTab(paper, record),
      citationsTab(paper),
    ]),
  ];
}

async function workPanel(work, root) {
  const where = data.ids[work].startsWith("paper:")
    ? "The atlas has this paper, and this page does not."
    : "The atlas does not have this paper.";
  return [
    heading(kindOf(work, dated(work)), names[work], note(where)),
    actions(work, root, outLink(data.workOf(work))),
    await tabs([citationsTab(work)]),
  ];
}

async function resultPanel(result, root) {
  const reported = data.incidentTo(result).find((edge) => data.target[edge] === result);
  const kind = { score: "score", gain: "gain", base: "a baseline's score" }[data.kindOfResult(result)];
  return [
    heading(kindOf(result, kind), names[result]),
    actions(result, root),
    await evidence(reported),
    await groupSections(relationGroups(result).filter((group) => !group.incoming)),
  ];
}

/** `root` is the node in focus, if there is one. */
export async function nodePanel(node, root) {
  const panel = { Paper: paperPanel, Reference: workPanel, Result: resultPanel }[typeOf(node)] ?? entityPanel;
  const [head, ...rest] = await panel(node, root);
  return [head, !nodePasses(node) && filterNotice("This is hidden", whyHidden([node])), rest];
}
