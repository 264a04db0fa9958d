// Draws the plan: every unit's route, and the chosen unit's reach and targets.

import { LATER } from "./clock.js";
import { aim, area, cursor, numeral, tag, trail } from "./marks.js";

const TOP_LAYER = 3;

/** Solid for this turn, and dashed beyond it. */
export function routeMarks(legs, kind, colour) {
  const moves = legs.filter(({ path }) => path.length);
  if (!moves.length) return [];
  const hexes = [moves[0].from, ...moves.flatMap(({ path }) => path)];
  const soon = moves.flatMap(({ times }) => times).filter((time) => time < LATER).length;
  return [
    trail(hexes.slice(soon), `${kind} later`, colour),
    trail(hexes.slice(0, soon + 1), kind, colour),
  ];
}

/** Where units take turns to move, all of a move is in one phase, which goes without saying. */
export function arrivalTag(force, { path, times }, kind) {
  const time = times.at(-1);
  if (!path.length || Number.isNaN(time)) return null;
  const words = time === LATER ? "later" : force.inTurns ? "✓" : String(time);
  return tag(path.at(-1), words, kind, 26);
}

function aims({ legs }) {
  const aimed = legs.filter(({ step }) => step.hex && !["move", "deploy"].includes(step.verb));
  return aimed.map(({ from, step }) => aim(from, step.hex));
}

function deeds(force, { legs }) {
  const labels = new Map();
  for (const { step, from } of legs) {
    if (["move", "deploy", "posture"].includes(step.verb)) continue;
    labels.set(from, [...(labels.get(from) ?? []), force.verbs[step.verb].words]);
  }
  return [...labels].map(([hex, words]) => tag(hex, words.join(", "), "deed", -42));
}

function reachMarks(force, id) {
  const reach = force.outlook(id).reach();
  const numerals = force.inTurns ? [] : [...reach].map(([hex, n]) => numeral(hex, String(n)));
  return [area([...reach.keys()], "reach"), numerals];
}

function targetMarks(force, id, pieces) {
  return (force.posture(id, "targets") ?? []).map((name, n) => {
    const hex = pieces.find((piece) => piece.id === name)?.hex ?? name;
    return force.board.hexes.includes(hex) && [cursor(hex, "aim"), tag(hex, `${n + 1}`, "aim", 38)];
  });
}

/** The pieces as the plan has them after an increment. */
export function plannedPieces(force, scene, increment) {
  const present = force.units.filter(({ absent }) => !absent);
  const riders = present.map(({ id }) => force.itinerary(id).passengerAfter(increment));
  const own = present.flatMap(({ id, sprite, hits, about }, n) => {
    if (riders.includes(id)) return [];
    const rider = force.unit(riders[n]);
    const hex = force.hexAfter(id, increment);
    const notes = rider ? [about, rider.about] : [about];
    const load = { rider: rider?.sprite, aboard: rider?.id };
    return [{ id, hex, sprite, hits, about: notes, layer: TOP_LAYER, ...load }];
  });
  return [...scene.pictures.at(-1).filter(({ id }) => !force.unit(id)), ...own];
}

/** `offered` is the hexes that may be tapped, in place of the chosen unit's reach. */
export function planMarks({ force, scene, pieces, chosen, offered }) {
  const others = force.units.filter(({ id }) => id !== chosen).map(({ id }) => force.itinerary(id));
  const ground = [scene.fog, scene.goals, scene.ambushes(force.lastIncrement)];
  const faint = chosen ? "faint" : "";
  const routes = others.map((other) => [routeMarks(other.legs, faint, force.colour), aims(other)]);
  if (!chosen) {
    const air = others.map((other) => deeds(force, other));
    return { ground: [ground, area(offered, "offered"), routes], air };
  }
  const own = force.itinerary(chosen);
  return {
    ground: [
      ground,
      offered ? area(offered, "offered") : reachMarks(force, chosen),
      routes,
      routeMarks(own.legs, "chosen"),
    ],
    air: [
      aims(own),
      targetMarks(force, chosen, pieces),
      own.legs.map((leg) => arrivalTag(force, leg, "chosen")),
      deeds(force, own),
    ],
  };
}
