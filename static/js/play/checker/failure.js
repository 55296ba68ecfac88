/** A check that did not hold. Its message is the reason, as docs/fair-deal.md names it. */
export class Failure extends Error {}

/**
 * @param {unknown} condition
 * @param {string} reason
 * @returns {asserts condition}
 */
export function need(condition, reason) {
  if (!condition) throw new Failure(reason);
}
