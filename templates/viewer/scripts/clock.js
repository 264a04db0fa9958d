// A unit's place in the turn, counted off against the increments on which it is said to move.

export const LATER = Number.POSITIVE_INFINITY;

/** Never changed: each method gives a new one. `now` is NaN once nobody could foretell it. */
export class Clock {
  /**
   * `pace.beats` has an increment for each MF, and `halves` is the halves of an MF that are gone.
   * With `pace.inOneGo`, all of a unit's move is made at once.
   */
  constructor(pace, now = 0, halves = 0) {
    Object.assign(this, { pace, now, halves });
  }

  get unknown() {
    return Number.isNaN(this.now);
  }

  /** After spending so many halves. `began` is the increment on which it started to. */
  spend(halves) {
    if (this.unknown) return this.blur();
    const first = halves > 1 ? this.#afresh() : this.halves;
    const beat = (half) => this.pace.beats[half >> 1] ?? LATER;
    const after = new Clock(this.pace, beat(first + halves - 1), first + halves);
    return Object.assign(after, { began: beat(first) });
  }

  /** Once increment `n` has gone by. */
  pass(n) {
    if (this.unknown || Number.isNaN(n)) return this.blur();
    if (n <= this.now) return new Clock(this.pace, this.now, this.#afresh());
    return new Clock(this.pace, n, 2 * this.pace.beats.filter((beat) => beat <= n).length);
  }

  /** Half an MF that is left over is good only for another half, on the same increment. */
  #afresh() {
    return this.pace.inOneGo ? this.halves : this.halves + (this.halves % 2);
  }

  blur() {
    return Object.assign(new Clock(this.pace, Number.NaN), { began: Number.NaN });
  }
}
