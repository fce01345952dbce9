// The page's data, as viz/packing.py wrote it. Nodes and edges are numbers, and their properties are columns.

function decoded(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export function unpack(element) {
  const bytes = (Uint8Array.fromBase64 ?? decoded)(element.textContent);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}

const graph = await unpack(document.getElementById("graph"));
export const { ids, names, years, venues, types, relations, source, target, areas, scope, prices, leaderWeights } =
  graph;
/** What pyvis made: the nodes, edges and options of the first drawing. */
export const opening = JSON.parse(document.getElementById("opening").textContent);

export const paperTotal = years.length;
export const firstWork = paperTotal + graph.aliases.length;
export const firstResult = firstWork + graph.works.length;
export const isPaper = (node) => node < paperTotal;
export const isResult = (node) => node >= firstResult;
export const isEntity = (node) => node >= paperTotal && node < firstWork;
/** A work is cited, and is no paper of this page. */
export const isWork = (node) => node >= firstWork && node < firstResult;
export const typeOf = (node) => types[graph.labels[node]];
export const aliasesOf = (node) => graph.aliases[node - paperTotal] ?? [];
export const relationOf = (edge) => relations[graph.relation[edge]];
export const percentOf = (edge) => graph.confidence[edge];
export const inAbstract = (edge) => graph.in_abstract[edge] === 1;
export const otherEnd = (edge, node) => (source[edge] === node ? target[edge] : source[edge]);

export const kindOfResult = (result) => graph.kinds[result - firstResult];

export function workOf(work) {
  const [byline, year, doi, arxiv] = graph.works[work - firstWork];
  return { byline, year, doi, arxiv };
}

/** The node that has this id, or once had it. */
export function numberOf(id) {
  const node = ids.indexOf(id);
  return node >= 0 ? node : Object.hasOwn(scope.former, id) ? scope.former[id] : undefined;
}

/** The paper that states each edge. */
export const paperOf = new Int32Array(source.length);
for (let paper = 0; paper < paperTotal; paper++)
  paperOf.fill(paper, graph.firstEdge[paper], graph.firstEdge[paper + 1]);

/** The area of each paper. A page of one part has no areas. */
export const areaOf = new Int32Array(paperTotal);
areas.forEach((area, number) => area.papers.forEach((paper) => (areaOf[paper] = number)));

const offsets = new Int32Array(ids.length + 1);
const incident = new Int32Array(2 * source.length);
for (const ends of [source, target]) for (const node of ends) offsets[node + 1]++;
for (let node = 0; node < ids.length; node++) offsets[node + 1] += offsets[node];
const filled = offsets.slice();
for (const ends of [source, target]) ends.forEach((node, edge) => (incident[filled[node]++] = edge));

/** Every edge that starts or ends at a node, whatever the filters say. */
export const incidentTo = (node) => incident.subarray(offsets[node], offsets[node + 1]);

const named = new Int32Array(ids.length);
const lastPaper = new Int32Array(ids.length).fill(-1);
target.forEach((node, edge) => {
  if (source[edge] !== paperOf[edge] || lastPaper[node] === paperOf[edge]) return;
  lastPaper[node] = paperOf[edge];
  named[node]++;
});

/** How many papers of the whole atlas name an entity, whatever the filters say. */
export const papersInAtlas = (node) => scope.beyond[node]?.papers ?? named[node];

const bundles = document.querySelectorAll("script.texts");
const unpacked = [];

/** A paper's authors, links, BibTeX, outline, tables and text. Offsets in the text count code points. */
export async function textOf(paper) {
  const bundle = Math.floor(paper / graph.bundle);
  return (await (unpacked[bundle] ??= unpack(bundles[bundle])))[paper % graph.bundle];
}

/** The start and end of an edge's sentence in its paper's text, and where in a body it stands. */
export async function sentenceOf(edge) {
  return (await textOf(paperOf[edge])).sentences[edge - graph.firstEdge[paperOf[edge]]];
}
