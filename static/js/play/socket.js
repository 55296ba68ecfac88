// The table's WebSocket: it comes back by itself, and every command is answered exactly once.
/** @import {Ack} from "./types.js" */

/** @typedef {"connecting" | "live" | "stalled" | "lost" | "crowded" | "gone" | "banned"} Connection */

const SILENCE_MS = 7000; // Three pings missed.
const RETRY_MS = 1000;

/** @type {Record<number, Connection>} By close code. Any other means lost. */
const CLOSINGS = { 4404: "gone", 4410: "banned", 4429: "crowded", 4503: "stalled" };
/** @type {Partial<Record<Connection, string>>} There is no coming back from these. */
const ENDINGS = { gone: "This link no longer works.", banned: "You are banned from this site." };

/** @type {(least: number, most: number) => number} */
const between = (least, most) => least + Math.random() * (most - least);

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Refusal extends Error {
  /** @param {{code: string, message: string, context?: Record<string, any>}} reason */
  constructor({ code, message, context = {} }) {
    super(message);
    this.code = code;
    this.context = context;
  }
}

export class TableSocket {
  /** @type {Connection} */
  connection = "connecting";
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {text: string, resolve: (ack: Ack) => void, reject: (refusal: Refusal) => void}>} */
  #unanswered = new Map();
  /** @type {Set<string>} Commands that wait for the database. */
  #heldUp = new Set();
  /** @type {number[]} How far the server's clock seemed ahead, lately. */
  #leads = [];
  #isGreeted = false;
  #failures = 0;
  #heardAt = 0;
  #timer = 0;
  #onMessage;
  #onConnection;

  /**
   * @param {string} key
   * @param {(message: any) => void} onMessage
   * @param {() => void} onConnection
   */
  constructor(key, onMessage, onConnection) {
    this.key = key;
    this.#onMessage = onMessage;
    this.#onConnection = onConnection;
    document.addEventListener("visibilitychange", () => this.#wake());
    addEventListener("pageshow", (event) => event.persisted && this.#wake());
    addEventListener("online", () => this.#wake());
  }

  get hasEnded() {
    return this.connection in ENDINGS;
  }

  /** The server's time. A slow message makes it seem earlier, so the quickest one is believed. */
  now() {
    return Date.now() + (this.#leads.length ? Math.max(...this.#leads) : 0);
  }

  connect() {
    this.#hangUp();
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/v1/tables/${this.key}/`);
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = ({ code }) => this.#lose(CLOSINGS[code]);
    this.#socket = socket;
    this.#expectWord(SILENCE_MS * Math.min(this.#failures + 1, 3));
  }

  /**
   * @param {string} type
   * @param {object} [fields]
   * @returns {Promise<Ack>}
   */
  send(type, fields = {}) {
    const id = newId();
    return new Promise((resolve, reject) => {
      this.#unanswered.set(id, { text: JSON.stringify({ ...fields, type, id }), resolve, reject });
      if (this.hasEnded) this.#refuseAll();
      else this.#transmit(id);
    });
  }

  /**
   * Sends a message now or never, and takes no notice of the answer.
   * @param {string} type
   * @param {object} fields
   */
  post(type, fields) {
    if (this.#isGreeted) this.#socket?.send(JSON.stringify({ ...fields, type, id: newId() }));
  }

  /** @param {string} id */
  #transmit(id) {
    const command = this.#unanswered.get(id);
    if (command && this.#isGreeted) this.#socket?.send(command.text);
  }

  /** @param {any} message */
  #receive(message) {
    this.#expectWord(SILENCE_MS);
    if (message.now) this.#leads = [...this.#leads.slice(-4), message.now - Date.now()];
    if (message.type === "ack" || message.type === "refused") return this.#answer(message);
    if (message.type === "ping") return this.#become(message.stalled || this.#heldUp.size ? "stalled" : "live");
    if (message.type === "link") this.key = message.key;
    if (message.type === "frame" && !this.#isGreeted) {
      this.#isGreeted = true;
      this.#failures = 0;
      for (const id of this.#unanswered.keys()) this.#transmit(id);
    }
    this.#onMessage(message);
    if (message.type === "frame") this.#become("live");
  }

  /** @param {any} message */
  #answer(message) {
    const command = this.#unanswered.get(message.id);
    if (!command) return;
    if (message.code === "unavailable") {
      this.#heldUp.add(message.id);
      this.#become("stalled");
    } else if (this.#heldUp.delete(message.id) && !this.#heldUp.size) {
      this.#become("live");
    }
    if (message.code === "busy" || message.code === "unavailable") {
      setTimeout(() => this.#transmit(message.id), between(RETRY_MS / 2, RETRY_MS));
      return;
    }
    this.#unanswered.delete(message.id);
    if (message.type === "ack" || message.code === "duplicate") command.resolve(message);
    else command.reject(new Refusal(message));
  }

  /** @param {number} within */
  #expectWord(within) {
    this.#heardAt = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), within);
  }

  /** Timers stand still while a phone sleeps, and its socket may have died without a word. */
  #wake() {
    if (document.hidden || this.hasEnded) return;
    if (this.#socket && Date.now() - this.#heardAt < SILENCE_MS / 2) return;
    this.#become("lost");
    this.connect();
  }

  /**
   * Every delay is drawn at random, so that a whole room does not come back in one instant.
   * @param {Connection} [connection]
   */
  #lose(connection = "lost") {
    this.#hangUp();
    this.#become(connection);
    if (this.hasEnded) return this.#refuseAll();
    const failures = this.#failures++;
    if (connection === "crowded") {
      const most = Math.min(8000 * 2 ** failures, 60_000);
      this.#timer = setTimeout(() => this.connect(), between(most / 2, most));
    } else if (failures) {
      this.#timer = setTimeout(() => this.#knock(), between(500, 2000));
    } else {
      this.#timer = setTimeout(() => this.connect(), between(100, 1000));
    }
  }

  /** Browsers hold back new sockets for longer after each that fails, so plain HTTP looks for the server first. */
  async #knock() {
    this.#expectWord(SILENCE_MS);
    const timer = this.#timer;
    const answer = await fetch(import.meta.url, { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (timer !== this.#timer) return; // Overtaken by a later attempt.
    if (answer && answer.status < 500) this.connect();
    else this.#lose();
  }

  #refuseAll() {
    const refusal = new Refusal({ code: this.connection, message: ENDINGS[this.connection] ?? "" });
    for (const command of this.#unanswered.values()) command.reject(refusal);
    this.#unanswered.clear();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#isGreeted = false;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {Connection} connection */
  #become(connection) {
    if (connection === this.connection) return;
    this.connection = connection;
    this.#onConnection();
  }
}
