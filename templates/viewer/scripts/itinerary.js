// Where a unit's steps will take it and when, if it meets no enemy.

import { Clock, LATER } from "./clock.js";
import { distance } from "./hexes.js";

export class Itinerary {
  /** For each step: `{ step, from, path, times, end, sure, fault, proviso }`. */
  legs = [];
  /** False once a step has ended somewhere that cannot be foretold. */
  sure = true;

  /** `other(id)` gives another unit's itinerary, or null if that one depends on this. */
  constructor(force, unit, steps, other) {
    Object.assign(this, { force, unit, other, hex: unit.start, passenger: unit.passenger });
    this.network = force.networkOf(unit);
    this.clock = new Clock({ beats: unit.beats, inOneGo: force.inTurns });
    if (unit.carrier) this.#ride(unit.carrier);
    for (const step of steps) {
      const leg = { step, from: this.hex, path: [], times: [], sure: this.sure };
      leg.fault = this.obstacle(step.verb) || this.targetFault(step.verb, step.hex);
      leg.proviso = this.#proviso(step);
      this.#take(step, leg);
      this.legs.push({ ...leg, end: this.clock.now });
    }
  }

  /** Why such a step could not come next, or "". */
  obstacle(verb) {
    const { sites, where } = this.unit.abilities[verb] ?? {};
    if (this.legs.at(-1)?.step.verb === "exit") return "It will have left the map.";
    if (verb === "unload" && !this.passenger) return "It has no passenger.";
    if (verb === "load" && this.passenger) return "It already has a passenger.";
    if (this.aboard && this.force.verbs[verb].afoot) return `First have ${this.aboard} unload it.`;
    if (!this.sure || this.force.inArea(sites, this.hex)) return "";
    return `It must be ${where}, and ${this.hex} is not.`;
  }

  /** Why such a step could not be aimed at this hex, or "". */
  targetFault(verb, hex) {
    const { nearest = 0, range, sight, targets, through } = this.unit.abilities[verb] ?? {};
    if (!hex) return "";
    if (!this.force.inArea(targets, hex)) return `That cannot be done to ${hex}.`;
    if (!range || !this.sure) return "";
    const gap = distance(this.hex, hex);
    if (gap < nearest || gap > range) return `${hex} is out of its reach from ${this.hex}.`;
    if (through && !this.network.beyond(this.hex, hex)) return `It could not drive on past ${hex}.`;
    const blind = gap <= sight && this.force.inSight(this.hex, hex) === false;
    return blind ? `${hex} cannot be seen from ${this.hex}.` : "";
  }

