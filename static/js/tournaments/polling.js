// Asking the site again and again, and telling it things.

const RETRY_MS = 3000;

/**
 * One request at a time. A page that is out of sight rests, unless it `isUrgent`.
 * @param {() => Promise<number>} ask Gives the milliseconds until the next time, or Infinity.
 * @param {{isUrgent?: () => boolean, onOutcome?: (isUp: boolean) => void}} [options]
 * @returns {() => Promise<void>} Asks now, and settles with an answer that is no older than the call.
 */
export function poll(ask, { isUrgent, onOutcome } = {}) {
  let timer = 0;
  let current = Promise.resolve();
  /** @type {Promise<void> | null} */
  let queued = null;

  async function run() {
    queued = null;
    clearTimeout(timer);
    const wait = await ask().catch(() => null);
    onOutcome?.(wait !== null);
    if (wait === Infinity) return;
    // The jitter keeps a whole room from asking at once.
    timer = setTimeout(() => (!document.hidden || isUrgent?.()) && now(), (wait ?? RETRY_MS) * (0.8 + 0.4 * Math.random()));
  }

  const now = () => (queued ??= current = current.then(run));
  document.addEventListener("visibilitychange", () => document.hidden || now());
  addEventListener("online", now);
  return now;
}
