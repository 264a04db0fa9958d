// The player's units, as the draft would have them.

import { Draft } from "./draft.js";
import { distance } from "./hexes.js";
import { Itinerary } from "./itinerary.js";
import { Network } from "./routes.js";

export class Force {
  #itineraries = new Map();

  constructor(plan, board, onChange) {
    Object.assign(this, plan, { board });
    this.networks = plan.networks.map((costs) => new Network(board, costs, plan.mines));
    this.draft = new Draft(plan.key, () => {
      this.#itineraries.clear();
      onChange();
    });
  }

  unit(id) {
    return this.units.find((unit) => unit.id === id);
  }

  networkOf(unit) {
    return this.networks[unit.network];
  }

  /** Its new steps, or else those that it has yet to finish. */
  steps(id) {
    return this.draft.of(id).steps ?? this.unit(id).steps;
  }

  /** The posture that will be in force. */
  posture(id, key) {
    const given = this.draft.of(id).postures[key] ?? this.draft.orders.defaults[key];
    return given ?? this.unit(id).postures[key];
  }

  itinerary(id) {
    if (!this.#itineraries.has(id)) {
      this.#itineraries.set(id, null); // ends the circle when two units wait for each other
      this.#itineraries.set(id, this.tryOut(id, this.steps(id)));
    }
    return this.#itineraries.get(id);
  }

  /** Where a new step would start from. New steps replace unfinished ones. */
  outlook(id, ...more) {
    return this.tryOut(id, [...(this.draft.of(id).steps ?? []), ...more]);
  }

  tryOut(id, steps) {
    return new Itinerary(this, this.unit(id), steps, (other) => this.itinerary(other));
  }

  addSteps(id, ...steps) {
    this.draft.setSteps(id, [...(this.draft.of(id).steps ?? []), ...steps]);
  }

  /** Adds a name to a posture that is a list, or takes it off. */
  toggle(id, key, name) {
    const names = this.posture(id, key);
    const without = names.filter((other) => other !== name);
    this.draft.setPosture(id, key, names.includes(name) ? without : [...names, name]);
  }

  /** An area goes by its number. Having none is no limit. */
  inArea(area, hex) {
    return area === undefined || this.areas[area][this.board.indexOf(hex)] === "1";
  }

  /** Undefined where the page was not told. */
  inSight(from, hex) {
    const [range, hidden] = this.blindSpots[from] ?? [1, ""];
    return distance(from, hex) <= range ? !` ${hidden} `.includes(` ${hex} `) : undefined;
  }

  zoneOf({ abilities }) {
    return abilities.deploy ? this.board.marked(this.areas[abilities.deploy.targets]) : [];
  }

  /** Every unit's zone together. It is empty after turn 0. */
  setUpGround() {
    return [...new Set(this.units.flatMap((unit) => this.zoneOf(unit)))];
  }

  /** Where a unit will stand after an increment, unless it is aboard another. */
  hexAfter(id, increment) {
    const own = this.itinerary(id);
    if (own.legs[0]?.step.verb === "deploy") return own.legs[0].step.hex;
    const drops = this.units.map((carrier) => this.itinerary(carrier.id).dropOf(id));
    const drop = drops.find((leg) => leg?.end <= increment);
    return own.enteredBy(increment) ?? drop?.from ?? own.unit.hex;
  }

  /** The hexes that a unit could be set up in, as the others now stand. */
  freeGround(id) {
    const placed = (unit) => !unit.abilities.deploy || this.steps(unit.id).length;
    const others = this.units.filter((unit) => unit.id !== id && !unit.carrier && !unit.absent);
    const taken = others.filter(placed).map((unit) => this.hexAfter(unit.id, 0));
    const hasRoom = (hex) => taken.filter((other) => other === hex).length < this.stacking;
    return this.zoneOf(this.unit(id)).filter(hasRoom);
  }

  /** Each `fault` or each `proviso` of the new steps, as `{ id, words }`. */
  remarks(kind) {
    const rewritten = this.units.filter(({ id }) => this.draft.of(id).steps);
    return rewritten.flatMap(({ id }) =>
      this.itinerary(id).legs.flatMap((leg) => (leg[kind] ? [{ id, words: leg[kind] }] : [])),
    );
  }
}
