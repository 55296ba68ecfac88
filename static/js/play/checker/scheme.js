// The hashes and the order of docs/fair-deal.md. They avoid `crypto.subtle`, which plain HTTP lacks.
/** @import {CardOpening, ManifestView} from "../../shared/protocol.js" */
import { sha256 } from "../../vendor/noble-hashes/sha2.js";
import { bytesToHex } from "../../vendor/noble-hashes/utils.js";

export const FORMAT = "fair-deal-1";

/** @typedef {string | number | null} Field */

const encoder = new TextEncoder();

/** @param {Field[]} fields */
const bytesOf = (...fields) => sha256(encoder.encode([FORMAT, ...fields].map((field) => field ?? "-").join(" ")));

/** @param {Field[]} fields */
export const hash = (...fields) => bytesToHex(bytesOf(...fields));

export const freshSeed = () => bytesToHex(crypto.getRandomValues(new Uint8Array(32)));

/** @type {(table: number, player: string, seed: string) => string} */
export const pledgeOf = (table, player, seed) => hash("pledge", table, player, seed);

/** @param {CardOpening} opening */
export const slotHash = ({ card, slot, salt }) => hash("slot", slot, card, salt);

/** @param {CardOpening} opening */
export const cardHash = ({ card, slot, salt }) => hash("card", card, slot, salt);

/** @type {(slots: string[], cards: string[]) => string} */
export const deckHash = (slots, cards) => hash("deck", ...slots, ...cards);

/** @param {ManifestView} manifest */
export function digestOf({ table, hand, game, button, deck, seats, abandoned }) {
  const pledged = seats.flatMap(({ seat, player, pledge }) => [seat, player, pledge]);
  return hash("manifest", table, hand, game, button, deck, seats.length, ...pledged, abandoned.length, ...abandoned);
}

/** @type {(digest: string, seeds: (string | null)[]) => string} */
export const keyOf = (digest, seeds) => hash("order", digest, ...seeds);

/** @param {string} key */
export function fingerprintOf(key) {
  const digits = hash("fingerprint", key);
  return [0, 4, 8, 12].map((start) => digits.slice(start, start + 4)).join("-");
}

/**
 * The slot that is dealt at each position.
 * @param {string} key
 * @param {number} size
 */
export function orderOf(key, size) {
  const order = Array.from({ length: size }, (_, slot) => slot);
  const bytes = streamOf(key);
  for (let last = size - 1; last > 0; last--) {
    let byte;
    do byte = bytes.next().value;
    while (byte >= 256 - (256 % (last + 1)));
    const other = byte % (last + 1);
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}

/**
 * @param {string} key
 * @returns {Generator<number, never>}
 */
function* streamOf(key) {
  for (let block = 0; ; block++) yield* bytesOf("draw", key, block);
}
