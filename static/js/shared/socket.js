// A WebSocket that reconnects by itself. The server pings it, so a long silence means that the connection is lost.

/** @typedef {"connecting" | "live" | "stalled" | "lost" | "crowded" | "gone" | "banned"} Connection */

/** @type {Record<number, Connection>} By close code. Any other code means lost. */
const CLOSINGS = { 4404: "gone", 4410: "banned", 4429: "crowded", 4503: "stalled" };

/** @type {(least: number, most: number) => number} */
export const between = (least, most) => least + Math.random() * (most - least);

/** @template Message */
export class ReconnectingSocket {
  /** @type {Connection} */
  connection = "connecting";
  /** Whether the server has let this connection in, which its owner says by calling `greeted`. */
  isGreeted = false;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #heardAt = 0;
  #timer = 0;
  #stopper = new AbortController();
  /** Aborted by `stop`, which removes the listeners that were given it. */
  stopped = this.#stopper.signal;
  #options;

  /**
   * @param {object} options
   * @param {() => string} options.path
   * @param {number} options.silenceMs How long the server may say nothing.
   * @param {(message: Message) => void} options.onMessage
   * @param {() => void} options.onConnection Called when `connection` has changed.
   */
  constructor(options) {
    this.#options = options;
    const signal = this.stopped;
    document.addEventListener("visibilitychange", () => this.#wake(), { signal });
    addEventListener("pageshow", (event) => event.persisted && this.#wake(), { signal });
    addEventListener("online", () => this.#wake(), { signal });
  }

  /** Whether the server has turned this page away for good. */
  get hasEnded() {
    return this.connection === "gone" || this.connection === "banned";
  }

  connect() {
    this.#hangUp();
    const { path, silenceMs, onMessage } = this.#options;
    this.#socket = new WebSocket(location.origin.replace("http", "ws") + path());
    this.#socket.onmessage = (event) => {
      this.#expectMessage(silenceMs);
      onMessage(JSON.parse(event.data));
    };
    this.#socket.onclose = ({ code }) => this.#lose(CLOSINGS[code]);
    this.#expectMessage(silenceMs * Math.min(this.#failures + 1, 3));
  }

  greeted() {
    this.isGreeted = true;
    this.#failures = 0;
  }

  /** @param {string} text It is dropped unless the connection has been greeted. */
  write(text) {
    if (this.isGreeted) this.#socket?.send(text);
  }

  /** @param {Connection} connection */
  become(connection) {
    if (connection === this.connection) return;
    this.connection = connection;
    this.#options.onConnection();
  }

  stop() {
    this.#stopper.abort();
    this.#hangUp();
  }

  /** @param {number} within */
  #expectMessage(within) {
    this.#heardAt = Date.now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), within);
  }

  /** Timers stand still while a phone sleeps, and its socket may have died unnoticed. */
  #wake() {
    if (document.hidden || this.hasEnded) return;
    if (this.#socket && Date.now() - this.#heardAt < this.#options.silenceMs / 2) return;
    this.become("lost");
    this.connect();
  }

  /**
   * Every delay is drawn at random, so that a whole room does not come back in one instant.
   * @param {Connection} [connection]
   */
  #lose(connection = "lost") {
    this.#hangUp();
    this.become(connection);
    if (this.hasEnded) return;
    const failures = this.#failures++;
    if (connection === "crowded") {
      const most = Math.min(8000 * 2 ** failures, 60_000);
      this.#timer = setTimeout(() => this.connect(), between(most / 2, most));
    } else if (failures) {
      this.#timer = setTimeout(() => this.#probe(), between(500, 2000));
    } else {
      this.#timer = setTimeout(() => this.connect(), between(100, 1000));
    }
  }

  /** Browsers hold back new sockets for longer after each that fails, so plain HTTP looks for the server first. */
  async #probe() {
    this.#expectMessage(this.#options.silenceMs);
    const timer = this.#timer;
    const answer = await fetch(import.meta.url, { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (timer !== this.#timer) return; // A later attempt has taken over.
    if (answer && answer.status < 500) this.connect();
    else this.#lose();
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.isGreeted = false;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
