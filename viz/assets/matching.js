// Which names, aliases and titles a typed text finds.

import { aliasesOf, firstResult, isEntity, isPaper, names } from "./data.js";
import { nodePasses, paperCounts } from "./filters.js";

/** How well a text fits a name: as all of it, its start, the starts of its words, or a stretch within a word. */
export const FIT = { whole: 9, start: 3, words: 2, within: -3 };
const index = [];

/** Lower case, without accents, and with a space for whatever parts words. */
export function folded(text) {
  const plain = /[^ -~]/.test(text) ? text.normalize("NFKD").replace(/\p{M}/gu, "") : text;
  return plain.toLowerCase().replace(/[^\p{L}\p{N}+#\n]+/gu, " ");
}

export const formsOf = (node) => [names[node], ...aliasesOf(node)];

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

/** What a word's singular and plural both start with: "polic" for "policies". */
const stem = (word) => (word.length > 3 ? word.replace(/(?<=...)ies$|(?<=ch|sh|ss|x)es$|(?<!s)s$/, "") : word);

function fitting(words) {
  const joined = words.join("");
  const stems = words.map((word) => ` ${stem(word)}`);
  const [whole, start] = [`\n${joined}\n`, `\n${joined}`];
  const singulars = [`\n${stem(joined)}\n`, `\n${stem(joined)}y\n`];
  const telling = /.{5}|[^a-z0-9]/.test(joined); // a few Latin letters turn up inside words by chance
  const fitOf = (entry) => {
    const within = entry.joined.includes(joined);
    if (within && entry.joined.includes(start)) return entry.joined.includes(whole) ? FIT.whole : FIT.start;
    if (!stems.every((word) => entry.words.includes(word))) return within && telling ? FIT.within : undefined;
    return singulars.some((singular) => entry.joined.includes(singular)) ? FIT.whole - 1 : FIT.words;
  };
  const found = [];
  index.forEach((entry, node) => {
    const fit = fitOf(entry);
    if (fit !== undefined)
      found.push({ node, score: fit + Math.log(1 + paperCounts[node]) - names[node].length / 200 });
  });
  return found.sort((a, b) => b.score - a.score);
}

/** Of the ways to leave out one word, the one that finds the best match. */
function withoutOneWord(words) {
  const tries = words.map((dropped, place) => ({
    dropped,
    found: fitting(words.filter((_, other) => other !== place)),
  }));
  const named = ({ found }) => (found[0].score > FIT.whole - 2 ? found[0].score : 0);
  return tries
    .filter(({ found }) => found.length)
    .sort((a, b) => named(b) - named(a) || a.found.length - b.found.length)[0];
}

/**
 * The `entities`, `papers` and cited `works` that match, each a node with its score and the best first, and the nodes
 * that are `hidden` by the filters. Where nothing has all the words, one is `dropped`.
 */
export function matchesOf(text) {
  indexUpTo(firstResult);
  const words = folded(text).split(" ").filter(Boolean);
  const exact = words.length ? fitting(words) : [];
  const { found, dropped } = (!exact.length && words.length > 1 && withoutOneWord(words)) || { found: exact };
  const matches = { entities: [], papers: [], works: [], hidden: [], dropped };
  for (const match of found) {
    if (!nodePasses(match.node)) matches.hidden.push(match.node);
    else matches[isEntity(match.node) ? "entities" : isPaper(match.node) ? "papers" : "works"].push(match);
  }
  return matches;
}
