// Decisions made ahead of one's turn. They lie in the row above the real buttons, so a late tap cannot hit one.
/** @import {LegalView, TableView} from "../../shared/protocol.js" */
/** @import {Session} from "../session.js" */
/** @import {Move, Turn} from "./turn.js" */
import { byId, refill } from "../../shared/dom.js";
import { interpolate, pgettext } from "../../shared/gettext.js";
import { shrinkToFit } from "../felt/fit.js";
import { priceOfCall } from "./turn.js";

/** @typedef {"fold" | "match" | "any"} Kind `match` is a check, or a call of one amount. */

export class PreActions {
  /** @type {{kind: Kind, round: string, price: number} | null} */
  #choice = null;
  #boxes = [...byId("pre-actions").querySelectorAll("input")];
  #session;
  #turn;

  /**
   * @param {Session} session
   * @param {Turn} turn
   */
  constructor(session, turn) {
    this.#session = session;
    this.#turn = turn;
    session.on("frame", (view) => this.#follow(view));
    for (const box of this.#boxes) {
      box.addEventListener("change", () => {
        const { view } = session;
        const kind = /** @type {Kind} */ (box.value);
        this.#choice = view && box.checked ? { kind, round: roundOf(view), price: priceOfCall(view) ?? 0 } : null;
        session.changed();
      });
    }
  }

  /** @param {TableView} view */
  static isNeeded(view) {
    return priceOfCall(view) != null && !view.me?.legal;
  }

  /** @param {TableView} view */
  draw(view) {
    const price = priceOfCall(view);
    const labels = price
      ? [pgettext("action", "Fold"), interpolate(pgettext("action", "Call %(amount)s"), { amount: this.#session.chips(price) }), pgettext("action", "Call any")]
      : [pgettext("action", "Check / fold"), pgettext("action", "Check"), pgettext("action", "Call any")];
    this.#boxes.forEach((box, index) => {
      box.checked = this.#choice?.kind === box.value;
      box.disabled = box.value === "match" && this.#turn.isCallLocked;
      const text = /** @type {HTMLElement} */ (box.nextElementSibling);
      if (refill(text, [labels[index], text.clientWidth], () => labels[index])) shrinkToFit(text);
    });
  }

  /** @param {TableView} view */
  #follow(view) {
    const choice = this.#choice;
    if (!choice) return;
    const price = priceOfCall(view);
    const stillHolds =
      price != null && choice.round === roundOf(view) && (choice.kind !== "match" || choice.price === price);
    if (!stillHolds || view.me?.legal) this.#choice = null;
    const move = stillHolds && view.me?.legal && moveFor(choice.kind, view.me.legal);
    // The move waits until every listener has seen this frame.
    if (move) queueMicrotask(() => this.#turn.act(move));
  }
}

/** @param {TableView} view */
const roundOf = (view) => `${view.hand?.number}:${view.hand?.street_number}`;

/**
 * @param {Kind} kind
 * @param {LegalView} legal
 * @returns {Move | null}
 */
function moveFor(kind, legal) {
  if (legal.actions.includes("check")) return { action: "check" };
  if (!legal.actions.includes("call")) return null;
  return kind === "fold" ? { action: "fold" } : { action: "call", amount: legal.call };
}
