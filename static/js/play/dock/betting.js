// The three buttons. Each keeps its place, says what it will do, and is enabled only when it will do it.
/** @import {TableView} from "../../shared/protocol.js" */
/** @import {Session} from "../session.js" */
/** @import {Sizing} from "./sizing.js" */
/** @import {Move, Turn} from "./turn.js" */
import { byId, el, refill } from "../../shared/dom.js";
import { gettext, interpolate, pgettext } from "../../shared/gettext.js";
import { announce } from "../alerts.js";
import { shrinkToFit } from "../felt/fit.js";
import { mySeat } from "../view.js";
import { decisionOf, priceOfCall } from "./turn.js";

/**
 * @typedef {object} Offer
 * @property {string} verb
 * @property {string} [detail]
 * @property {Move | null} move
 * @property {string | false} [warning] A move with a warning needs a second tap.
 */

const ARMED_MS = 5000;

export class Betting {
  #buttons = ["fold", "call", "raise"].map((name) => byId(name, HTMLButtonElement));
  /** @type {Offer[]} */
  #offers = [];
  /** The move that has had its first tap. */
  #armed = "";
  #armedTimer = 0;
  /** @type {number | null} */
  #price = null;
  #session;
  #turn;
  #sizing;

  /**
   * @param {Session} session
   * @param {Turn} turn
   * @param {Sizing} sizing
   */
  constructor(session, turn, sizing) {
    this.#session = session;
    this.#turn = turn;
    this.#sizing = sizing;
    for (const [index, button] of this.#buttons.entries()) button.addEventListener("click", () => this.#press(index));
    session.on("frame", (view) => {
      const price = priceOfCall(view);
      if (price != null && this.#price != null && price !== this.#price) turn.lock("call");
      this.#price = price;
    });
  }

  /** @param {TableView} view */
  draw(view) {
    this.#offers = this.#offersIn(view);
    this.#offers.forEach(({ verb, detail, move, warning }, index) => {
      const button = this.#buttons[index];
      const isArmed = Boolean(move) && this.#armed === this.#identify(move);
      const isLocked = !this.#turn.isOpen || (index === 1 && this.#turn.isCallLocked);
      button.disabled = !move || isLocked;
      button.classList.toggle("offered", Boolean(move) && !this.#turn.pending);
      button.classList.toggle("armed", isArmed);
      const isRedrawn = refill(button, [verb, detail, isArmed, button.clientWidth], () => [
        el("span", { class: "verb" }, verb),
        " ",
        detail && el("span", { class: "detail" }, detail),
        " ",
        isArmed && el("span", { class: "warning" }, warning),
      ]);
      if (isRedrawn) shrinkToFit(button, 0.5);
    });
  }

  /**
   * @param {TableView} view
   * @returns {Offer[]}
   */
  #offersIn(view) {
    const { chips } = this.#session;
    const actions = view.me?.legal?.actions ?? [];
    const seat = mySeat(view);
    const price = priceOfCall(view) ?? 0;
    const [stack, bet] = [seat?.stack ?? 0, seat?.hand?.bet ?? 0];
    /** @type {(action: Move["action"], fields?: object) => Move | null} */
    const ifLegal = (action, fields) => (actions.includes(action) ? { action, ...fields } : null);
    // Translators: The warnings that end in "Tap again" are shown inside a button, so keep them short.
    const allIn = gettext("All in? Tap again");

    const fold = {
      verb: pgettext("action", "Fold"),
      move: ifLegal("fold"),
      warning: actions.includes("check") && gettext("Check is free. Tap again"),
    };
    const call = actions.includes("bring_in")
      ? { verb: pgettext("action", "Bring in"), detail: chips(price), move: ifLegal("bring_in") }
      : price
        ? {
            verb: pgettext("action", "Call"),
            detail: chips(price),
            move: ifLegal("call", { amount: price }),
            warning: price >= stack && allIn,
          }
        : { verb: pgettext("action", "Check"), move: ifLegal("check") };
    const action = view.hand?.phase === "bet" && view.hand.price ? "raise" : "bet";
    const amount = actions.includes(action) ? this.#sizing.amount : null;
    if (amount == null) return [fold, call, { verb: action === "bet" ? pgettext("action", "Bet") : pgettext("action", "Raise"), move: null }];
    const completes = view.game.bring_in > 0 && !view.hand?.street_number && amount === view.settings.big_blind;
    const isAllIn = amount >= stack + bet;
    const { meant } = this.#sizing;
    const doubt = meant != null && interpolate(gettext("Not %(amount)s? Tap again"), { amount: chips(meant) });
    return [
      fold,
      call,
      {
        verb: action === "bet" ? pgettext("action", "Bet") : pgettext("action", "Raise to"),
        detail: completes ? `${chips(amount)} · ${pgettext("a raise of the bring-in to a full bet", "complete")}` : chips(amount),
        move: { action, amount },
        warning: doubt || (isAllIn && allIn),
      },
    ];
  }

  /** @param {number} index */
  #press(index) {
    const { move, warning } = this.#offers[index];
    if (!move) return;
    clearTimeout(this.#armedTimer);
    if (!warning || this.#armed === this.#identify(move)) {
      this.#armed = "";
      this.#turn.act(move);
      return;
    }
    this.#armed = this.#identify(move);
    announce(warning);
    this.#armedTimer = setTimeout(() => {
      this.#armed = "";
      this.#session.changed();
    }, ARMED_MS);
    this.#session.changed();
  }

  /** @param {Move | null} move */
  #identify(move) {
    return JSON.stringify([this.#session.view && decisionOf(this.#session.view), move]);
  }
}
