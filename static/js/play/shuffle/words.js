// A verdict in plain words.
/** @import {Verdict} from "../checker/types.js" */
import { gettext } from "../../shared/gettext.js";
import { counted } from "../words.js";

/** @type {Record<Verdict["status"], string>} */
const LABELS = {
  verified: "Verified",
  partly_covered: "Partly covered",
  sealed_only: gettext("Cards match"),
  unchecked: "Not checked",
  failed: "Check failed",
};

/** @type {Record<string, string>} */
const REASONS = {
  not_a_receipt: "The server’s proof could not be read.",
  bad_lists: "The deck is not the one that was sealed.",
  bad_manifest: "The seal does not match what it claims to cover.",
  manifest_replaced: "The sealed deck was swapped for another without a word.",
  bad_seed: "A player’s seed was swapped for another.",
  wrong_fingerprint: "The fingerprint is not that of this deal.",
  wrong_hand: "The table, game, players or button are not those that were sealed.",
  wrong_deal: "Cards were dealt out of turn, or in the wrong number.",
  needless_reshuffle: "Discards were shuffled back in while cards were left.",
  missing_opening: "A card came without its proof.",
  bad_opening: "A card is not the one that was sealed.",
  wrong_position: "A card came from the wrong place in the deck.",
  duplicate_card: "A card turned up twice.",
  no_shuffle: "A deck was sealed, but the hand was dealt with no proof.",
  wrong_view: "The table showed a card that was not dealt there.",

  not_dealt_in: gettext("You were not dealt in, so the order rests on the players’ seeds: random numbers from their browsers."),
  no_pledge: gettext("Your browser had not joined the shuffle by then, which is usual for a first hand. So the order rests on the other players’ seeds: random numbers from their browsers."),
  seed_missing: "Your seed came too late or was left out, so the order rests on the other players’ seeds.",
  not_my_seed: "This browser cannot vouch for the seed in your name. It may be from another device of yours.",

  unsealed: "This hand was dealt with no sealed deck, so there is nothing to check.",
  incomplete: "This page missed part of the hand, so it could not check it all.",
};

const SEALED = "Every card that you saw came from a deck that was sealed before the deal.";

/** @param {Verdict} verdict */
export function labelOf({ status, missing, abandoned }) {
  // A plain "Verified" would promise that the server had no choice of deals.
  if (status === "verified" && (missing || abandoned)) return abandoned ? "Sealed again" : "Seed missing";
  return LABELS[status];
}

/** @param {Verdict} verdict */
export function toneOf({ status, reason, missing, abandoned }) {
  if (status === "failed") return status;
  if (missing || abandoned) return "limited";
  if (status === "verified") return status;
  // These are the lot of every watcher, newcomer and second device, and so are no cause for a warning.
  return ["not_dealt_in", "no_pledge", "not_my_seed"].includes(reason ?? "") ? "watched" : "limited";
}

/** @param {string} reason */
export const reasonText = (reason) => REASONS[reason];

/**
 * @param {Verdict} verdict
 * @param {boolean} [knowsOwnSeed] Whether this browser knows the reader's seed for its own.
 * @returns {string[]} Paragraphs.
 */
export function explain({ status, reason, missing, abandoned }, knowsOwnSeed = true) {
  const why = reasonText(reason ?? "");
  if (status === "unchecked") return [why];
  if (status === "failed")
    return [why, "The server cheated or is broken. Stop playing for anything that matters, and tell the others."];
  const seed = knowsOwnSeed
    ? "A random number from your own browser, its seed, helped to decide the order."
    : "This browser has no note from the table, so it is only the server’s word that your seed was used.";
  const told = [`${SEALED} ${why ?? seed}`];
  if (status === "partly_covered") told.push("The deck ran out, and discards were dealt again. Those cards have no proof.");
  if (missing)
    told.push(
      `${counted(missing, "promised seed")} ${missing === 1 ? "is" : "are"} missing. A poor connection does that, but so would a server that wanted a choice of deals.`,
    );
  if (abandoned)
    told.push(
      `${counted(abandoned, "sealed deck")} ${abandoned === 1 ? "was" : "were"} called off before this one, which gave the server another try.`,
    );
  return told;
}
