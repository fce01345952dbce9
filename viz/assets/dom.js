// Making elements. Strings become text nodes and never markup, so users' text stays text.

import { SHAPES } from "./look.js";

export const byId = (id) => document.getElementById(id);

function filled(element, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

/** h("p.note", {title: "…"}, children…). The properties can be left out, and false or null children are skipped. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  return filled(document.createElement(tag), { class: classes.join(" ") || null, ...properties }, rest);
}

export const svg = (tag, properties, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);
const symbol = (className, viewBox, path) =>
  svg("svg", { class: className, viewBox, "aria-hidden": "true" }, svg("path", { d: path }));

/** Replace what an element holds. The focus stays in it, on the control with the same `data-key` if there is one. */
export function refill(element, content) {
  const focused = element.contains(document.activeElement) && document.activeElement;
  element.replaceChildren(content || "");
  if (focused) (element.querySelector(`[data-key="${focused.dataset.key}"]`) ?? element).focus({ preventScroll: true });
}

const ICONS = {
  back: "M15 5l-7 7 7 7",
  close: "M6 6l12 12M18 6 6 18",
  code: "m8 7-5 5 5 5m8-10 5 5-5 5",
  expand: "M4 12h6m0 0c5 0 3-7 10-7m-10 7h10m-10 0c5 0 3 7 10 7",
  filter: "M4 6h16M7 12h10m-7 6h4",
  fit: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  focus: "M12 2v4m0 12v4M2 12h4m12 0h4M6 12a6 6 0 1 0 12 0 6 6 0 1 0-12 0",
  home: "M3 9a6 6 0 1 0 12 0A6 6 0 1 0 3 9M15 18a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  link: "M14 4h6v6m0-6-9 9m7 1v6H4V6h6",
  minus: "M5 12h14",
  path: "M3 18a2 2 0 1 0 4 0 2 2 0 1 0-4 0M17 6a2 2 0 1 0 4 0 2 2 0 1 0-4 0M7 18c9 0 1-12 10-12",
  plus: "M5 12h14m-7-7v14",
  save: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  tree: "M5 4v13h8M5 9h8m3 0h4m-4 8h4",
  theme: "M20 14A8 8 0 1 1 10 4a6.5 6.5 0 0 0 10 10z",
};

export const icon = (name) => symbol("icon", "0 0 24 24", ICONS[name]);
export const marker = (type) => symbol(`marker ${type}`, "-1.25 -1.25 2.5 2.5", SHAPES[type]);
export const button = (name, label, onclick) =>
  h("button.button", { "aria-label": label, ...(onclick && { onclick }) }, icon(name), h("span", label));
export const iconButton = (name, label, onclick) =>
  h("button.button.bare", { onclick, title: label, "aria-label": label }, icon(name));

let fading;

export function toast(message) {
  byId("toast").textContent = message;
  clearTimeout(fading);
  fading = setTimeout(() => byId("toast").replaceChildren(), 3000);
}
