// Finds ways over a network whose every cost was worked out by the referee's own rules.

import { around, columnRow, distance, hexLabel } from "./hexes.js";

const BARRED = 35; // the character code that stands for a cost of 0: no way through

export class Network {
  /** `costs` has six characters for each hex: the cost of the step to each neighbour. */
  constructor(board, costs, avoid) {
    Object.assign(this, { board, costs });
    this.avoid = new Set(avoid);
  }

  /** `[hex, cost]` for each neighbour that can be entered. */
  exits(hex) {
    const { board } = this;
    const index = board.indexOf(hex);
    return around(Math.floor(index / board.rows), index % board.rows).flatMap(
      ([column, row], n) => {
        const cost = this.costs.charCodeAt(6 * index + n) - BARRED;
        return cost ? [[board.hexes[column * board.rows + row], cost]] : [];
      },
    );
  }

  cost(from, to) {
    return this.exits(from).find(([hex]) => hex === to)?.[1];
  }

  /** The hex straight on from a neighbour, if both can be entered. */
  beyond(from, hex) {
    const side = around(...columnRow(from)).findIndex((near) => hexLabel(...near) === hex);
    const next = this.cost(from, hex) && hexLabel(...around(...columnRow(hex))[side]);
    return next && this.cost(hex, next) ? next : null;
  }

  /** Yields `{ hex, cost, previous, tied }`, cheapest first. `tied` if two ways cost the same. */
  *spread(start) {
    const best = new Map([[start, { hex: start, cost: 0, previous: null, tied: false }]]);
    const queues = [[best.get(start)]];
    for (let cost = 0; cost < queues.length; cost++) {
      for (const here of queues[cost] ?? []) {
        if (best.get(here.hex) !== here) continue;
        yield here;
        if (here.previous && this.avoid.has(here.hex)) continue;
        for (const [hex, step] of this.exits(here.hex)) {
          const known = best.get(hex);
          if (known?.cost === cost + step) known.tied = true;
          if (known && known.cost <= cost + step) continue;
          best.set(hex, { hex, cost: cost + step, previous: here, tied: here.tied });
          queues[cost + step] ??= [];
          queues[cost + step].push(best.get(hex));
        }
      }
    }
  }

  /** The hexes to enter on the way to `goal`, or null. A neighbour is entered directly. */
  route(start, goal) {
    if (this.cost(start, goal)) return [goal];
    const way = this.#search(start, goal);
    return way?.map(({ hex }) => hex) ?? null;
  }

  /** The fewest of a route's hexes to name, so that the referee can take no other way. */
  waypoints(start, route) {
    const named = [];
    for (let [from, done] = [start, 0]; done < route.length; ) {
      const way = this.#search(from, route.at(-1)) ?? [];
      const sure = ({ hex, tied }, n) => !tied && hex === route[done + n];
      const doubt = way.findIndex((found, n) => !sure(found, n));
      let length = Math.max(doubt < 0 ? way.length : doubt, 1);
      while (length > 1 && distance(from, route[done + length - 1]) === 1) length--;
      done += length;
      from = route[done - 1];
      named.push(from);
    }
    return named;
  }

  #search(start, goal) {
    for (const found of this.spread(start)) {
      if (found.hex !== goal) continue;
      const way = [];
      for (let at = found; at.previous; at = at.previous) way.unshift(at);
      return way;
    }
    return null;
  }
}
