// The tabs of a paper, and of a work that papers cite.

import * as data from "./data.js";
import { h, icon } from "./dom.js";
import { edgesOf, namingsOf, paperCounts } from "./filters.js";
import { number, shortened } from "./look.js";
import { go, showArea } from "./state.js";
import { growing, markedText, note, paperLink, quotation, section } from "./widgets.js";

/** Only a web address becomes a link. */
export function outLink({ url, doi, arxiv }) {
  const escaped = (id) => id.split("/").map(encodeURIComponent).join("/");
  const addresses = [url, doi && `https://doi.org/${escaped(doi)}`, arxiv && `https://arxiv.org/abs/${escaped(arxiv)}`];
  const href = addresses.find((address) => /^https?:\/\/\S/i.test(address));
  const properties = { href, target: "_blank", rel: "noopener noreferrer", title: href };
  return href && h("a.button", properties, icon("link"), "Open the paper");
}

export function abstractTab(paper) {
  const area = data.areas[data.areaOf[paper]];
  const content = async () => [
    h("p.abstract", await markedText(paper)),
    area && note("In the area ", h("button.more", { onclick: () => showArea(data.areaOf[paper]) }, area.name)),
  ];
  return { name: "Abstract", content };
}

export function outlineTab({ outline }) {
  const line = ([text, level, page]) =>
    h(
      level > 1 ? "li" : "li.top",
      { style: `padding-left: ${14 * (level - 1)}px` },
      h("span", text),
      page && h("small", `p. ${page}`),
    );
  return outline.length > 0 && { name: "Outline", content: () => h("ol.outline", outline.map(line)) };
}

export function tablesTab(paper, { tables }) {
  const line = ({ place, caption }, table) =>
    h(
      "button.paper",
      { onclick: () => go({ table: [data.ids[paper], table] }) },
      h("span", place, h("small", shortened(caption, 160))),
    );
  return { name: "Tables", count: tables.length, content: () => h("div.papers", tables.map(line)) };
}

/** The atlas's own papers come first, and then the works that the most papers cite. */
export function citationsTab(node) {
  const isCitation = (edge) => data.relationOf(edge) === "CITES";
  const rank = (edge) => (data.isPaper(data.target[edge]) ? 1e9 : 0) + paperCounts[data.target[edge]];
  const cites = edgesOf(node).filter((edge) => isCitation(edge) && data.source[edge] === node);
  const citedBy = namingsOf(node).filter(isCitation);
  const citation = async (edge) => h("div.evidence", paperLink(data.otherEnd(edge, node)), await quotation(edge));
  const list = async (title, edges) =>
    edges.length > 0 && section(`${title} ${number(edges.length)}`, await growing("div", edges, 5, citation));
  const content = () =>
    Promise.all([
      list("Cited by", citedBy),
      list(
        "Cites",
        cites.sort((a, b) => rank(b) - rank(a)),
      ),
    ]);
  return { name: "Citations", count: cites.length + citedBy.length, content };
}
