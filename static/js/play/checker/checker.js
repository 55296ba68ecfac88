// Checks a receipt by docs/fair-deal.md. It shares nothing with the server's checker, so that each tests the other.
/** @import {TableEvent} from "../../shared/protocol.js" */
/** @import {Receipt, Verdict} from "./types.js" */
import { dealingOrder } from "./dealing.js";
import { EventCheck } from "./event-check.js";
import { Failure, need } from "./failure.js";
import { GAMES } from "./games.js";
import { deckHash, digestOf, fingerprintOf, keyOf, pledgeOf } from "./scheme.js";
import { isRead, isReceipt } from "./shapes.js";

/**
 * @param {unknown} receipt
 * @param {string} [noted] The fingerprint that was seen at the table.
 * @returns {Verdict}
 */
export function check(receipt, noted) {
  if (!isReceipt(receipt)) return { status: "failed", reason: "not_a_receipt", missing: 0, abandoned: 0 };
  const { manifest, seeds } = receipt;
  const counts = {
    missing: manifest.seats.filter(({ pledge }, index) => pledge && !seeds[index]).length,
    abandoned: manifest.abandoned.length,
  };
  try {
    const [start, ...events] = receipt.events.filter(isRead);
    const key = checkSeal(receipt, noted);
    checkStart(receipt, start);
    const eventCheck = new EventCheck(receipt, key);
    eventCheck.read(events);
    const reason = whySealedOnly(receipt);
    return { status: reason ? "sealed_only" : eventCheck.hasRunOut ? "partly_covered" : "verified", reason, ...counts };
  } catch (error) {
    if (error instanceof Failure) return { status: "failed", reason: error.message, ...counts };
    throw error;
  }
}

/**
 * Returns the key to the order.
 * @param {Receipt} receipt
 * @param {string} [noted]
 */
function checkSeal({ manifest, digest, slots, cards, seeds, fingerprint, witness }, noted) {
  const { seats, table } = manifest;
  const { pack, kind } = GAMES[manifest.game];
  need(slots.length === pack.length && cards.length === pack.length, "bad_lists");
  need(deckHash(slots, cards) === manifest.deck, "bad_lists");
  need(digestOf(manifest) === digest && (manifest.button === null) === (kind === "stud"), "bad_manifest");
  need(seats.length > 1 && seats.slice(1).every(({ seat }, index) => seat > seats[index].seat), "bad_manifest");
  need(!witness?.digest || [digest, ...manifest.abandoned].includes(witness.digest), "manifest_replaced");
  need(seeds.length === seats.length, "bad_seed");
  seeds.forEach((seed, index) => {
    need(seed === null || pledgeOf(table, seats[index].player, seed) === seats[index].pledge, "bad_seed");
  });
  const key = keyOf(digest, seeds);
  need(fingerprintOf(key) === fingerprint && (noted ?? fingerprint) === fingerprint, "wrong_fingerprint");
  return key;
}

/**
 * @param {Receipt} receipt
 * @param {TableEvent | undefined} start
 */
function checkStart({ manifest, seat }, start) {
  /** @param {{seat: number, player: string}[]} players */
  const listed = (players) => players.map((entry) => `${entry.seat} ${entry.player}`).join();
  need(start?.type === "hand_start", "wrong_hand");
  need(start.hand === manifest.hand && start.game === manifest.game && start.button === manifest.button, "wrong_hand");
  need(listed(start.players) === listed(dealingOrder(manifest)), "wrong_hand");
  need(seat === null || manifest.seats.some((entry) => entry.seat === seat), "wrong_hand");
}

/** @param {Receipt} receipt */
function whySealedOnly({ manifest, digest, seeds, seat, witness }) {
  const index = manifest.seats.findIndex((entry) => entry.seat === seat);
  if (index < 0) return "not_dealt_in";
  if (!manifest.seats[index].pledge) return "no_pledge";
  if (!seeds[index]) return "seed_missing";
  return witness && (witness.seed !== seeds[index] || (witness.digest ?? digest) !== digest) ? "not_my_seed" : null;
}
