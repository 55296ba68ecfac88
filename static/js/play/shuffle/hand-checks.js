// Builds each hand's receipt from the frames, and checks it whenever it grows.
/** @import {ShuffleEvent, TableEvent, TableView} from "../../shared/protocol.js" */
/** @import {Receipt, Verdict} from "../checker/types.js" */
/** @import {Session} from "../session.js" */
/** @import {Pledges} from "./pledges.js" */
import { ofType } from "../../shared/events.js";
import { check } from "../checker/checker.js";
import { isManifest, isRead } from "../checker/shapes.js";
import { showsCheckedCards } from "./shown-cards.js";
import { alarms, handNotes, witnessOf } from "./storage.js";

const MOST = 20;

/**
 * @typedef {object} CheckedHand
 * @property {number} number
 * @property {Verdict} verdict
 * @property {Receipt | null} receipt
 * @property {string} fingerprint
 * @property {boolean} isVoid
 */

/** @type {(status: Verdict["status"], reason: string) => Verdict} */
const plain = (status, reason) => ({ status, reason, missing: 0, abandoned: 0 });

export class HandChecks {
  /** @type {Map<number, CheckedHand>} */
  #checked = new Map();
  /** @type {TableEvent[]} The latest hand's events, from its `hand_start`. It is empty if any were missed. */
  #events = [];
  /** @type {TableEvent[] | null} The earlier events that came in `hello`. */
  #backlog = null;
  #fetchedAgain = 0;
  #session;
  #pledges;

  /**
   * @param {Session} session
   * @param {Pledges} pledges
   */
  constructor(session, pledges) {
    this.#session = session;
    this.#pledges = pledges;
    session.on("hello", ({ log }) => (this.#backlog = log));
  }

  /** The hands that were checked, the latest first. */
  get recent() {
    return [...this.#checked.values()].reverse();
  }

  /**
   * @param {TableView} view
   * @param {TableEvent[]} events
   */
  follow(view, events) {
    const backlog = this.#backlog;
    this.#backlog = null;
    if (!this.#session.isContinuous) {
      this.#events = [];
      if (!backlog && view.hand) this.#fetchAgain(view.hand.number);
    }
    let hasGrown = false;
    for (const event of [...(backlog ?? []), ...events]) {
      if (event.type === "hand_start") {
        if (hasGrown) this.#check();
        this.#events = [];
      } else if (!this.#events.length) continue;
      this.#events.push(event);
      hasGrown ||= isRead(event) || event.type === "shuffle" || event.type === "void";
    }
    if (hasGrown) this.#check();
    if (view.hand) this.#compare(view, view.hand.number);
  }

  /**
   * Reconnects, at most once a hand, because only `hello` carries the events that were missed.
   * @param {number} number
   */
  #fetchAgain(number) {
    if (this.#fetchedAgain !== number) this.#session.socket.connect();
    this.#fetchedAgain = number;
  }

  #check() {
    const number = ofType(this.#events, "hand_start")[0].hand;
    const name = this.#pledges.nameOf(number);
    const seen = handNotes.get(name);
    const [shuffle] = ofType(this.#events, "shuffle");
    const isVoid = this.#events.some(({ type }) => type === "void");
    if (!shuffle) {
      const verdict = seen ? plain("failed", "no_shuffle") : plain("unchecked", "unsealed");
      return this.#record({ number, verdict, receipt: null, fingerprint: "", isVoid });
    }
    const receipt = this.#receipt(shuffle, seen?.digest);
    const verdict = check(receipt, seen?.fingerprint);
    const fault = seen?.fault ?? (receipt.manifest?.table !== this.#session.hello?.table.id && "wrong_hand");
    if (fault && verdict.status !== "failed") Object.assign(verdict, { status: "failed", reason: fault });
    const fingerprint = String(receipt.fingerprint);
    if (!seen?.fingerprint) handNotes.set(name, { ...seen, fingerprint });
    return this.#record({ number, verdict, receipt, fingerprint, isVoid });
  }

  /**
   * @param {ShuffleEvent} shuffle
   * @param {string} [seen] The digest that was saved before the deal.
   * @returns {Receipt}
   */
  #receipt({ format, manifest, digest, slots, cards, seeds, fingerprint }, seen) {
    const sealed = isManifest(manifest) ? manifest : null;
    const seat = sealed?.seats.find(({ player }) => player === this.#session.you?.id)?.seat ?? null;
    const events = this.#events.filter(({ type }) => type !== "shuffle");
    const witness = sealed && witnessOf(sealed, seat, seen);
    return { format, manifest, digest, slots, cards, seeds, fingerprint, seat, events, witness };
  }

  /**
   * @param {TableView} view
   * @param {number} number The number of the view's hand.
   */
  #compare(view, number) {
    const hand = this.#checked.get(number);
    if (ofType(this.#events, "hand_start")[0]?.hand !== number) {
      // Someone who arrives in mid-hand at a table without spectators was never sent its start, and has no cards in it.
      if (!hand && view.settings.no_spectators && !view.me?.cards.length) return;
      const unseen = { number, receipt: null, fingerprint: "", isVoid: false };
      this.#record({ ...unseen, ...hand, verdict: plain("unchecked", "incomplete") });
    } else if (hand?.receipt && hand.verdict.status !== "failed" && !showsCheckedCards(view, hand.receipt)) {
      this.#record({ ...hand, verdict: plain("failed", "wrong_view") });
    }
  }

  /**
   * Keeps a hand's verdict. A failure is final, whatever the server tells of that hand later.
   * @param {CheckedHand} hand
   */
  #record(hand) {
    const { number, verdict, receipt } = hand;
    const name = this.#pledges.nameOf(number);
    if (verdict.status === "failed" && !alarms.get(name)) {
      const place = this.#session.hello?.table.name ?? "";
      alarms.set(name, { place, hand: number, reason: verdict.reason ?? "", receipt, isAcknowledged: false });
    }
    const alarm = alarms.get(name);
    const failure = alarm && { verdict: plain("failed", alarm.reason), receipt: alarm.receipt };
    this.#checked.set(number, { ...hand, ...failure });
    for (const old of [...this.#checked.keys()].slice(0, -MOST)) this.#checked.delete(old);
  }
}
