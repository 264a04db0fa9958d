// A unit's place in the turn, counted off against the increments on which it is said to move.

export const LATER = Number.POSITIVE_INFINITY;

/** Never changed: each method gives a new one. `now` is NaN once nobody could foretell it. */
export class Clock {
  /** `beats` has an increment for each MF, and `halves` is the halves of an MF that are gone. */
  constructor(beats, now = 0, halves = 0) {
    Object.assign(this, { beats, now, halves });
  }

  get unknown() {
    return Number.isNaN(this.now);
  }

  /** After spending so many halves. `began` is the increment on which it started to. */
  spend(halves) {
    if (this.unknown) return this.blur();
    const first = halves > 1 ? this.halves + (this.halves % 2) : this.halves;
    const beat = (half) => this.beats[half >> 1] ?? LATER;
    const after = new Clock(this.beats, beat(first + halves - 1), first + halves);
    return Object.assign(after, { began: beat(first) });
  }

  /** Once increment `n` has gone by. */
  pass(n) {
    if (this.unknown || Number.isNaN(n)) return this.blur();
    if (n <= this.now) return new Clock(this.beats, this.now, this.halves + (this.halves % 2));
    return new Clock(this.beats, n, 2 * this.beats.filter((beat) => beat <= n).length);
  }

  blur() {
    return Object.assign(new Clock(this.beats, Number.NaN), { began: Number.NaN });
  }
}
