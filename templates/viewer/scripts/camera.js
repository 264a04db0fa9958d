// Which part of the map shows: drag to pan, pinch or scroll to zoom, and tell taps from both.

import { centre, RADIUS } from "./hexes.js";

const TAP_SLOP = 9; // pixels that a finger may slip in a tap
const CLOSEST = 1.5; // these four are pixels to the map's unit
const COMFORTABLE = 0.85;
const FINGER_SIZED = 0.48;
const LEGIBLE = 0.4;

function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

export class Camera {
  #pointers = new Map();
  #dragged = false;
  #x = 0;
  #y = 0;
  #zoom = 1;

  /** `bounds` is the whole map. `onTap` and `onHover` get a point on it. */
  constructor(node, bounds, { onTap, onHover }) {
    Object.assign(this, { node, bounds });
    node.addEventListener("pointerdown", (event) => this.#press(event));
    node.addEventListener("pointermove", (event) => {
      if (this.#pointers.has(event.pointerId)) this.#drag(event);
      else if (event.pointerType === "mouse") onHover(this.#toMap(event));
    });
    node.addEventListener("pointerleave", (event) => {
      if (event.pointerType === "mouse") onHover(null);
    });
    for (const type of ["pointerup", "pointercancel"]) {
      node.addEventListener(type, (event) => this.#pointers.delete(event.pointerId));
    }
    // Acting on `pointerup` would let the click that follows land on a menu that it had opened.
    node.addEventListener("click", (event) => this.#dragged || onTap(this.#toMap(event)));
    // Left to itself, a browser takes a quick drag for a fling, and swallows the next tap.
    const claim = (event) => this.#dragged && event.cancelable && event.preventDefault();
    node.addEventListener("touchmove", claim, { passive: false });
    node.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
    new ResizeObserver(() => this.#apply()).observe(node);
  }

  /** Zooms about a place on the screen, or else about the middle. */
  zoomBy(factor, place) {
    const fixed = place ? this.#toMap(place) : { x: this.#x, y: this.#y };
    const zoom = clamp(this.#zoom * factor, this.#widest(), CLOSEST);
    this.#x = fixed.x + ((this.#x - fixed.x) * this.#zoom) / zoom;
    this.#y = fixed.y + ((this.#y - fixed.y) * this.#zoom) / zoom;
    this.#zoom = zoom;
    this.#apply();
  }

  /** Fits these hexes in, or the whole map if there are none. */
  frame(hexes = []) {
    this.#zoom = 0;
    if (hexes.length) {
      const points = hexes.map(centre);
      const span = (axis) => {
        const values = points.map((point) => point[axis]);
        const [least, most] = [Math.min(...values), Math.max(...values)];
        return [(least + most) / 2, most - least + 4 * RADIUS];
      };
      const [[x, wide], [y, high]] = [span("x"), span("y")];
      const { width, height } = this.#screen();
      [this.#x, this.#y] = [x, y];
      this.#zoom = Math.min(width / wide, height / high, COMFORTABLE);
    }
    this.#apply();
  }

  /** Brings a hex well into view, at a size that a finger can hit. */
  approach(hex) {
    const { x, y } = centre(hex);
    const { width, height } = this.#screen();
    const outside = (gap, room) => Math.abs(gap) * this.#zoom > room * 0.38;
    const least = matchMedia("(pointer: coarse)").matches ? FINGER_SIZED : LEGIBLE;
    const tooSmall = this.#zoom < least;
    if (tooSmall || outside(x - this.#x, width) || outside(y - this.#y, height)) {
      [this.#x, this.#y] = [x, y];
      this.#zoom = Math.max(this.#zoom, least);
      this.#apply();
    }
  }

  #screen() {
    return this.node.getBoundingClientRect();
  }

  #widest() {
    const { width, height } = this.#screen();
    return Math.min(width / this.bounds.width, height / this.bounds.height, CLOSEST);
  }

  #toMap({ clientX, clientY }) {
    const { left, top, width, height } = this.#screen();
    return {
      x: this.#x + (clientX - left - width / 2) / this.#zoom,
      y: this.#y + (clientY - top - height / 2) / this.#zoom,
    };
  }

  #press(event) {
    if (event.button !== 0) return;
    this.node.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, event);
    this.#dragged = this.#pointers.size > 1;
  }

  #drag(event) {
    const last = this.#pointers.get(event.pointerId);
    const gap = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!this.#dragged && gap(last, event) < TAP_SLOP) return;
    this.#dragged = true;
    const other = [...this.#pointers.values()].find((pointer) => pointer !== last);
    this.#pointers.set(event.pointerId, event);
    const share = this.#zoom * this.#pointers.size;
    this.#x -= (event.clientX - last.clientX) / share;
    this.#y -= (event.clientY - last.clientY) / share;
    if (!other) return this.#apply();
    this.zoomBy((gap(event, other) + 1) / (gap(last, other) + 1), {
      clientX: (event.clientX + other.clientX) / 2,
      clientY: (event.clientY + other.clientY) / 2,
    });
  }

  #scroll(event) {
    event.preventDefault();
    // A trackpad's pinch comes as small turns of the wheel with Ctrl held.
    const turn = clamp(event.deltaY * (event.ctrlKey ? 5 : 1), -100, 100);
    this.zoomBy(Math.exp(-turn / 400), event);
  }

  #apply() {
    const screen = this.#screen();
    if (!screen.width || !screen.height) return;
    this.#zoom = clamp(this.#zoom, this.#widest(), CLOSEST);
    const [width, height] = [screen.width / this.#zoom, screen.height / this.#zoom];
    // When zoomed in, the edge of the map can be pulled out from under the buttons.
    const slack = this.#zoom > this.#widest() ? 56 / this.#zoom : 0;
    const hold = (value, start, length, shown) => {
      const play = Math.max(0, (length - shown) / 2 + slack);
      return clamp(value, start + length / 2 - play, start + length / 2 + play);
    };
    this.#x = hold(this.#x, this.bounds.x, this.bounds.width, width);
    this.#y = hold(this.#y, this.bounds.y, this.bounds.height, height);
    const box = [this.#x - width / 2, this.#y - height / 2, width, height];
    // From far off, counters and lines are drawn larger than life.
    this.node.style.setProperty("--grow", clamp(0.32 / this.#zoom, 1, 1.6).toFixed(1));
    this.node.setAttribute("viewBox", box.join(" "));
  }
}
