// The orders being written, with undo. They outlast a reload wherever the browser will keep them.

const BLANK = { units: {}, defaults: {}, ready: true };

export class Draft {
  #past = [];
  #future = [];

  /** `key` names the position, so that a draft never comes back in another. */
  constructor(key, onChange) {
    Object.assign(this, { key, onChange });
    this.orders = this.#stored((storage) => JSON.parse(storage.getItem(key))) ?? BLANK;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** `steps` is missing if the unit keeps its own. A posture is kept as the words that set it. */
  of(id) {
    return Object.hasOwn(this.orders.units, id) ? this.orders.units[id] : { postures: {} };
  }

  setSteps(id, steps) {
    this.#setUnit(id, { ...this.of(id), steps });
  }

  /** For all units if there is no `id`. No `value` takes the posture back. */
  setPosture(id, key, value) {
    const postures = { ...(id ? this.of(id).postures : this.orders.defaults), [key]: value };
    if (value === undefined) delete postures[key];
    if (id) this.#setUnit(id, { ...this.of(id), postures });
    else this.#record({ ...this.orders, defaults: postures });
  }

  /** Lists a unit ahead of the rest, with or without new orders. */
  putFirst(id) {
    this.#record({ ...this.orders, units: { [id]: this.of(id), ...this.orders.units } });
  }

  setReady(ready) {
    this.#record({ ...this.orders, ready });
  }

  forget(id) {
    this.#setUnit(id, { postures: {} });
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  #setUnit(id, order) {
    const units = { ...this.orders.units, [id]: order };
    if (!order.steps && !Object.keys(order.postures).length) delete units[id];
    this.#record({ ...this.orders, units });
  }

  #record(orders) {
    this.#future = [orders];
    this.redo();
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.orders);
    this.orders = from.pop();
    this.#stored((storage) => storage.setItem(this.key, JSON.stringify(this.orders)));
    this.onChange();
  }

  #stored(use) {
    try {
      return use(localStorage);
    } catch {
      return null; // some browsers give a mail's attachment no storage
    }
  }
}
