// The list of units, with what each is to do.

import { button, html } from "./dom.js";
import { orderWords, stepsWords } from "./language.js";
import { postureFields } from "./postures.js";

export function portrait({ stage }, unit) {
  return html("img", { class: "portrait", src: stage.sprites[unit.sprite], alt: "" });
}

function row(planning, unit) {
  const { force } = planning;
  const given = orderWords(force, unit.id);
  const carried = unit.steps.length > 0 && `Goes on: ${stepsWords(force, unit.id)}`;
  const text = html("span", {}, [
    html("strong", {}, unit.id),
    ` ${unit.name}`,
    html("small", { class: given && "given" }, given || carried || unit.state),
  ]);
  const attributes = { class: "unit", "data-unit": unit.id };
  return button([portrait(planning, unit), text], () => planning.choose(unit.id), attributes);
}

export function roster(planning) {
  const rows = planning.force.units.map((unit) => row(planning, unit));
  return [
    html("div", { class: "roster" }, rows),
    html("h3", {}, "Postures for every unit"),
    postureFields(planning.force, null),
  ];
}
