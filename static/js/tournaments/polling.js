// Asking the site again and again, and telling it things.

const PATIENCE_MS = 10_000;
const RETRY_MS = 3000;

/** @param {string} url */
export async function get(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout?.(PATIENCE_MS) });
  if (!response.ok) throw new Error(`The site answered ${response.status}.`);
  return response;
}

/**
 * @param {string} url
 * @param {Record<string, string>} fields
 */
export function post(url, fields) {
  // The cookie is newer than the page if another tab has logged in since.
  const csrfmiddlewaretoken = /(?:^|; )csrftoken=(\w+)/.exec(document.cookie)?.[1] ?? "";
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken });
  const signal = AbortSignal.timeout?.(3 * PATIENCE_MS);
  return fetch(url, { method: "POST", body, headers: { Accept: "application/json" }, signal });
}

/**
 * @param {string} url
 * @param {string} act Such as `pause` or `set_level:3`.
 * @returns {Promise<string | null>} Why it was not done.
 */
export async function send(url, act) {
  try {
    const response = await post(url, { act });
    return response.ok ? null : (await response.json()).message;
  } catch {
    return "The site did not answer. Try again.";
  }
}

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
