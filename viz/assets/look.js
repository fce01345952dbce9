// How types and relations look and read. Colours are in theme.css.

/** A shape for each type, as a path around the origin, about one unit from it. */
export const SHAPES = {
  Method: "M-.92 0a.92 .92 0 1 0 1.84 0a.92 .92 0 1 0-1.84 0z",
  Task: "M0-1.15 1.15 0 0 1.15-1.15 0z",
  Benchmark: "M0-1.05 1.1 .85h-2.2z",
  Dataset: "M-.82-.82h1.64v1.64h-1.64z",
  Metric: "M0-1.2 .37-.45 1.19-.33 .59 .25 .73 1.07 0 .68-.73 1.07-.59 .25-1.19-.33-.37-.45z",
  Concept: "M0-1.05 .92-.52v1.04L0 1.05-.92 .52v-1.04zM0-.42-.37-.21v.42L0 .42 .37 .21v-.42z",
  Paper: "M-.75-1h.9l.6 .6v1.4h-1.5z",
  Reference: "M-.75-1h.9l.6 .6v1.4h-1.5zM-.42-.67v1.34h.84v-.93l-.41-.41z",
  Result: "M-.32-1h.64v.68h.68v.64h-.68v.68h-.64v-.68h-.68v-.64h.68z",
};
export const ENTITY_TYPES = ["Task", "Method", "Benchmark", "Dataset", "Metric", "Concept"];

/** How each relation reads from its source and from its target. */
const PHRASES = {
  PROPOSES: ["proposes", "proposed in"],
  ADDRESSES: ["addresses", "addressed by"],
  USES: ["uses", "used by"],
  EXTENDS: ["extends", "extended by"],
  EVALUATED_ON: ["evaluated on", "used to evaluate"],
  MEASURED_BY: ["measured by", "measures"],
  OUTPERFORMS: ["outperforms", "outperformed by"],
  COMPARES: ["compares", "compared by"],
  MENTIONS: ["mentions", "mentioned in"],
  IS_A: ["is a", "has the kind"],
  PART_OF: ["part of", "has the part"],
  REPORTS: ["reports", "reported in"],
  RESULT_OF: ["result of", "has the result"],
  RESULT_ON: ["result on", "has the result"],
  CITES: ["cites", "cited by"],
  RESULT_IN: ["result in", "has the result"],
};

export const phrase = (relation, incoming = false) => PHRASES[relation][Number(incoming)];
export const number = (value) => value.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export function shortened(text, length) {
  const letters = Array.from(text);
  return letters.length > length
    ? `${letters
        .slice(0, length - 1)
        .join("")
        .trimEnd()}…`
    : text;
}

/** The theme's values, for the canvas, which cannot use CSS variables. */
export const theme = {};

export function readTheme() {
  const style = getComputedStyle(document.body);
  for (const name of [...Object.keys(SHAPES), "ground", "ink", "soft", "edge", "accent"]) {
    theme[name] = style.getPropertyValue(`--${name}`).trim();
  }
  theme.font = style.fontFamily;
  theme.dark = style.colorScheme === "dark";
}

/** An area's tint. It follows the area's bearing on the map, and tells nothing that the place does not. */
export function tint({ x, y }, part) {
  const hue = Math.round((Math.atan2(y, x) * 180) / Math.PI + 400) % 360;
  const shades = {
    disc: ["0.965 0.022", "0.25 0.02"],
    dot: ["0.74 0.1", "0.6 0.09"],
    faint: ["0.91 0.03", "0.33 0.03"],
    line: ["0.85 0.06", "0.4 0.045"],
    name: ["0.36 0.08", "0.9 0.06"],
  };
  return `oklch(${shades[part][Number(theme.dark)]} ${hue})`;
}
