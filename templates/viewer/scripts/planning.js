// What a tap on the map means while orders are being written.

import { button, byId, fill, onKey } from "./dom.js";
import { Force } from "./force.js";
import { cursor } from "./marks.js";
import { arrivalTag, planMarks, plannedPieces, routeMarks } from "./plan-map.js";
import { roster } from "./roster.js";
import { unitSheet } from "./unit-sheet.js";

export class Planning {
  chosen = null;
  /** A question that the next tap answers: `{ prompt, offered, answer(hex), whyNot(hex) }`. */
  #asking = null;

  constructor(stage, timeline, scene, plan, onChange) {
    Object.assign(this, { stage, timeline, scene });
    this.force = new Force(plan, stage.board, () => {
      this.#asking = null;
      this.#refresh();
      onChange();
    });
    const { draft } = this.force;
    byId("undo").onclick = () => draft.undo();
    byId("redo").onclick = () => draft.redo();
    onKey((event) => {
      if (stage.user !== this) return;
      if (event.key === "Escape") stage.closeMenu() || this.choose(this.#asking && this.chosen);
      if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey)) return;
      if (event.shiftKey) draft.redo();
      else draft.undo();
    });
  }

  open() {
    this.stage.user = this;
    this.timeline.attach({ onChange: () => this.#draw(), still: !this.force.turn }, 0);
    this.#refresh();
  }

  choose(id) {
    const changed = id !== this.chosen;
    [this.chosen, this.#asking] = [id, null];
    this.#refresh();
    if (!changed) return;
    byId("orders").scrollTop = 0;
    if (id) this.stage.camera.approach(this.force.hexAfter(id, this.timeline.now));
  }

  /** With nothing `offered`, any hex will do. */
  askForHex(prompt, offered, answer, whyNot) {
    this.#asking = { prompt, offered, answer, whyNot };
    this.#draw();
  }

  /** Adds steps to the chosen unit, or says why it cannot. */
  order(...steps) {
    const { fault } = this.force.outlook(this.chosen, ...steps).legs.at(-1);
    if (fault) this.stage.menu(this.chosen, [fault]);
    else this.force.addSteps(this.chosen, ...steps);
  }

  tap(hex) {
    const dismissed = this.stage.closeMenu();
    if (this.#asking) return this.#answer(hex);
    const here = this.pieces.filter((piece) => piece.hex === hex);
    const ids = here.flatMap(({ id, aboard }) => [id, aboard]).filter((id) => this.force.unit(id));
    if (!this.chosen && ids.length === 1) return this.choose(ids[0]);
    if (this.chosen && !ids.length && !here.some(({ enemy }) => enemy)) {
      return dismissed || this.#goTo(hex);
    }
    const others = ids.filter((id) => id !== this.chosen);
    this.stage.describe(hex, here, [
      ...others.map((id) => ({ label: `Select ${id}`, action: () => this.choose(id) })),
      ...(this.chosen ? this.#choicesAt(hex, here, others) : []),
    ]);
  }

  hover(hex) {
    if (!this.chosen || this.#offered() || !this.#can("move")) return cursor(hex);
    const leg = this.force.outlook(this.chosen, { verb: "move", hex }).legs.at(-1);
    if (leg.fault) return cursor(hex, "barred");
    return [routeMarks([leg], "preview"), cursor(hex), arrivalTag(this.force, leg, "preview")];
  }

  #can(verb) {
    return verb in this.force.unit(this.chosen).abilities;
  }

  #offered() {
    if (this.#asking) return this.#asking.offered;
    if (!this.chosen) return this.force.setUpGround();
    return this.#can("deploy") ? this.force.freeGround(this.chosen) : null;
  }

  #answer(hex) {
    const { offered, answer, whyNot } = this.#asking;
    if (offered.length && !offered.includes(hex)) return this.#offLimits(hex, whyNot?.(hex));
    answer(hex);
  }

  #offLimits(hex, why = "") {
    this.stage.menu(hex, [`${why} Pick one of the marked hexes.`]);
  }

  #goTo(hex) {
    const { force, chosen } = this;
    if (this.#can("deploy")) {
      if (this.#offered().includes(hex)) force.draft.setSteps(chosen, [{ verb: "deploy", hex }]);
      else this.#offLimits(hex);
    } else if (!this.#can("move"))
      this.stage.menu(chosen, [force.turn ? "It cannot move by itself." : "Its place is fixed."]);
    else if (force.outlook(chosen).hex !== hex) this.order({ verb: "move", hex });
  }

  #choicesAt(hex, pieces, friends) {
    const { force, chosen } = this;
    const choices = [];
    const offer = (label, action) => choices.push({ label, action });
    const outlook = force.outlook(chosen);
    const enemies = force.unit(chosen).armed ? pieces.filter(({ enemy }) => enemy) : [];
    for (const { id } of enemies) {
      const listed = force.posture(chosen, "targets").includes(id);
      offer(`${listed ? "Drop" : "Target"} ${id}`, () => force.toggle(chosen, "targets", id));
    }
    for (const verb of enemies.length ? ["assault", "overrun", "bombard"] : []) {
      if (!this.#can(verb) || outlook.targetFault(verb, hex)) continue;
      offer(`${force.verbs[verb].label} ${hex}`, () => this.order({ verb, hex }));
    }
    for (const id of outlook.obstacle("load") ? [] : friends) {
      if (force.unit(chosen).carries.includes(id)) offer(`Load ${id}`, () => this.fetch(id));
    }
    if (outlook.hex !== hex && (this.#can("move") || this.#can("deploy"))) {
      offer(`${this.#can("deploy") ? "Set up" : "Move"} ${chosen} here`, () => this.#goTo(hex));
    }
    if (pieces.some(({ id }) => id === chosen))
      offer(`Done with ${chosen}`, () => this.choose(null));
    return choices;
  }

  /** Has the chosen unit drive to where a passenger will be, and load it. */
  fetch(id) {
    const own = this.force.itinerary(id);
    const hex = own.legs.find(({ step }) => step.unit === this.chosen)?.from ?? own.hex;
    const there = this.force.outlook(this.chosen).hex === hex;
    this.order(...(there ? [] : [{ verb: "move", hex }]), { verb: "load", unit: id });
  }

  #prompt() {
    const { chosen, timeline } = this;
    if (this.#asking) return [this.#asking.prompt, button("Cancel", () => this.choose(chosen))];
    if (timeline.now) return [`As planned · ${timeline.nameOf(timeline.now)}`];
    if (!chosen && this.force.turn) return ["Pick a unit to give it orders"];
    if (!chosen)
      return [this.#offered().length ? "Pick a unit to set it up" : "You have nothing to set up"];
    if (this.#can("deploy")) return [`Pick a marked hex for ${chosen}`];
    if (this.force.outlook(chosen).aboard || !this.#can("move")) return [];
    const begun = this.force.draft.of(chosen).steps?.length;
    if (begun) return ["Pick another hex to go on to"];
    return [
      this.force.inTurns ? "Pick a hex to go to" : "Pick a hex. Numbers show when it gets there",
    ];
  }

  #draw() {
    const { force, scene, chosen, stage } = this;
    const pieces = plannedPieces(force, scene, this.timeline.now);
    const marks = planMarks({ force, scene, pieces, chosen, offered: this.#offered() });
    this.pieces = pieces;
    stage.closeMenu();
    stage.hint(this.#prompt());
    stage.draw({ ...marks, pieces, chosen });
  }

  #refresh() {
    const focused = document.activeElement.id;
    byId("undo").disabled = !this.force.draft.canUndo;
    byId("redo").disabled = !this.force.draft.canRedo;
    fill(byId("orders"), this.chosen ? unitSheet(this) : roster(this));
    byId(focused)?.focus({ preventScroll: true });
    this.#draw();
  }
}
