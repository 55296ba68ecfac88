// Keeps a tap or a key that was meant for one table from landing on the table that has taken its place. The new table
// takes nothing until the player has been still for a moment, so no run of quick taps can get through, however long.
import { byId, el, fill } from "../../shared/dom.js";

/** Longer than a double tap, and than a finger takes to land once it is on its way. */
const STILL_MS = 800;

export class Shield {
  #element = byId("shield");
  #touchedAt = -Infinity;
  #raisedAt = 0;
  /** @type {Set<number>} The pointers that are down. */
  #pressed = new Set();

  constructor() {
    this.watch(document);
  }

  get isUp() {
    return !this.#element.hidden;
  }

  /** How long ago the player last pressed anything, at any table. */
  get stillMs() {
    return this.#pressed.size ? 0 : performance.now() - this.#touchedAt;
  }

  /** @param {Document} page */
  watch(page) {
    /** @type {(type: string, note: (event: any) => unknown) => void} */
    const on = (type, note) => {
      const listener = (/** @type {Event} */ event) => {
        note(event);
        this.#touchedAt = performance.now();
      };
      page.defaultView?.addEventListener(type, listener, { capture: true });
    };
    on("pointerdown", ({ pointerId, button }) => button === 0 && this.#pressed.add(pointerId));
    on("keydown", () => null);
    for (const type of ["pointerup", "pointercancel"]) on(type, ({ pointerId }) => this.#pressed.delete(pointerId));
    // A button that is let go outside the window, or over a menu, may never say so.
    page.addEventListener("pointermove", ({ pointerId, buttons }) => buttons || this.#pressed.delete(pointerId));
    page.defaultView?.addEventListener("pagehide", () => this.#pressed.clear());
  }

  /** @param {string} name The table's that has come forward. */
  raise(name) {
    this.#element.hidden = false;
    fill(this.#element, el("span", null, name));
    this.#element.focus({ preventScroll: true });
    this.#raisedAt = performance.now();
  }

  get mayDrop() {
    return Math.min(this.stillMs, performance.now() - this.#raisedAt) >= STILL_MS;
  }

  drop() {
    this.#element.hidden = true;
  }
}
