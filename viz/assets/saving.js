// Taking things out of the page: a picture, a table, a bibliography, some text.

import { textOf } from "./data.js";
import { byId, h, toast } from "./dom.js";
import { widthOf } from "./labels.js";
import { SHAPES, theme } from "./look.js";
import { drawMarker } from "./stage.js";

function download(name, extension, blob) {
  const href = URL.createObjectURL(blob);
  h("a", {
    href,
    download: `${name
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .slice(0, 60)
      .toLowerCase()}.${extension}`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveCsv(name, rows) {
  // Text that starts like a formula gets an apostrophe, so that no spreadsheet runs it.
  const cell = (value) =>
    typeof value === "number"
      ? value
      : `"${(value ?? "").replace(/^(?=[\t\r]|\s*[=+\-@])/, "'").replaceAll('"', '""')}"`;
  const lines = rows.map((row) => `${row.map(cell).join(",")}\r\n`);
  download(name, "csv", new Blob(["\ufeff", ...lines], { type: "text/csv" }));
}

export async function saveBibtex(name, papers) {
  const entries = await Promise.all(papers.map(async (paper) => (await textOf(paper)).bibtex));
  download(name, "bib", new Blob([entries.join("\n")], { type: "application/x-bibtex" }));
}

/** The drawing as it stands, over a legend. */
export function savePicture(name) {
  const drawing = byId("network").querySelector("canvas");
  const [ratio, strip] = [drawing.width / drawing.clientWidth, 36];
  const canvas = h("canvas", { width: drawing.width, height: drawing.height + Math.round(strip * ratio) });
  const context = canvas.getContext("2d");
  context.fillStyle = theme.ground;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(drawing, 0, 0);
  const shrunk = Math.min(1, drawing.clientWidth / 780);
  context.translate(0, drawing.height + (strip * ratio) / 2);
  context.scale(ratio * shrunk, ratio * shrunk);
  Object.assign(context, { font: `450 12px ${theme.font}`, textBaseline: "middle", fillStyle: theme.soft });
  let x = 22;
  for (const type of Object.keys(SHAPES)) {
    drawMarker(context, type, x, 0, 5);
    context.fillText(type, x + 10, 1);
    x += widthOf(type, 12, 450) + 32;
  }
  canvas.toBlob((blob) => download(name, "png", blob));
}

export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A notebook's frame may be denied the clipboard, and the older way still works there.
    const field = document.body.appendChild(h("textarea", text));
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (!copied) return toast("The browser does not allow copying here.");
  }
  toast(`Copied ${what}`);
}
