// The pieces on the map. Each keeps its element from one picture to the next, so that it slides.

import { fill, svg } from "./dom.js";
import { centre } from "./hexes.js";

const COUNTER = 84;
const FAN = 16; // between the counters of a stack

function spriteImage(href, size, x = 0, y = 0) {
  return svg("image", { href, x: x - size / 2, y: y - size / 2, width: size, height: size });
}

function hitsBadge(text) {
  const width = 10 + 12 * text.length;
  return svg("g", { class: "hits", transform: `translate(${30 + width / 4} -32)` }, [
    svg("rect", { x: -width / 2, y: -12, width, height: 24 }),
    svg("text", { y: 7 }, text),
  ]);
}

export class Counters {
  #nodes = new Map();

  constructor(layer, sprites) {
    Object.assign(this, { layer, sprites });
  }

  /** Later pieces lie on top of earlier ones, and the chosen one on top of all. */
  show(pieces, chosen) {
    const rank = (piece) => (piece.id === chosen ? 9 : piece.layer);
    const sorted = [...pieces].sort((a, b) => rank(a) - rank(b));
    const stacks = new Map();
    for (const piece of sorted) stacks.set(piece.hex, [...(stacks.get(piece.hex) ?? []), piece]);
    const nodes = new Map(
      sorted.map((piece) => [piece.id, this.#nodes.get(piece.id) ?? svg("g", {})]),
    );
    for (const [id, node] of this.#nodes) if (!nodes.has(id)) node.remove();
    this.#nodes = nodes;
    this.#arrange([...nodes.values()]);
    for (const piece of sorted) this.#draw(piece, stacks.get(piece.hex), piece.id === chosen);
  }

  #arrange(nodes) {
    nodes.forEach((node, n) => {
      if (this.layer.children[n] !== node) {
        this.layer.insertBefore(node, this.layer.children[n] ?? null);
      }
    });
  }

  #draw(piece, stack, chosen) {
    const node = this.#nodes.get(piece.id);
    const { x, y } = centre(piece.hex);
    const shift =
      ((stack.length - 1) / 2 - stack.indexOf(piece)) * Math.min(FAN, 48 / stack.length);
    node.style.transform = `translate(${x - shift}px, ${y - shift}px)`;
    const look = [piece.sprite, piece.rider, piece.hits, chosen].join();
    if (node.dataset.look === look) return;
    Object.assign(node.dataset, { look, piece: piece.id });
    const edge = COUNTER / 2 - 1;
    const ring = { class: "ring", x: -edge, y: -edge, width: 2 * edge, height: 2 * edge, rx: 9 };
    const face = [
      chosen && svg("rect", ring),
      spriteImage(this.sprites[piece.sprite], COUNTER),
      piece.hits && hitsBadge(piece.hits),
      piece.rider && spriteImage(this.sprites[piece.rider], COUNTER * 0.58, 32, 30),
    ];
    fill(node, svg("g", { class: "grows" }, face));
  }
}
