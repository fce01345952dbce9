// The search box: names, aliases and titles as one types. It also takes the far end of a path.

import { isPaper, names, typeOf } from "./data.js";
import { byId, h, marker } from "./dom.js";
import { paperCounts, whyHidden } from "./filters.js";
import { counted, number, shortened } from "./look.js";
import { FIT, folded, formsOf, matchesOf } from "./matching.js";
import { pickMatches, showFocus, showPath } from "./state.js";
import { filterNames, liftFilters } from "./widgets.js";

const [box, list] = [byId("search"), byId("matches")];
const [MOST_MATCHES, FEWEST_PAPERS] = [10, 3];
/** So many hidden matches are looked at, to tell which filters hide them. */
const MOST_ASKED_WHY = 200;
let pathStart;
/** What can be chosen, each with its `content` and what to do to `choose` it. */
let [choices, active, remark] = [[], 0, ""];

function shortlist({ entities, papers, works }) {
  const titles = [...papers, ...works];
  const kept = entities.slice(0, MOST_MATCHES - Math.min(titles.length, FEWEST_PAPERS));
  const first = papers[0]?.score > Math.max(FIT.whole - 1, kept[0]?.score ?? 0) ? [titles.shift()] : [];
  return [...first, ...kept, ...titles].slice(0, MOST_MATCHES).map(({ node }) => node);
}

function nodeChoice(node) {
  const typed = folded(box.value).trim();
  const alias = formsOf(node).find((form) => folded(form).includes(typed));
  const detail = isPaper(node) ? "Paper" : `${typeOf(node)} · ${counted(paperCounts[node], "paper")}`;
  const name = h("span", names[node], alias && alias !== names[node] && h("em", alias));
  const choose = () => {
    if (pathStart === undefined) showFocus(node);
    else showPath(pathStart, node);
    box.blur();
    byId("panel").focus();
  };
  return { content: [marker(typeOf(node)), name, h("small", detail)], choose };
}

function allChoice({ entities, papers, works }) {
  const counts = Object.entries({ paper: papers, name: entities, reference: works }).filter(([, own]) => own.length);
  const choose = () => {
    pickMatches(box.value.trim());
    box.blur();
    byId("panel").focus();
  };
  return {
    content: h("span.more", `List all: ${counts.map(([noun, own]) => counted(own.length, noun)).join(", ")}`),
    choose,
  };
}

function hiddenChoice(hidden) {
  const filters = whyHidden(hidden.slice(0, MOST_ASKED_WHY));
  const choose = () => {
    liftFilters(filters);
    search();
  };
  return {
    content: h("span.note", `${number(hidden.length)} hidden by ${filterNames(filters)}. `, h("b.more", "Show them")),
    choose,
  };
}

function search() {
  const matches = matchesOf(box.value);
  const nodes = shortlist(matches);
  const hasMore = matches.entities.length + matches.papers.length + matches.works.length > nodes.length;
  choices = nodes.map(nodeChoice);
  if (hasMore && pathStart === undefined) choices.push(allChoice(matches));
  if (matches.hidden.length) choices.push(hiddenChoice(matches.hidden));
  remark = choices.length ? matches.dropped && `Without “${matches.dropped}”:` : "No name or title matches.";
  active = 0;
  draw();
}

function draw() {
  const option = ({ content, choose }, place) =>
    h("li", { id: `match-${place}`, role: "option", "aria-selected": `${place === active}`, onclick: choose }, content);
  list.hidden = !box.value.trim();
  list.replaceChildren(...(remark ? [h("li.note", remark)] : []), ...choices.map(option));
  // A phone's keyboard covers the page without making it shorter.
  list.style.setProperty("--visible", `${visualViewport.height}px`);
  byId(`match-${active}`)?.scrollIntoView({ block: "nearest" });
  box.setAttribute("aria-expanded", !list.hidden);
  box.setAttribute("aria-activedescendant", choices.length ? `match-${active}` : "");
}

function reset() {
  [box.value, pathStart, choices] = ["", undefined, []];
  box.placeholder = "Search methods, tasks, benchmarks, papers";
  draw();
}

export function askForPath(node) {
  box.focus();
  pathStart = node;
  box.placeholder = `Path from ${shortened(names[node], 30)} to…`;
}

box.oninput = search;
box.onkeydown = (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (step && choices.length) {
    event.preventDefault();
    active = (active + step + choices.length) % choices.length;
    draw();
  }
  if (event.key === "Enter" && choices.length) choices[active].choose();
  if (event.key === "Escape") box.blur();
};
box.onblur = () => document.activeElement !== box && reset(); // not when the whole window loses focus
list.onmousedown = (event) => event.preventDefault(); // or the box would blur before the click
addEventListener("keydown", (event) => {
  const wanted = event.key === "/" || (event.key === "k" && (event.ctrlKey || event.metaKey));
  if (!wanted || event.target === box) return;
  event.preventDefault();
  box.focus();
});
reset();
