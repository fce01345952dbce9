// The panels that give the sentences behind an edge or a route.

import { names, percentOf, relationOf, source } from "./data.js";
import { h } from "./dom.js";
import { edgesBetween } from "./filters.js";
import { counted } from "./look.js";
import { groupBy, statementsOf } from "./neighbours.js";
import { chip, evidence, growing, heading, note, paperLink, quotation, section, statement } from "./widgets.js";

/** The papers that name both, with the sentence for each. */
async function sharedPapers(a, b) {
  const others = groupBy(statementsOf(b), (edge) => source[edge]);
  const shared = statementsOf(a).filter((edge) => others.has(source[edge]));
  const paper = async (edge) => {
    const [first, second] = await Promise.all([edge, others.get(source[edge])[0]].map(quotation));
    return h("div.evidence", paperLink(source[edge]), first, second.textContent !== first.textContent && second);
  };
  return (
    shared.length > 0 &&
    section(`Together in ${counted(shared.length, "paper")}`, await growing("div", shared, 5, paper))
  );
}

export async function edgePanel(a, b) {
  const edges = edgesBetween(a, b).sort((one, other) => percentOf(other) - percentOf(one));
  const claims = [...groupBy(edges, (edge) => `${source[edge]} ${relationOf(edge)}`).values()];
  const stated = claims.map(async (own) => h("section", statement(own[0]), await growing("div", own, 4, evidence)));
  return [
    heading(["Link", edges.length > 0 && h("span", counted(edges.length, "sentence"))], `${names[a]} and ${names[b]}`),
    edges.length ? await Promise.all(stated) : h("p.statement", chip(a), chip(b)),
    edges.length === 0 && ((await sharedPapers(a, b)) || note("With these filters, nothing joins the two.")),
  ];
}

export async function routePanel([from, to], routes) {
  const step = async (edge) => h("li", statement(edge), await evidence(edge));
  const described = routes.map(async ({ edges }, place) =>
    section(
      `${place ? "Another" : "Best"} route, ${counted(edges.length, "step")}`,
      h("ol.steps", await Promise.all(edges.map(step))),
    ),
  );
  return [
    heading("Path", `${names[from]} to ${names[to]}`),
    routes.length
      ? await Promise.all(described)
      : note(from === to ? "Both ends are the same." : "No path joins the two."),
  ];
}
