// The fields that set postures, for one unit or for all.

import { button, dropDown, html } from "./dom.js";

export function removable(words, remove, extras) {
  const cross = button("×", remove, { class: "plain", "aria-label": `Remove ${words}` });
  return html("li", {}, html("span", {}, words), extras, cross);
}

function field(force, id, { key, label, options }) {
  const chosen = id ? force.posture(id, key) : force.draft.orders.defaults[key];
  const listed = options.some(({ value }) => value === chosen);
  const unlisted = id ? !listed && { value: chosen, label: chosen } : { label: "As each has it" };
  const set = (value) => force.draft.setPosture(id, key, value);
  const all = unlisted ? [unlisted, ...options] : options;
  return html("label", {}, label, dropDown(all, chosen, set, { id: `posture-${key}` }));
}

/** For all units if there is no `id`. */
export function postureFields(force, id) {
  const heeded = force.postures.filter(({ key }) => !id || key in force.unit(id).postures);
  const fields = heeded.map((posture) => field(force, id, posture));
  return html("div", { class: "fields" }, fields);
}

function listField(planning, key, title, names, more = []) {
  const { force, chosen, stage } = planning;
  if (!(key in force.unit(chosen).postures)) return null;
  const listed = force.posture(chosen, key);
  const toggle = (name) => () => force.toggle(chosen, key, name);
  const left = names.filter((name) => !listed.includes(name));
  const choices = [...left.map((name) => ({ label: name, action: toggle(name) })), ...more];
  const add = button("Add", () => stage.menu(title, [], choices), { id: `add-${key}` });
  const items = listed.map((name) => removable(name, toggle(name)));
  return [html("h3", {}, title, add), html("ol", { class: "items" }, items)];
}

/** The postures that are lists of names. */
export function listFields(planning) {
  const { force, chosen, scene } = planning;
  const enemies = scene.pictures.at(-1).flatMap(({ id, enemy }) => (enemy ? [id] : []));
  const friends = force.units.flatMap(({ id, armed }) => (armed && id !== chosen ? [id] : []));
  const pointAt = () =>
    planning.askForHex("Pick a hex to target", [], (hex) => force.toggle(chosen, "targets", hex));
  const aHex = [{ label: "A hex…", action: pointAt }];
  return [
    listField(planning, "targets", "Targets, best first", [...enemies, ...force.classes], aHex),
    listField(planning, "combine", "Fires together with", friends),
  ];
}
