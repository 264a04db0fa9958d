// The scrubber under the map, from the start of the turn (0) to its last increment.

import { byId, fill, html, onKey } from "./dom.js";

const BEAT = 420; // milliseconds
const BUSY_BEAT = 1300;

export class Timeline {
  now = 0;
  #timer = null;
  #slider = byId("slider");

  constructor(increments) {
    this.increments = increments;
    this.last = increments.length;
    this.#slider.max = this.last;
    this.#slider.oninput = () => this.seek(Number(this.#slider.value));
    byId("play").onclick = () => (this.#timer ? this.pause() : this.play());
    onKey((event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (step && !byId("timeline").hidden)
        this.seek(Math.min(Math.max(this.now + step, 0), this.last));
    });
  }

  /** `busy` holds the increments that deserve a mark and a longer look. A `still` has no time. */
  attach({ onChange, onEnd, busy = new Set(), still }, now) {
    byId("timeline").hidden = still;
    Object.assign(this, { onChange, onEnd, busy });
    const ticks = [{ short: "0", name: "Start" }, ...this.increments].map(
      ({ name, short, fire }, n) => {
        const kind = `${fire ? "fire" : ""} ${busy.has(n) ? "busy" : ""}`;
        return html("span", { class: kind }, this.last > 6 ? short : name.split(" ")[0]);
      },
    );
    fill(byId("ticks"), ticks);
    this.seek(now);
  }

  nameOf(n) {
    return n ? this.increments[n - 1].name : "Start of the turn";
  }

  seek(n) {
    this.pause();
    this.#show(n);
  }

  play() {
    this.#show(this.now === this.last ? 0 : this.now);
    byId("play").setAttribute("aria-pressed", true);
    this.#wait();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    byId("play").setAttribute("aria-pressed", false);
  }

  #wait() {
    const advance = () => {
      if (this.now < this.last) {
        this.#show(this.now + 1);
        this.#wait();
      } else {
        this.pause();
        this.onEnd?.();
      }
    };
    this.#timer = setTimeout(advance, this.busy.has(this.now) ? BUSY_BEAT : BEAT);
  }

  #show(n) {
    this.now = n;
    this.#slider.value = n;
    this.#slider.setAttribute("aria-valuetext", this.nameOf(n));
    [...byId("ticks").children].forEach((tick, at) => tick.classList.toggle("now", at === n));
    this.onChange();
  }
}
