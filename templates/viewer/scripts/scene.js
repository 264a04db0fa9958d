// One seat's picture of a turn, unpacked from the changes that each increment made.

import { aim, objective, shade } from "./marks.js";

export class Scene {
  constructor(data, board) {
    Object.assign(this, data);
    const pieces = new Map();
    /** The pieces after each increment. */
    this.pictures = data.frames.map(({ changes }) => {
      for (const [id, change] of Object.entries(changes)) {
        if (change) pieces.set(id, { id, ...pieces.get(id), ...change });
        else pieces.delete(id);
      }
      return [...pieces.values()];
    });
    this.fog = shade(board.marked(data.unseen), "fog");
    this.goals = data.objectives.map(objective);
  }

  /** The way that each piece has come by increment `n`. */
  tracks(n) {
    const tracks = new Map();
    for (const { moves } of this.frames.slice(0, n + 1)) {
      for (const [id, from, to, colour] of moves) {
        const own = tracks.get(id) ?? [];
        if (own.at(-1)?.hexes.at(-1) === from) own.at(-1).hexes.push(to);
        else own.push({ hexes: [from, to], colour });
        tracks.set(id, own);
      }
    }
    return [...tracks.values()].flat();
  }

  /** The hexes that matter to the whole turn. */
  extent() {
    const forces = [this.pictures[0], this.pictures.at(-1)].flat().filter(({ layer }) => layer);
    const action = this.frames.flatMap((_, n) => this.action(n));
    return [...forces.map(({ hex }) => hex), ...action, ...this.objectives.flat()];
  }

  /** The hexes where there is fire on increment `n`, or else movement. */
  action(n) {
    const { shots, moves } = this.frames[n];
    const fire = shots.flatMap(({ hex, origins }) => [hex, ...origins]);
    return fire.length ? fire : moves.map(([, , to]) => to);
  }

  ambushes(n) {
    return this.pictures[n].map(({ hex, ambush }) => ambush && aim(hex, ambush));
  }
}
