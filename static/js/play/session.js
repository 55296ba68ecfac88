// What this page knows of its table. Everything else listens here, and sends through here.
/** @import {ChatLine, ClientMessages, HelloMessage, NoticeView, ServerMessage, TableEvent, TableView} from "../shared/protocol.js" */
import { formatChips } from "../shared/amounts.js";
import { gettext, interpolate } from "../shared/gettext.js";
import { Refusal } from "../shared/http.js";
import { TableSocket } from "./socket.js";
import { toast } from "./toasts.js";

/**
 * @typedef {object} Listeners
 * @property {((hello: HelloMessage) => void)[]} hello
 * @property {((view: TableView, events: TableEvent[]) => void)[]} frame
 * @property {((line: ChatLine) => void)[]} chat
 * @property {((message: ServerMessage) => void)[]} message Every message, once the session has taken it in.
 * @property {(() => void)[]} change Anything that may alter what is drawn, frames included.
 */

export class Session {
  /** @type {HelloMessage | null} */
  hello = null;
  /** @type {TableView | null} */
  view = null;
  /** @type {NoticeView | null} */
  notice = null;
  /** @type {Map<string, string>} The names of those who have chatted, by player id. */
  speakers = new Map();
  /** Whether the last frame followed on from the one before it. */
  isContinuous = false;
  /** @type {Listeners} */
  #listeners = { hello: [], frame: [], chat: [], message: [], change: [] };
  #version = -1;
  #release;

  /** @param {{key: string, release: string}} page */
  constructor({ key, release }) {
    this.#release = release;
    this.socket = new TableSocket(
      key,
      (message) => this.receive(message),
      () => this.changed(),
    );
  }

  get you() {
    return this.hello?.you ?? null;
  }

  /** The clock stops while the game is stalled, since nobody is timed out then. */
  get isClockRunning() {
    return !this.view?.settings.manual && !this.view?.halted && this.socket.connection !== "stalled";
  }

  /** @param {number} amount */
  chips = (amount) => formatChips(amount, this.view?.settings.decimals);

  /**
   * @template {keyof Listeners} Topic
   * @param {Topic} topic
   * @param {Listeners[Topic][number]} listener
   */
  on(topic, listener) {
    /** @type {unknown[]} */ (this.#listeners[topic]).push(listener);
  }

  changed() {
    for (const listener of this.#listeners.change) listener();
  }

  /**
   * Sends a command, and tells the player if it is refused.
   * @template {keyof ClientMessages} Type
   * @param {Type} type
   * @param {ClientMessages[Type]} [fields]
   * @returns {Promise<boolean>} Whether it went through.
   */
  async ask(type, fields) {
    try {
      await this.socket.send(type, fields);
      return true;
    } catch (error) {
      toast(this.explain(error), "problem");
      return false;
    }
  }

  /** @param {unknown} error */
  explain(error) {
    if (!(error instanceof Refusal)) throw error;
    const { minimum, maximum } = error.context;
    /** @type {(text: string, limit: unknown) => string} */
    const withLimit = (text, limit) => `${error.message} ${interpolate(text, { amount: this.chips(Number(limit)) })}`;
    if (/^(buy_in|raise)_too_small$/.test(error.code)) return withLimit(gettext("The least is %(amount)s."), minimum);
    if (/^(buy_in|raise)_too_large$/.test(error.code)) return withLimit(gettext("The most is %(amount)s."), maximum);
    return error.message;
  }

  /** @param {ServerMessage} message */
  receive(message) {
    if (message.type === "hello") {
      if (message.release !== this.#release) location.reload();
      this.hello = message;
      this.notice = message.notice ?? null;
      this.#version = -1;
      for (const { player, name } of message.chat) this.speakers.set(player, name);
      for (const listener of this.#listeners.hello) listener(message);
    } else if (message.type === "frame") {
      this.isContinuous = message.since === this.#version;
      this.#version = message.version;
      this.view = message.view;
      for (const listener of this.#listeners.frame) listener(message.view, message.events);
      this.changed();
    } else if (message.type === "chat") {
      this.speakers.set(message.line.player, message.line.name);
      for (const listener of this.#listeners.chat) listener(message.line);
    } else if (message.type === "notice") {
      this.notice = message.notice;
      this.changed();
    } else if (message.type === "removed") {
      location.reload(); // The page at this address now says so, and leads to the player's own result.
    } else if (message.type === "link") {
      history.replaceState(null, "", message.path);
    }
    for (const listener of this.#listeners.message) listener(message);
  }
}
