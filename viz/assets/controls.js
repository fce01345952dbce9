// The legend and the filters' form. Each control writes to the address, and is set from it.

import * as data from "./data.js";
import { button, byId, h, marker } from "./dom.js";
import { FILTERS, active, chosenVenue } from "./filters.js";
import { SHAPES, phrase } from "./look.js";
import { go, state, without } from "./state.js";

const setters = [];
const types = Object.keys(SHAPES).filter((type) => data.ids.some((_, node) => data.typeOf(node) === type));

function toggle(selector, name, ...content) {
  const hidden = () => state.getAll("hide");
  const onclick = () =>
    go({ hide: hidden().includes(name) ? hidden().filter((other) => other !== name) : [...hidden(), name] });
  const element = h(selector, { onclick, title: "Show or hide" }, content);
  setters.push(() => element.setAttribute("aria-pressed", !hidden().includes(name)));
  return element;
}

/** Shows one type alone, or if it is alone already, all of them again. */
function only(selector, type, ...content) {
  const onclick = () => {
    const [others, hidden] = [types.filter((other) => other !== type), state.getAll("hide")];
    const isAlone = !hidden.includes(type) && others.every((other) => hidden.includes(other));
    go({ hide: [...hidden.filter((name) => !types.includes(name)), ...(isAlone ? [] : others)] });
  };
  return h(selector, { onclick, "aria-label": `Only ${type.toLowerCase()}s` }, content);
}

function choice(key, label, values, any = "Any") {
  const options = [h("option", { value: "" }, any), values.map((value) => h("option", { value }, value))];
  const select = h("select", { "aria-label": label, onchange: () => go({ [key]: select.value || null }) }, options);
  setters.push(() => (select.value = (key === "venue" ? chosenVenue() : state.get(key)) ?? ""));
  return h("label", h("span", label), select);
}

function confidence() {
  // One drag is one step of the history.
  let isDragged = false;
  const oninput = () => {
    go({ confidence: Number(slider.value) || null }, { replace: isDragged });
    isDragged = true;
  };
  const onchange = () => (isDragged = false);
  const slider = h("input", {
    type: "range",
    min: 0,
    max: 95,
    step: 5,
    "aria-label": "Least confidence",
    oninput,
    onchange,
  });
  const shown = h("span");
  setters.push(() => {
    slider.value = state.get("confidence") ?? 0;
    shown.textContent = `Least confidence: ${slider.value}%`;
  });
  return h("label", shown, slider);
}

const distinct = (values) => [...new Set(values)].filter(Boolean).sort();

/** The button that opens the filters, with the form. */
export function filterControls() {
  const [years, venues] = [distinct(data.years), distinct(data.venues)];
  const relations = data.relations.filter((relation) => !relation.startsWith("RESULT_") && relation !== "REPORTS");
  const form = h(
    "div.popup",
    { id: "filters", popover: "auto" },
    h("div.pair", years.length > 1 && [choice("from", "From year", years), choice("to", "To year", years)]),
    venues.length > 1 && choice("venue", "Venue", venues),
    h("div.pair", confidence(), choice("papers", "Least papers", [2, 3, 5, 10, 20, 50, 100], "1")),
    h("span", "One type alone"),
    h(
      "div.chips",
      types.map((type) => only("button.chip", type, marker(type), type)),
    ),
    h("span", "Relations"),
    h(
      "div.chips",
      relations.map((relation) => toggle("button.chip", relation, phrase(relation))),
    ),
    h("button.more", { onclick: () => go(without(FILTERS)) }, "Clear all filters"),
  );
  const opener = button("filter", "Filters");
  const badge = opener.appendChild(h("b.badge"));
  opener.setAttribute("popovertarget", "filters");
  setters.push(() => (badge.textContent = active.length || ""));
  const entry = (type) => h("div", toggle("button", type, marker(type), type), only("button.only", type, "only"));
  byId("legend").append(...types.map(entry));
  return [opener, form];
}

export const updateControls = () => setters.forEach((setter) => setter());
