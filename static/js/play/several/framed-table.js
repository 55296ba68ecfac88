// One table on the page of several: its frame, its tab, and whether it waits for the player.
/** @import {Session} from "../session.js" */
import { cardText } from "../../shared/cards.js";
import { el, refill } from "../../shared/dom.js";
import { gettext, interpolate } from "../../shared/gettext.js";
import { isMidHand, isMyTurn, mySeat } from "../view.js";

/** @typedef {{id: string, name: string, url: string}} Seat */

const HURRY_SECONDS = 10;

export class FramedTable {
  /** When the player's turn here began, by this page's clock. It is Infinity while it is not their turn. */
  waitingSince = Infinity;
  /** @type {Session | null} */
  #session = null;
  #turn = -1;
  #state = el("span", { class: "state" });

  /**
   * @param {Seat} seat
   * @param {object} listeners
   * @param {() => void} listeners.onChange
   * @param {() => void} listeners.onChosen
   * @param {(page: Document) => void} listeners.onLoad
   */
  constructor({ name, url }, { onChange, onChosen, onLoad }) {
    this.name = name;
    this.tab = el("button", { type: "button", "data-repeats": true, onclick: onChosen }, el("bdi", null, name), this.#state);
    this.frame = el("iframe", { src: url, title: name, inert: true });
    this.frame.addEventListener("table-change", (event) => {
      this.#follow(/** @type {CustomEvent<Session>} */ (event).detail);
      onChange();
    });
    this.frame.addEventListener("load", () => {
      const page = this.frame.contentDocument;
      if (!page) return;
      page.head.append(el("base", { target: "_top" })); // No other page of the site may be shown in a frame.
      page.getElementById("several-tables")?.remove();
      page.defaultView?.addEventListener("pagehide", () => this.#follow(null));
      onLoad(page);
    });
  }

  get isWaiting() {
    return this.waitingSince < Infinity;
  }

  /** Whether a sheet is open. */
  get isCovered() {
    return Boolean(this.frame.contentDocument?.querySelector("dialog[open]"));
  }

  /** The field that keys would now be typed into. */
  get field() {
    const selector = "input:not([type=checkbox], [type=radio], [type=range]):focus, textarea:focus, select:focus";
    return /** @type {HTMLInputElement | null | undefined} */ (this.frame.contentDocument?.querySelector(selector));
  }

  drawTab() {
    const view = this.#session?.view;
    const seat = view && mySeat(view);
    const cards = (view && isMidHand(view) && !seat?.hand?.folded && view.me?.cards) || [];
    const left = this.isWaiting && view?.turn && this.#session?.isClockRunning && view.turn.ends - this.#session.socket.now();
    const seconds = left ? Math.max(Math.ceil(left / 1000), 0) : null;
    const clock = seconds === null ? "●" : interpolate(gettext("%(seconds)s s"), { seconds });
    const isOffline = this.#session?.socket.connection !== "live";
    const absence = isOffline ? gettext("Not connected") : !seat ? gettext("Not seated") : seat.sitting_out && gettext("Sitting out");
    this.tab.classList.toggle("waiting", this.isWaiting);
    this.tab.classList.toggle("hurry", seconds !== null && seconds <= HURRY_SECONDS);
    refill(this.#state, [cards, this.isWaiting && clock, absence], () => [
      el("span", { class: "held" }, cards.length && !isOffline ? cards.map(cardText) : absence),
      this.isWaiting && el("strong", null, el("span", { class: "visually-hidden" }, gettext("Your turn"), " "), clock),
    ]);
  }

  /** @param {Session | null} session */
  #follow(session) {
    this.#session = session;
    const view = session?.socket.hasEnded ? null : session?.view;
    const turn = (view && !view.halted && isMyTurn(view) && view.turn?.id) || -1;
    if (turn !== this.#turn) this.waitingSince = turn < 0 ? Infinity : performance.now();
    this.#turn = turn;
  }
}
