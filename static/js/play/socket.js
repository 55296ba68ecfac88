// The table's WebSocket: every command is sent until it is answered, and is carried out once.
/** @import {AckMessage, ClientMessages, FrameMessage, RefusedMessage, ServerMessage} from "../shared/protocol.js" */
import { LANGUAGE, gettext } from "../shared/gettext.js";
import { Refusal, newCommandId } from "../shared/http.js";
import { ReconnectingSocket, between } from "../shared/socket.js";
import { frameAfter } from "./changes.js";

const SILENCE_MS = 7000; // The server says something at least every five seconds.
const RETRY_MS = 1000;

/** @type {Record<string, string>} Why commands are refused, once the socket has ended for good. */
const ENDINGS = { gone: gettext("This link no longer works."), banned: gettext("You are banned from this site.") };

/** @extends {ReconnectingSocket<ServerMessage>} */
export class TableSocket extends ReconnectingSocket {
  /** @type {Map<string, {text: string, resolve: (ack: AckMessage) => void, reject: (refusal: Refusal) => void}>} */
  #unanswered = new Map();
  /** @type {Set<string>} Commands that wait for the database. */
  #heldUp = new Set();
  /** @type {number[]} How far the server's clock seemed ahead, lately. */
  #clockOffsets = [];
  /** @type {FrameMessage | null} The latest, to which a change applies. */
  #frame = null;
  #onMessage;

  /**
   * @param {string} key
   * @param {(message: ServerMessage) => void} onMessage
   * @param {() => void} onConnection
   */
  constructor(key, onMessage, onConnection) {
    super({
      path: () => `/ws/v2/tables/${this.key}/?language=${LANGUAGE}`,
      silenceMs: SILENCE_MS,
      onMessage: (message) => this.#receive(message),
      onConnection: () => {
        onConnection();
        if (this.hasEnded) this.#refuseAll();
      },
    });
    this.key = key;
    this.#onMessage = onMessage;
  }

  /** The server's time. A slow message makes it seem earlier than it is, so the quickest recent message is used. */
  now() {
    return Date.now() + (this.#clockOffsets.length ? Math.max(...this.#clockOffsets) : 0);
  }

  /**
   * @template {keyof ClientMessages} Type
   * @param {Type} type
   * @param {ClientMessages[Type]} [fields]
   * @returns {Promise<AckMessage>}
   */
  send(type, fields) {
    const id = newCommandId();
    return new Promise((resolve, reject) => {
      this.#unanswered.set(id, { text: JSON.stringify({ ...fields, type, id }), resolve, reject });
      if (this.hasEnded) this.#refuseAll();
      else this.#transmit(id);
    });
  }

  /**
   * Sends a message if the socket is connected, and otherwise drops it. Its answer is ignored.
   * @template {keyof ClientMessages} Type
   * @param {Type} type
   * @param {ClientMessages[Type]} fields
   */
  post(type, fields) {
    this.write(JSON.stringify({ ...fields, type, id: newCommandId() }));
  }

  /** @param {string} id */
  #transmit(id) {
    const command = this.#unanswered.get(id);
    if (command) this.write(command.text);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "change" && this.#frame) message = frameAfter(this.#frame, message);
    if (message.type === "frame") this.#frame = message;
    if ("now" in message) this.#clockOffsets = [...this.#clockOffsets.slice(-4), message.now - Date.now()];
    if (message.type === "ack" || message.type === "refused") return this.#answer(message);
    if (message.type === "ping") return this.become(message.stalled || this.#heldUp.size ? "stalled" : "live");
    if (message.type === "link") this.key = message.key;
    if (message.type === "frame" && !this.isGreeted) {
      this.greeted();
      for (const id of this.#unanswered.keys()) this.#transmit(id);
    }
    this.#onMessage(message);
    if (message.type === "frame") this.become("live");
  }

  /** @param {AckMessage | RefusedMessage} message */
  #answer(message) {
    const { id } = message;
    const command = id && this.#unanswered.get(id);
    if (!command) return;
    const code = message.type === "refused" && message.code;
    if (code === "unavailable") {
      this.#heldUp.add(id);
      this.become("stalled");
    } else if (this.#heldUp.delete(id) && !this.#heldUp.size) {
      this.become("live");
    }
    if (code === "busy" || code === "unavailable") {
      setTimeout(() => this.#transmit(id), between(RETRY_MS / 2, RETRY_MS));
      return;
    }
    this.#unanswered.delete(id);
    if (message.type === "ack") command.resolve(message);
    else if (code === "duplicate") command.resolve({ type: "ack", id });
    else command.reject(new Refusal(message));
  }

  #refuseAll() {
    const refusal = new Refusal({ code: this.connection, message: ENDINGS[this.connection] ?? "" });
    for (const command of this.#unanswered.values()) command.reject(refusal);
    this.#unanswered.clear();
  }

}
