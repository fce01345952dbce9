// The panels that give the sentences behind an edge or a route.

import { incidentTo, isEntity, names, otherEnd, percentOf, relationOf, source } from "./data.js";
import { h } from "./dom.js";
import { active, causes, edgesBetween, nodePasses, whyHidden } from "./filters.js";
import { counted } from "./look.js";
import { groupBy, statementsOf } from "./neighbours.js";
import { unfilteredRoute } from "./routes.js";
import {
  chip,
  evidence,
  filterNotice,
  growing,
  heading,
  note,
  paperLink,
  quotation,
  section,
  statement,
} from "./widgets.js";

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
  const shared = isEntity(a) && isEntity(b) && (await sharedPapers(a, b));
  const hidden = [...incidentTo(a)].filter((edge) => otherEnd(edge, a) === b && !edges.includes(edge));
  return [
    heading(["Link", edges.length > 0 && h("span", counted(edges.length, "sentence"))], `${names[a]} and ${names[b]}`),
    edges.length ? await Promise.all(stated) : h("p.statement", chip(a), chip(b)),
    shared,
    filterNotice(`${counted(hidden.length, "sentence")} hidden`, causes([], hidden)),
    !edges.length &&
      !shared &&
      !hidden.length &&
      note(`Nothing joins the two${active.length ? " under these filters" : ""}.`),
  ];
}

function whyNoRoute(from, to) {
  if (from === to) return note("Both ends are the same.");
  const route = active.length > 0 && unfilteredRoute(from, to);
  if (!route) return note("No path joins the two.");
  const stops = route.nodes.slice(1, -1);
  return filterNotice("A path joins the two, but is blocked", [
    ...new Set([...causes(stops, route.edges), ...whyHidden(stops.filter((stop) => !nodePasses(stop)))]),
  ]);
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
    routes.length ? await Promise.all(described) : whyNoRoute(from, to),
  ];
}
