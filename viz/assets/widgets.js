// The pieces that the panels are made of.

import * as data from "./data.js";
import { button, h, marker } from "./dom.js";
import { counted, number, phrase } from "./look.js";
import { isDoubtful } from "./routes.js";
import { saveBibtex } from "./saving.js";
import { go, memo, showFocus, state } from "./state.js";

const { names, typeOf } = data;

export const section = (title, ...content) => h("section", h("h3", title), content);
export const note = (...content) => h("p.note", content);

/** A paper's venue and year, or a cited work's first author and year. */
export function dated(node) {
  const { byline, year } = data.isWork(node)
    ? data.workOf(node)
    : { byline: data.venues[node], year: data.years[node] };
  return [byline, year].filter(Boolean).join(" ");
}

export const filterNames = (filters) =>
  `the filter${filters.length > 1 ? "s" : ""} ${filters.map((filter) => filter.text).join(", ")}`;

export function liftFilters(filters) {
  const stays = (key) => (value) => !filters.some((filter) => filter.key === key && (filter.value ?? value) === value);
  go(Object.fromEntries(filters.map(({ key }) => [key, state.getAll(key).filter(stays(key))])));
}

/** Says that something is hidden by these filters, and offers to lift them. */
export function filterNotice(what, filters) {
  const lift = h("button.more", { onclick: () => liftFilters(filters) }, filters.length > 1 ? "Lift them" : "Lift it");
  return filters.length > 0 && h("p.notice", `${what} by ${filterNames(filters)}. `, lift);
}

export function bibtexButton(name, papers) {
  const save = button("save", `Save ${counted(papers.length, "paper")} as BibTeX`, () => saveBibtex(name, papers));
  return papers.length > 0 && h("div.actions", save);
}

export function heading(kind, title, ...more) {
  return h("div.heading", h("p.kind", kind), h("h2", title), more);
}

export function chip(node, count = 0) {
  const properties = { onclick: () => showFocus(node), title: `${typeOf(node)}: ${names[node]}` };
  return h(
    "button.chip",
    properties,
    marker(typeOf(node)),
    h("span", names[node]),
    count > 1 && h("small", number(count)),
  );
}

export function paperLink(paper, ...more) {
  const details = [...more, dated(paper)].filter(Boolean).join(" · ");
  return h(
    "button.paper",
    { onclick: () => showFocus(paper) },
    marker(typeOf(paper)),
    h("span", names[paper], details && h("small", details)),
  );
}

/** A list that shows its first items and more on request, and as many again on a return. `render` may be async. */
export async function growing(selector, items, first, render) {
  const list = h(selector);
  const key = JSON.stringify([selector, first, items.length, items[0]]);
  let shown = 0;
  const more = h("button.more", { onclick: () => grow(Math.max(3 * shown, 20)) });
  const last = selector === "tbody" ? h("tr", h("td", { colspan: 3 }, more)) : more;
  async function grow(count) {
    const next = items.slice(shown, (shown += count));
    if (shown > first + 1) memo.lists.set(key, shown);
    const elements = await Promise.all(next.map(render));
    const hadFocus = document.activeElement === more;
    list.append(...elements, last);
    more.textContent = `${number(items.length - shown)} more`;
    if (shown >= items.length) last.remove();
    if (hadFocus) (elements[0].querySelector("button") ?? elements[0]).focus();
  }
  await grow(memo.lists.get(key) ?? (items.length <= first + 1 ? first + 1 : first));
  return list;
}

export const chips = (items, first = 8) => growing("div.chips", items, first, (item) => chip(item.node, item.count));

/** A row with a bar whose length is `share` of the row's. */
export function bar(label, share, figure, onclick, colour) {
  const fill = h("i", { style: `width: ${(100 * share).toFixed(1)}%; ${colour ? `background: ${colour}` : ""}` });
  const text = h("span", label);
  return h(
    onclick ? "button.bar" : "div.bar",
    { title: text.textContent, ...(onclick && { onclick }) },
    text,
    h("b", fill),
    h("small", figure),
  );
}

/** Entities with bars for their counts. */
export function ranking(items, first) {
  return growing("div.bars", items, first, ({ node, count }) => {
    const label = [marker(typeOf(node)), names[node]];
    return bar(label, count / items[0].count, number(count), () => showFocus(node), `var(--${typeOf(node)})`);
  });
}

/** Tabs, each {name, count, content}. The one that is open is kept in the address, and only its content is made. */
export async function tabs(all) {
  const offered = all.filter((tab) => tab && tab.count !== 0);
  const open = offered.find((tab) => tab.name.toLowerCase() === state.get("tab")) ?? offered[0];
  const head = ({ name, count }) => {
    const onclick = () => go({ tab: name.toLowerCase() }, { replace: true });
    return h(
      "button",
      { role: "tab", "data-key": `tab-${name}`, "aria-selected": `${name === open.name}`, onclick },
      name,
      " ",
      count && h("small", number(count)),
    );
  };
  return (
    open && [
      h("div.tabs", { role: "tablist" }, offered.map(head)),
      h("div", { role: "tabpanel" }, await open.content()),
    ]
  );
}

/** A stretch of a paper's text, or its abstract, with the nodes that `wanted` accepts marked and clickable. */
export async function markedText(paper, stretch, wanted = () => true) {
  const { text: written, mentions, abstractEnd } = await data.textOf(paper);
  const text = Array.from(written);
  const [start, end] = stretch ?? [0, abstractEnd];
  const pieces = [];
  let done = start;
  for (const [from, to, node] of mentions) {
    if (from < done || to > end || !wanted(node)) continue;
    const open = () => showFocus(node);
    const onkeydown = (event) => event.key === "Enter" && open();
    const properties = {
      role: "link",
      tabindex: 0,
      title: `${typeOf(node)}: ${names[node]}`,
      onclick: open,
      onkeydown,
    };
    pieces.push(text.slice(done, from).join(""), h(`mark.${typeOf(node)}`, properties, text.slice(from, to).join("")));
    done = to;
  }
  return [...pieces, text.slice(done, end).join("")];
}

export async function quotation(edge) {
  const isEnd = (node) => node === data.source[edge] || node === data.target[edge];
  const [start, end, place] = await data.sentenceOf(edge);
  return h("blockquote", await markedText(data.paperOf[edge], [start, end], isEnd), place && h("small", place));
}

export const sureness = (edge) => `confidence ${data.percentOf(edge)}%`;

/** An edge's sentence over its paper. */
export async function evidence(edge) {
  return h("div.evidence", await quotation(edge), paperLink(data.paperOf[edge], sureness(edge)));
}

export function statement(edge) {
  const doubt = isDoubtful(edge) && h("small.tag.warning", "doubtful");
  return h(
    "p.statement",
    chip(data.source[edge]),
    h("em", phrase(data.relationOf(edge))),
    chip(data.target[edge]),
    doubt,
  );
}
