// The time left to act, on the plate of whoever is to act.
/** @import {TurnView} from "../../shared/protocol.js" */
import { el } from "../../shared/dom.js";
import { gettext, interpolate } from "../../shared/gettext.js";

const HURRY_MS = 8000;

export class ClockWidget {
  #seconds = el("span", { class: "seconds" });
  #ring = el("span", { class: "time-ring" });
  #element = el("span", { class: "clock", role: "timer", "aria-label": gettext("Seconds left") }, this.#ring, this.#seconds);
  #timer = 0;

  /**
   * @param {HTMLElement | undefined} plate
   * @param {TurnView | null} turn
   * @param {(() => number) | undefined} now
   */
  draw(plate, turn, now) {
    clearInterval(this.#timer);
    if (!plate || !turn || !now) return this.#element.remove();
    this.#tick(turn, now());
    if (this.#element.parentElement !== plate) plate.append(this.#element);
    this.#timer = setInterval(() => this.#tick(turn, now()), 200);
  }

  /**
   * @param {TurnView} turn
   * @param {number} now
   */
  #tick(turn, now) {
    const inBank = now >= turn.bank_from && turn.ends > turn.bank_from;
    const [from, to] = inBank ? [turn.bank_from, turn.ends] : [turn.started, turn.bank_from];
    const left = Math.min(Math.max(to - now, 0), to - from);
    const seconds = Math.ceil(left / 1000);
    const time = seconds > 99 ? interpolate(gettext("%(minutes)s min"), { minutes: Math.ceil(seconds / 60) }) : interpolate(gettext("%(seconds)s s"), { seconds });
    // Translators: What is left of a player's time bank, such as "Bank 12 s". Room is tight.
    const text = inBank ? interpolate(gettext("Bank %(time)s"), { time }) : time;
    // In whole degrees, so that a long clock is not painted again for a change that nobody can see.
    this.#ring.style.setProperty("--left", `${Math.ceil((360 * left) / (to - from))}deg`);
    if (this.#seconds.textContent !== text) this.#seconds.textContent = text;
    this.#element.classList.toggle("hurry", inBank || turn.ends - now < HURRY_MS);
  }
}
