// The player's part in a hand: the move that they have sent, the cards that they have picked, and the buttons' locks.
/** @import {ClientMessages, TableView} from "../../shared/protocol.js" */
/** @import {Session} from "../session.js" */
import { mySeat } from "../view.js";

/** @typedef {Omit<ClientMessages["act"], "hand" | "turn">} Move */

/** When the table changes a button, a lock outlasts the time that a moving finger takes to land. */
export const LOCK_MS = 600;

export class Turn {
  /** @type {string[]} */
  picked = [];
  /** @type {{move: Move, decision: string} | null} */
  #sent = null;
  #pickingFor = "";
  #locks = { all: 0, call: 0 };
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.on("frame", (view) => {
      const purpose = JSON.stringify([view.hand?.number, view.hand?.street_number, view.hand?.phase, view.me?.cards]);
      if (purpose !== this.#pickingFor) this.picked = [];
      this.#pickingFor = purpose;
    });
  }

  /** The move that has been sent, until a frame shows that its turn is over. */
  get pending() {
    const { view } = this.#session;
    return view && this.#sent?.decision === decisionOf(view) ? this.#sent.move : null;
  }

  /** Whether a button may act now. */
  get isOpen() {
    return !this.pending && !this.#locks.all && this.#session.socket.connection === "live";
  }

  get isCallLocked() {
    return this.#locks.call > 0;
  }

  /** Whether the player's cards can be picked, to discard or to show. */
  get canPick() {
    const { view } = this.#session;
    const mine = view && mySeat(view)?.hand;
    if (!view?.me || !mine || this.pending) return false;
    if (view.me.legal) return view.me.legal.actions.some((action) => action === "discard" || action === "show");
    return view.me.can_show;
  }

  /** @param {"all" | "call"} what */
  lock(what) {
    clearTimeout(this.#locks[what]);
    this.#locks[what] = setTimeout(() => {
      this.#locks[what] = 0;
      this.#session.changed();
    }, LOCK_MS);
  }

  /** @param {string} card */
  pick(card) {
    const most = this.#session.view?.me?.legal?.max_discards || Infinity;
    this.picked = this.picked.includes(card)
      ? this.picked.filter((other) => other !== card)
      : [...this.picked, card].slice(-most);
    this.#session.changed();
  }

  /** @param {Move} move */
  async act(move) {
    const { view } = this.#session;
    if (!view?.hand || this.pending) return;
    const sent = (this.#sent = { move, decision: decisionOf(view) });
    this.#session.changed();
    const turn = view.me?.legal ? { turn: view.turn?.id } : {};
    if (await this.#session.ask("act", { hand: view.hand.number, ...turn, ...move })) this.picked = [];
    if (this.#sent === sent) this.#sent = null;
    this.#session.changed();
  }

  /**
   * The view as it will look if the pending move is accepted.
   * @param {TableView} view
   * @returns {TableView}
   */
  withPendingMove(view) {
    const move = this.pending;
    const seat = mySeat(view);
    if (!move || !view.me?.legal || !view.hand || !seat?.hand) return view;
    const isRaise = move.action === "bet" || move.action === "raise";
    const isCall = move.action === "call" || move.action === "bring_in";
    const paid = isRaise ? (move.amount ?? 0) - seat.hand.bet : isCall ? view.me.legal.call : 0;
    const hand = { ...seat.hand, bet: seat.hand.bet + paid, last_action: move.action, folded: move.action === "fold" };
    const cards = view.me.cards.filter((card) => move.action !== "discard" || !move.cards?.includes(card));
    return {
      ...view,
      turn: null,
      hand: { ...view.hand, total: view.hand.total + paid },
      seats: view.seats.map((other) => (other === seat ? { ...seat, stack: seat.stack - paid, hand } : other)),
      me: { ...view.me, cards },
    };
  }
}

/** @param {TableView} view */
export const decisionOf = (view) => `${view.hand?.number}:${view.turn?.id}`;

/**
 * What it costs the player to stay in, even before their turn; null when they have no bet to think about.
 * @param {TableView} view
 */
export function priceOfCall({ me, hand, seats }) {
  const seat = me && seats[me.seat];
  if (!seat?.hand || hand?.phase !== "bet" || seat.hand.folded || seat.hand.all_in) return null;
  return me?.legal?.call ?? Math.min(Math.max(hand.price - seat.hand.bet, 0), seat.stack);
}
