// A unit's "when" orders, put together from a few questions.

import { button, html } from "./dom.js";
import { removable } from "./postures.js";

const RANGES = [1, 2, 3, 4, 5, 6, 8, 10];

function ask({ stage }, title, answers) {
  const choices = answers.filter(Boolean).map(([label, action]) => ({ label, action }));
  stage.menu(title, [], choices);
}

function askCondition(planning, next) {
  const askRange = (condition) =>
    ask(planning, "How near?", [
      ["At any range", () => next(condition)],
      ...RANGES.map((range) => [`Within ${range}`, () => next(`${condition} within ${range}`)]),
    ]);
  const askHex = () =>
    planning.askForHex("Pick the hex to watch", [], (at) => next(`enemy in ${at}`));
  ask(planning, `When ${planning.chosen}…`, [
    ["sees any enemy", () => askRange("contact")],
    ...planning.force.classes.map((name) => [`sees ${name}`, () => askRange(`contact ${name}`)]),
    ["is attacked", () => next("attacked")],
    ...[1, 2, 3].map((hits) => [`has ${hits} of 4 hits`, () => next(`hits ${hits}`)]),
    ["learns of an enemy in a hex", askHex],
  ]);
}

function askResponse(planning, done) {
  const unit = planning.force.unit(planning.chosen);
  const say = (words) => [words, () => done(words)];
  const hexes = planning.force.board.hexes;
  const askHex = () => {
    const reachable = [...planning.force.networkOf(unit).spread(unit.hex)].map(({ hex }) => hex);
    const offered = reachable.length < hexes.length ? reachable : [];
    planning.askForHex("Pick where it should go", offered, (hex) => done(`move ${hex}`));
  };
  const fire = planning.force.postures.find(({ key }) => key === "fire" && key in unit.postures);
  ask(planning, "Then…", [
    "move" in unit.abilities && ["move to a hex", askHex],
    "take_cover" in unit.abilities && say("take cover"),
    say("stop"),
    ...(fire?.options ?? []).map(({ value }) => say(value)),
  ]);
}

export function triggerFields(planning) {
  const { force, chosen } = planning;
  const toggle = (words) => force.toggle(chosen, "when", words);
  const compose = () =>
    askCondition(planning, (condition) =>
      askResponse(planning, (response) => toggle(`when ${condition} then ${response}`)),
    );
  const items = force.posture(chosen, "when").map((words) => removable(words, () => toggle(words)));
  return [
    html("h3", {}, "If something happens", button("Add", compose, { id: "add-when" })),
    html("ol", { class: "items" }, items),
  ];
}