  /** What only the referee can confirm of a step that has no fault, or "". */
  #proviso({ verb, hex }) {
    const { sight } = this.unit.abilities[verb] ?? {};
    if (verb === "move" && !this.sure) return "By the quickest way from wherever it is.";
    const needed = hex && distance(this.hex, hex) <= sight;
    const untested = needed && this.force.inSight(this.hex, hex) === undefined;
    return untested ? `Refused unless ${this.hex} can see ${hex}.` : "";
  }

  /** Each hex that it could still enter this turn, with the increment when it would. */
  reach() {
    if (!this.unit.abilities.move || this.obstacle("move")) return new Map();
    return new Map([...this.#entries()].map(([hex, { clock }]) => [hex, clock.began]));
  }

  /** For each, `{ clock, path }` by the cheapest of the ways that enter it this turn. */
  #entries() {
    const { network } = this;
    const entries = new Map([[this.hex, { clock: this.clock, path: [] }]]);
    for (const { hex: here, cost: gone } of network.spread(this.hex)) {
      if (this.clock.unknown || gone >= 2 * this.unit.beats.length) break;
      const from = entries.get(here);
      if (!from || (from.path.length && network.avoid.has(here))) continue;
      for (const [hex, cost] of network.exits(here)) {
        const clock = from.clock.spend(cost);
        if (clock.began === LATER || entries.get(hex)?.cost <= gone + cost) continue;
        if (hex !== this.hex)
          entries.set(hex, { clock, path: [...from.path, hex], cost: gone + cost });
      }
    }
    entries.delete(this.hex);
    return entries;
  }

  /** A neighbour is entered directly, and a way that gets there this turn beats a cheaper one. */
  #wayTo(goal) {
    const far = !this.network.cost(this.hex, goal);
    return (far && this.#entries().get(goal)?.path) || this.network.route(this.hex, goal);
  }

  /** The last hex that it has entered by then, if any. */
  enteredBy(increment) {
    const entered = this.legs.flatMap(({ path, times }) =>
      path.filter((_, n) => times[n] <= increment),
    );
    return entered.at(-1);
  }

  passengerAfter(increment) {
    const changes = ({ step, end }) => ["load", "unload"].includes(step.verb) && end <= increment;
    const last = this.legs.findLast(changes);
    return last ? last.step.unit : this.unit.passenger;
  }

  /** The leg on which it sets this unit down. */
  dropOf(id) {
    return this.legs.find((leg) => leg.unloads === id);
  }

  #take(step, leg) {
    const { mf, increments, through } = this.unit.abilities[step.verb] ?? {};
    if (step.verb === "load") this.#meet(step.unit);
    if (step.verb === "move") this.#move(step, leg);
    else if (step.verb === "deploy") this.hex = step.hex;
    else if (step.verb === "wait") this.#pass(this.clock.now + step.count);
    else if (step.verb === "wait_until") this.#pass(step.count - 1);
    else if (step.verb === "wait_for") this.#waitFor(step.unit);
    else if (through) this.#charge(step, leg);
    else if (mf) this.clock = this.clock.spend(2 * mf);
    else if (increments) this.#pass(this.clock.now + increments);
    else this.#pass(step.verb === "posture" ? this.clock.now : Number.NaN);
    if (step.verb === "unload") leg.unloads = this.passenger;
    if (["load", "unload"].includes(step.verb)) this.passenger = step.unit;
    if (this.force.verbs[step.verb].wanders) this.sure = false;
  }

  #pass(increment) {
    this.clock = this.clock.pass(increment > this.force.lastIncrement ? LATER : increment);
  }

  #move(step, leg) {
    const kept = step.from === this.hex && step.path;
    const path = kept || this.#wayTo(step.hex);
    if (!path) leg.fault ||= `It has no way to ${step.hex}.`;
    leg.path = path ?? [];
    for (const hex of leg.path) {
      this.clock = this.clock.spend(this.network.cost(this.hex, hex));
      leg.times.push(this.clock.began);
      this.hex = hex;
    }
    if (path) this.sure = true;
  }

  #charge({ hex }, leg) {
    const beyond = hex && this.sure && this.network.beyond(this.hex, hex);
    this.clock = this.clock.blur();
    this.sure = Boolean(beyond);
    if (!beyond) return;
    Object.assign(leg, { path: [hex, beyond], times: [Number.NaN, Number.NaN] });
    this.hex = beyond;
  }

  /** A carrier waits for a passenger who is on the way. */
  #meet(id) {
    const other = this.other(id);
    const boarding = other?.legs.findIndex(({ step }) => step.unit === this.unit.id) ?? 0;
    const before = other?.legs.slice(0, boarding < 0 ? undefined : boarding) ?? [];
    this.#pass(before.findLast(({ path }) => path.length)?.end ?? 0);
  }

  #waitFor(id) {
    const other = this.other(id);
    if (other?.dropOf(this.unit.id)) this.#ride(id);
    this.#pass(other ? other.clock.now : Number.NaN);
  }

  #ride(carrier) {
    const drop = this.other(carrier)?.dropOf(this.unit.id);
    this.aboard = drop ? "" : carrier;
    if (!drop) return;
    this.hex = drop.from;
    this.sure = drop.sure;
    this.#pass(drop.end);
  }
}
