// Stands in for a table's session, so that the usual dock can be used. Its frames come from requests, not a socket.
/** @import {ClientMessages, TableEvent, TableView} from "../../shared/protocol.js" */
/** @import {Move} from "../../play/dock/turn.js" */
import { Session } from "../../play/session.js";
import { toast } from "../../play/toasts.js";
import { getJson, newCommandId } from "../../shared/http.js";

/** @typedef {{view: TableView, events: TableEvent[]}} Frame */

const PAUSE_MS = 550;
/** Once the player has folded, the rest is only a glimpse. */
const FOLDED_PAUSE_MS = 120;

export class PlayOnSession extends Session {
  /** Which try this is, from 1. */
  attempt = 0;
  #seed = "";
  /** @type {Move[]} */
  #moves = [];
  #timer = 0;
  #step;

  /** @param {{release: string, step: number}} page */
  constructor({ release, step }) {
    super({ key: "", release });
    this.#step = step;
    this.socket.stop();
    this.socket.become("live");
  }

  /** Goes back to the step, with new cards. */
  async start() {
    const seed = newCommandId();
    const frames = await this.#fetch(seed, []);
    if (!frames) return;
    [this.#seed, this.#moves] = [seed, []];
    this.attempt++;
    this.#show(frames);
  }

  /**
   * @override
   * @template {keyof ClientMessages} Type
   * @param {Type} _type The dock has only `act` to send here.
   * @param {ClientMessages[Type]} [fields]
   */
  async ask(_type, fields) {
    const { action, amount, cards } = /** @type {Move} */ (fields);
    const [seed, moves] = [this.#seed, [...this.#moves, { action, amount, cards }]];
    const frames = await this.#fetch(seed, moves);
    if (!frames || seed !== this.#seed) return false;
    this.#moves = moves;
    this.#show(frames);
    return true;
  }

  /**
   * @param {string} seed
   * @param {Move[]} moves
   * @returns {Promise<Frame[] | null>}
   */
  async #fetch(seed, moves) {
    const query = new URLSearchParams({ step: String(this.#step), seed, moves: JSON.stringify(moves) });
    try {
      return (await getJson(`frames/?${query}`)).frames;
    } catch (error) {
      toast(this.explain(error), "problem");
      return null;
    }
  }

  /** @param {Frame[]} frames */
  #show([{ view, events }, ...later]) {
    clearTimeout(this.#timer);
    // The dock tells decisions apart by the hand's number, and offers nothing of its own at a table that has closed.
    const hand = view.hand && { ...view.hand, number: this.attempt };
    const shown = { ...view, hand, closed: hand?.phase === "over" };
    this.receive({ type: "frame", version: 0, since: 0, now: Date.now(), view: shown, events });
    const hasFolded = view.me && view.seats[view.me.seat]?.hand?.folded;
    if (later.length) this.#timer = setTimeout(() => this.#show(later), hasFolded ? FOLDED_PAUSE_MS : PAUSE_MS);
  }
}
