// The search box: names, aliases and titles as one types. It also takes the far end of a path.

import { aliasesOf, firstResult, isPaper, names, typeOf } from "./data.js";
import { byId, h, marker } from "./dom.js";
import { paperCounts } from "./filters.js";
import { counted, shortened } from "./look.js";
import { showFocus, showPath } from "./state.js";

const [box, list] = [byId("search"), byId("matches")];
const [MOST_MATCHES, FEWEST_PAPERS] = [10, 3];
const index = [];
let pathStart;
let [matches, active] = [[], 0];

/** Lower case, without accents, and with a space for whatever parts words. */
function folded(text) {
  const plain = /[^ -~]/.test(text) ? text.normalize("NFKD").replace(/\p{M}/gu, "") : text;
  return plain.toLowerCase().replace(/[^\p{L}\p{N}+#\n]+/gu, " ");
}

const formsOf = (node) => [names[node], ...aliasesOf(node)];

/** Each node's forms, once as words and once run together, so that "swebench" finds "SWE-bench". */
function indexUpTo(end) {
  for (let node = index.length; node < Math.min(end, firstResult); node++) {
    const words = folded(formsOf(node).join("\n"));
    index.push({ words: ` ${words.replaceAll("\n", " ")}`, joined: `\n${words.replaceAll(" ", "")}\n` });
  }
}

/** Build the index a slice at a time, so that the page answers meanwhile. */
export function prepareSearch() {
  indexUpTo(index.length + 2000);
  if (index.length < firstResult) setTimeout(prepareSearch);
}

function find(text) {
  indexUpTo(firstResult);
  const words = folded(text)
    .split(" ")
    .filter(Boolean)
    .map((word) => ` ${word}`);
  const joined = words.join("").replaceAll(" ", "");
  if (!joined) return [];
  const found = [[], []];
  const [whole, start] = [`\n${joined}\n`, `\n${joined}`];
  const telling = /.{5}|[^a-z0-9]/.test(joined); // a few Latin letters turn up inside words by chance
  index.forEach((entry, node) => {
    const within = entry.joined.includes(joined);
    const begins = within && entry.joined.includes(start);
    let fit;
    if (begins) fit = entry.joined.includes(whole) ? 9 : 3;
    else if (words.every((word) => entry.words.includes(word))) fit = 2;
    else if (within && telling) fit = -3;
    else return;
    const best = found[Number(isPaper(node))];
    const score = fit + Math.log(1 + paperCounts[node]) - names[node].length / 200;
    if (best.length === MOST_MATCHES && score <= best.at(-1).score) return;
    best.push({ node, score });
    best.sort((a, b) => b.score - a.score).splice(MOST_MATCHES);
  });
  const [entities, papers] = found;
  const kept = entities.slice(0, MOST_MATCHES - Math.min(papers.length, FEWEST_PAPERS));
  const first = papers[0]?.score > Math.max(8, kept[0]?.score ?? 0) ? [papers.shift()] : [];
  return [...first, ...kept, ...papers].slice(0, MOST_MATCHES).map(({ node }) => node);
}

function option(node, place) {
  const typed = folded(box.value).trim();
  const alias = formsOf(node).find((form) => folded(form).includes(typed));
  const detail = isPaper(node) ? "Paper" : `${typeOf(node)} · ${counted(paperCounts[node], "paper")}`;
  const properties = {
    id: `match-${place}`,
    role: "option",
    "aria-selected": `${place === active}`,
    onclick: () => choose(node),
  };
  return h(
    "li",
    properties,
    marker(typeOf(node)),
    h("span", names[node], alias && alias !== names[node] && h("em", alias)),
    h("small", detail),
  );
}

function draw() {
  list.hidden = !box.value.trim();
  list.replaceChildren(...(matches.length ? matches.map(option) : [h("li.note", "No name or title matches.")]));
  box.setAttribute("aria-expanded", !list.hidden);
  box.setAttribute("aria-activedescendant", matches.length ? `match-${active}` : "");
}

function reset() {
  [box.value, pathStart, matches] = ["", undefined, []];
  box.placeholder = "Search methods, tasks, benchmarks, papers";
  draw();
}

function choose(node) {
  if (pathStart === undefined) showFocus(node);
  else showPath(pathStart, node);
  byId("panel").focus();
}

export function askForPath(node) {
  box.focus();
  pathStart = node;
  box.placeholder = `Path from ${shortened(names[node], 30)} to…`;
}

box.oninput = () => {
  [matches, active] = [find(box.value), 0];
  draw();
};
box.onkeydown = (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (step && matches.length) {
    event.preventDefault();
    active = (active + step + matches.length) % matches.length;
    draw();
  }
  if (event.key === "Enter" && matches.length) choose(matches[active]);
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
