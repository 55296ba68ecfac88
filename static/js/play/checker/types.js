// The shapes in docs/fair-deal.md.
/** @import {ManifestView, TableEvent} from "../../shared/protocol.js" */

/** @typedef {{digest: string | null, seed: string | null}} Witness */

/**
 * @typedef {object} Receipt
 * @property {string} format
 * @property {ManifestView} manifest
 * @property {string} digest
 * @property {string[]} slots
 * @property {string[]} cards
 * @property {(string | null)[]} seeds
 * @property {string} fingerprint
 * @property {number | null} seat
 * @property {TableEvent[]} events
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
