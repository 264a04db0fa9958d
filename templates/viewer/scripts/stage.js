// The map on the page: its layers, its buttons, and the hint and menu that lie over it.

import { Camera } from "./camera.js";
import { Counters } from "./counters.js";
import { button, byId, fill, html, svg } from "./dom.js";
import { Board, RADIUS } from "./hexes.js";

import { placeName } from "./marks.js";

export class Stage {
  /** Whatever is using the map: it has `tap(hex)`, and perhaps `hover(hex)`. */
  user = null;
  #hovered = null;
  #layers = {
    ground: svg("g"),
    pieces: svg("g", { id: "pieces" }),
    air: svg("g"),
    hover: svg("g"),
  };

  constructor({ board, sprites }) {
    this.board = new Board(board);
    this.sprites = sprites;
    const strips = board.strips.map(({ href, box }) =>
      svg("image", { href, ...box, preserveAspectRatio: "none" }),
    );
    const terrain = svg("g", { transform: `scale(${RADIUS})` }, strips);
    const names = board.places.map(([hex, name]) => placeName(hex, name));
    const node = fill(byId("map"), terrain, names, Object.values(this.#layers));
    this.counters = new Counters(this.#layers.pieces, sprites);
    this.camera = new Camera(node, this.board.bounds(), {
      onTap: (point) => this.#tap(this.board.hexAt(point)),
      onHover: (point) => this.#hover(point && this.board.hexAt(point)),
    });
    byId("zoom-in").onclick = () => this.camera.zoomBy(1.4);
    byId("zoom-out").onclick = () => this.camera.zoomBy(1 / 1.4);
    byId("zoom-fit").onclick = () => this.camera.frame();
  }

  /** `ground` goes under the pieces and `air` over them. */
  draw({ ground, pieces, air, chosen }) {
    fill(this.#layers.ground, ground);
    this.counters.show(pieces, chosen);
    fill(this.#layers.air, air);
    fill(this.#layers.hover);
  }

  hint(...content) {
    fill(byId("hint"), content);
  }

  /** Shows notes, and choices of `{ label, action }`, until the next tap. */
  menu(title, notes, choices = []) {
    const choose = (action) => () => {
      this.closeMenu();
      action();
    };
    const close = button("×", () => this.closeMenu(), { class: "plain", "aria-label": "Close" });
    const buttons = choices.map(({ label, action }) => button(label, choose(action)));
    fill(byId("menu"), [
      html("header", {}, html("strong", {}, title), close),
      notes.map((note) => html("p", {}, note)),
      html("div", { class: "chips" }, buttons),
    ]);
  }

  /** Names a hex and says what is in it. */
  describe(hex, pieces, choices) {
    const notes = pieces.filter((piece) => piece.hex === hex).flatMap((piece) => piece.about);
    this.menu(`${hex}, ${this.board.terrain(hex)}`, notes, choices);
  }

  /** Whether there were choices to turn down. */
  closeMenu() {
    const open = Boolean(byId("menu").querySelector(".chips button"));
    fill(byId("menu"));
    return open;
  }

  #tap(hex) {
    if (hex) this.user.tap(hex);
    else this.closeMenu();
  }

  #hover(hex) {
    if (hex === this.#hovered) return;
    this.#hovered = hex;
    fill(this.#layers.hover, hex && this.user.hover?.(hex));
  }
}
