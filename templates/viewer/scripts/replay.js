// Plays a turn back on the map, beside its account in words.

import { button, fill, html } from "./dom.js";
import { burst, cursor, shot, trail } from "./marks.js";

function sentences(lines) {
  const item = ({ label, words, tone, detail }) =>
    html("li", { "data-tone": tone }, [
      label && html("b", { class: "label" }, `${label}: `),
      words.map((part, n) => (n % 2 ? html("b", {}, part) : part)),
      detail && html("small", {}, detail),
    ]);
  return html("ul", { class: "lines" }, lines.map(item));
}

export class Replay {
  #passages = new Map();

  constructor(stage, timeline, panel) {
    Object.assign(this, { stage, timeline, panel });
  }

  open(scene, now, onEnd) {
    this.scene = scene;
    this.stage.user = this;
    this.#write();
    const busy = new Set(scene.frames.flatMap(({ shots }, n) => (shots.length ? [n] : [])));
    this.timeline.attach({ onChange: () => this.#draw(), onEnd, busy, still: !scene.played }, now);
  }

  tap(hex) {
    this.stage.describe(hex, this.scene.pictures[this.timeline.now]);
  }

  hover(hex) {
    return cursor(hex);
  }

  #write() {
    const { frames, summary } = this.scene;
    const passage = (lines, n) => {
      const heading = button(this.timeline.nameOf(n), () => {
        this.timeline.seek(n);
        this.stage.camera.frame(this.scene.action(n));
      });
      return html("section", { class: "passage" }, html("h3", {}, heading), sentences(lines));
    };
    this.#passages = new Map(
      frames.flatMap(({ lines }, n) => (lines.length ? [[n, passage(lines, n)]] : [])),
    );
    fill(this.panel, summary.length > 0 && sentences(summary), [...this.#passages.values()]);
    this.panel.scrollTop = 0;
    this.opening = true;
  }

  #draw() {
    const { scene, stage, timeline } = this;
    const { now } = timeline;
    stage.closeMenu();
    stage.hint(scene.played ? timeline.nameOf(now) : "");
    stage.draw({
      ground: [
        now === timeline.last && scene.fog,
        scene.goals,
        scene.tracks(now).map(({ hexes, colour }) => trail(hexes, "past", colour)),
        scene.ambushes(now),
        scene.frames[now].shots.map(burst),
      ],
      pieces: scene.pictures[now],
      air: scene.frames[now].shots.map(shot),
    });
    for (const [n, node] of this.#passages) node.classList.toggle("now", n === now);
    const passage = this.#passages.get(now);
    if (passage && !this.opening) this.panel.scrollTo({ top: passage.offsetTop - 8 });
    this.opening = false;
  }
}
