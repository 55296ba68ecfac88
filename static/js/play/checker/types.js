// The shapes in docs/fair-deal.md.

/**
 * @typedef {object} Manifest
 * @property {number} table
 * @property {number} hand
 * @property {string} game
 * @property {number | null} button
 * @property {string} deck
 * @property {{seat: number, player: string, pledge: string | null}[]} seats
 * @property {string[]} abandoned
 */

/** @typedef {{card: string, slot: number, salt: string}} Opening */
/** @typedef {{type: string, [field: string]: any}} HandEvent */
/** @typedef {{digest: string | null, seed: string | null}} Witness */

/**
 * @typedef {object} Receipt
 * @property {string} format
 * @property {Manifest} manifest
 * @property {string} digest
 * @property {string[]} slots
 * @property {string[]} cards
 * @property {(string | null)[]} seeds
 * @property {string} fingerprint
 * @property {number | null} seat
 * @property {HandEvent[]} events
 * @property {Witness | null} [witness]
 */

/**
 * @typedef {object} Verdict
 * @property {"failed" | "sealed_only" | "partly_covered" | "verified" | "unchecked"} status The checker never says the
 *   last: it is for a hand that there is no receipt of.
 * @property {string | null} reason
 * @property {number} missing
 * @property {number} abandoned
 */

export {};
