// One unit's steps and postures, and the buttons that add to them.

import { LATER } from "./clock.js";
import { button, byId, dropDown, html } from "./dom.js";
import { stepWords } from "./language.js";
import { listFields, postureFields, removable } from "./postures.js";
import { portrait } from "./roster.js";
import { triggerFields } from "./triggers.js";

function heading(planning, unit) {
  const { units } = planning.force;
  const next = units[(units.indexOf(unit) + 1) % units.length];
  const name = html("span", {}, [
    html("strong", {}, unit.id),
    ` ${unit.name}`,
    html("small", {}, unit.state),
  ]);
  return html("header", { class: "unit" }, [
    portrait(planning, unit),
    name,
    next !== unit && button("Next", () => planning.choose(next.id), { id: "next-unit" }),
    button("Done", () => planning.choose(null), { id: "done", class: "primary" }),
  ]);
}

function timing({ timeline, force }, { times, end }) {
  const time = times.at(-1) ?? end;
  if (time === LATER) return "after this turn";
  if (!time) return "";
  return force.inTurns ? "this turn" : `on ${timeline.increments[time - 1].short}`;
}

function stepList(planning, unit) {
  const { force } = planning;
  const steps = force.steps(unit.id);
  const rewrite = (changed) => force.draft.setSteps(unit.id, changed);
  const remove = (n) => {
    const rest = steps.toSpliced(n, 1);
    rewrite(rest.length || unit.steps.length ? rest : undefined);
  };
  const repeats = (step, n) => {
    const times = force.counts.shoot.map((count) => ({ value: count, label: `${count}×` }));
    const set = (count) => rewrite(steps.with(n, { ...step, count }));
    const options = [{ value: undefined, label: "all turn" }, ...times];
    return dropDown(options, step.count, set, { "aria-label": "How many times" });
  };
  const item = (leg, n) =>
    removable(
      stepWords(force, {
        ...leg.step,
        count: force.verbs[leg.step.verb].repeats ? 0 : leg.step.count,
      }),
      () => remove(n),
      [
        force.verbs[leg.step.verb].repeats && repeats(leg.step, n),
        html(
          "small",
          { class: leg.fault && "fault" },
          leg.fault || leg.proviso || timing(planning, leg),
        ),
      ],
    );
  const list = html("ol", { class: "items" }, force.itinerary(unit.id).legs.map(item));
  if (force.draft.of(unit.id).steps) {
    return steps.length ? list : html("p", { class: "note" }, "It will stop where it is.");
  }
  if (!steps.length) return null;
  const choices = [button("Keep", () => rewrite(steps)), button("Stop", () => rewrite([]))];
  return [
    list,
    html(
      "p",
      { class: "note left" },
      html("small", {}, "From last turn. New steps replace these."),
      choices,
    ),
  ];
}

/** Asks for whatever a verb needs, and then adds the step. */
function begin(planning, unit, verb) {
  const { force, stage } = planning;
  const { label, help, takes } = force.verbs[verb];
  const outlook = force.outlook(unit.id);
  const add = (details) => planning.order({ verb, ...details });
  const ask = (options, act) => {
    const choices = options.map((option) => ({ label: `${option}`, action: () => act(option) }));
    stage.menu(label, [help], choices);
  };
  const obstacle = outlook.obstacle(verb);
  if (obstacle) stage.menu(label, [obstacle]);
  else if (verb === "load") ask(unit.carries, (id) => planning.fetch(id));
  else if (takes === "count") ask(force.counts[verb], (count) => add({ count }));
  else if (takes === "unit") {
    const others = force.units.filter((other) => other !== unit).map(({ id }) => id);
    ask(others, (id) => add({ unit: id }));
  } else if (takes === "posture") {
    const options = force.postures.flatMap((posture) => posture.options.map(({ value }) => value));
    ask(options, (words) => add({ words }));
  } else if (takes === "hex") {
    const whyNot = (hex) => outlook.targetFault(verb, hex);
    const offered = force.board.hexes.filter((hex) => !whyNot(hex));
    if (offered.length)
      planning.askForHex(`${label}: pick a hex`, offered, (hex) => add({ hex }), whyNot);
    else stage.menu(label, [`There is no hex for that within its reach of ${outlook.hex}.`]);
  } else add({});
}

function stepButtons(planning, unit) {
  const { force } = planning;
  const outlook = force.outlook(unit.id);
  const offered = Object.entries(force.verbs).filter(
    ([verb, { label }]) =>
      label && verb in unit.abilities && (unit.carries.length || !verb.endsWith("load")),
  );
  const barred = ([verb]) => Boolean(outlook.obstacle(verb));
  offered.sort((a, b) => barred(a) - barred(b));
  const chips = offered.map(([verb, { label, help }]) => {
    const attributes = { id: `add-${verb}`, title: help, class: outlook.obstacle(verb) && "dim" };
    return button(label, () => begin(planning, unit, verb), attributes);
  });
  const toPostures = () => byId("postures").scrollIntoView({ behavior: "smooth" });
  const shortcut = button("Postures ↓", toPostures, { id: "to-postures" });
  return chips.length > 0 && html("div", { class: "chips verbs" }, shortcut, chips);
}

/** For rules in which units act one at a time, in the order listed. */
function precedence({ draft }, id) {
  const place = Object.keys(draft.orders.units).indexOf(id) + 1;
  const words = place ? `Number ${place} to act.` : "Acts after the units with new orders.";
  const first = place !== 1 && button("Act first", () => draft.putFirst(id), { id: "act-first" });
  return html("p", { class: "note left" }, html("small", {}, words), first);
}

export function unitSheet(planning) {
  const { force, chosen } = planning;
  const unit = force.unit(chosen);
  const ordered = Object.hasOwn(force.draft.orders.units, chosen);
  return [
    heading(planning, unit),
    stepList(planning, unit),
    stepButtons(planning, unit),
    force.inTurns && force.turn > 0 && precedence(force, chosen),
    html("h3", { id: "postures" }, "Postures"),
    postureFields(force, chosen),
    listFields(planning),
    "when" in unit.postures && triggerFields(planning),
    ordered && button(`Take back ${chosen}'s orders`, () => force.draft.forget(chosen)),
  ];
}
