// The answer of `papers` or `review`, as viz/reports.py wrote it.

import { isPaper, scope } from "./data.js";
import { h } from "./dom.js";
import { paperPasses, whyHidden } from "./filters.js";
import { counted } from "./look.js";
import { showFocus } from "./state.js";
import { bibtexButton, filterNotice, growing, heading, note, paperLink, section } from "./widgets.js";

const isListedPaper = (item) => item.node !== null && isPaper(item.node);
const passes = (item) => !isListedPaper(item) || paperPasses[item.node];

function point({ node, name, tag, warns, text, draft, quotes }) {
  const title = node === null ? h("b", name) : h("button.title", { onclick: () => showFocus(node) }, name);
  const quoted = ({ paper, evidence, place }) =>
    h("div.evidence", h("blockquote", evidence), paper === node ? place && note(place) : paperLink(paper, place));
  return h(
    "article",
    h("p", title, tag && h(warns ? "small.tag.warning" : "small.tag", tag)),
    text && h("p", text),
    draft &&
      h(
        "div.evidence",
        h("blockquote", draft.evidence),
        note(["In the draft", draft.place].filter(Boolean).join(" · ")),
      ),
    quotes.length > 0 && h("details", h("summary", counted(quotes.length, "source")), quotes.map(quoted)),
  );
}

export async function reportSheet() {
  const { kind, title, notes, groups } = scope.report;
  const listed = [...new Set(groups.flatMap((group) => group.items.filter(isListedPaper).map((item) => item.node)))];
  const [papers, hidden] = [true, false].map((wanted) => listed.filter((paper) => paperPasses[paper] === wanted));
  const part = async ({ title, notes, items }) =>
    items.some(passes) &&
    section(
      title,
      notes.map((text) => note(text)),
      await growing("div", items.filter(passes), 20, point),
    );
  return h(
    "div.report",
    heading(kind, title),
    notes.map((text) => h("p.notice", text)),
    hidden.length > 0 && filterNotice(`${counted(hidden.length, "paper")} hidden`, whyHidden(hidden)),
    bibtexButton(title, papers),
    await Promise.all(groups.map(part)),
  );
}
