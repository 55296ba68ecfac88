// Keeps a page up to date. The server says over a socket when something has changed, and the page then fetches it.
import { UNREACHABLE } from "./http.js";
import { ReconnectingSocket, between } from "./socket.js";

const SILENCE_MS = 25_000; // This is long enough to miss two pings.
const RETRY_MS = 3000;

/**
 * Wraps a fetch so that only one runs at a time, and so that it is tried again until it succeeds.
 * @param {() => Promise<unknown>} work
 * @param {object} [options]
 * @param {() => boolean} [options.isWanted] Whether a failure is still worth another try.
 * @param {(error: unknown) => void} [options.onOutcome] Called after each try, with null for a success.
 * @returns {() => Promise<void>} A function that runs it, and settles with an answer that is no older than the call.
 */
export function oneAtATime(work, { isWanted = () => !document.hidden, onOutcome } = {}) {
  let retry = 0;
  let current = Promise.resolve();
  /** @type {Promise<void> | null} */
  let queued = null;

  async function run() {
    queued = null;
    clearTimeout(retry);
    const error = await work().then(() => null, (error) => error ?? true);
    onOutcome?.(error);
    if (error !== null) retry = setTimeout(() => isWanted() && refresh(), RETRY_MS * between(0.8, 1.2));
  }

  const refresh = () => (queued ??= current = current.then(run));
  return refresh;
}

/**
 * Spaces out calls, for a fetch that costs the server much. The first waits a random time, so that a large field's
 * pages do not all ask at once.
 * @param {() => unknown} work
 * @param {() => number} gapMs
 */
export function spacedOut(work, gapMs) {
  let [timer, lastAt] = [0, 0];
  const run = () => {
    [timer, lastAt] = [0, Date.now()];
    work();
  };
  return () => void (timer ||= setTimeout(run, Math.max(lastAt + gapMs() - Date.now(), between(0, gapMs()))));
}

/**
 * Runs `work` whenever the server says that a page's content has changed. The server also says so on each connection,
 * which makes up for whatever was missed. A hidden page fetches nothing until it is shown, unless it `isUrgent`.
 * @param {() => string} path The address of the page whose content is followed.
 * @param {() => Promise<unknown>} work
 * @param {object} [options]
 * @param {() => boolean} [options.isUrgent]
 * @param {() => number} [options.gapMs] The least time between the fetches that changes cause.
 * @param {(error: unknown) => void} [options.onOutcome] As for `oneAtATime`. A lost connection counts as a failure.
 */
export function follow(path, work, { isUrgent, gapMs, onOutcome } = {}) {
  const isWanted = () => !socket.stopped.aborted && !socket.hasEnded && (!document.hidden || Boolean(isUrgent?.()));
  const refresh = oneAtATime(work, { isWanted, onOutcome });
  const refreshIfWanted = () => isWanted() && refresh();
  const onChange = gapMs ? spacedOut(refreshIfWanted, gapMs) : refreshIfWanted;

  /** @type {ReconnectingSocket<{type: "changed" | "ping"}>} */
  const socket = new ReconnectingSocket({
    path: () => `/ws/changes${path()}`,
    silenceMs: SILENCE_MS,
    onMessage({ type }) {
      socket.greeted();
      socket.become("live");
      if (type === "changed") onChange();
    },
    onConnection() {
      // If the socket was turned away for good, the fetch finds out why.
      if (socket.hasEnded) refresh();
      else if (socket.connection !== "live") onOutcome?.(new Error(UNREACHABLE));
    },
  });
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal: socket.stopped });
  socket.connect();
  return { refresh, stop: () => socket.stop() };
}
