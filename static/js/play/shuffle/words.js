// A verdict in plain words.
/** @import {Verdict} from "../checker/types.js" */
import { gettext, interpolate, ngettext } from "../../shared/gettext.js";

/** @type {Record<Verdict["status"], string>} */
const LABELS = {
  // Translators: The verdicts on a shuffle are shown in the table's top bar, in about 15 letters.
  verified: gettext("Verified"),
  partly_covered: gettext("Partly covered"),
  sealed_only: gettext("Cards match"),
  unchecked: gettext("Not checked"),
  failed: gettext("Check failed"),
};

/** @type {Record<string, string>} */
const REASONS = {
  not_a_receipt: gettext("The server’s proof could not be read."),
  bad_lists: gettext("The deck is not the one that was sealed."),
  bad_manifest: gettext("The seal does not match what it claims to cover."),
  manifest_replaced: gettext("The sealed deck was swapped for another without a word."),
  bad_seed: gettext("A player’s seed was swapped for another."),
  wrong_fingerprint: gettext("The fingerprint is not that of this deal."),
  wrong_hand: gettext("The table, game, players or button are not those that were sealed."),
  wrong_deal: gettext("Cards were dealt out of turn, or in the wrong number."),
  needless_reshuffle: gettext("Discards were shuffled back in while cards were left."),
  missing_opening: gettext("A card came without its proof."),
  bad_opening: gettext("A card is not the one that was sealed."),
  wrong_position: gettext("A card came from the wrong place in the deck."),
  duplicate_card: gettext("A card turned up twice."),
  no_shuffle: gettext("A deck was sealed, but the hand was dealt with no proof."),
  wrong_view: gettext("The table showed a card that was not dealt there."),

  not_dealt_in: gettext("You were not dealt in, so the order rests on the players’ seeds: random numbers from their browsers."),
  no_pledge: gettext("Your browser had not joined the shuffle by then, which is usual for a first hand. So the order rests on the other players’ seeds: random numbers from their browsers."),
  seed_missing: gettext("Your seed came too late or was left out, so the order rests on the other players’ seeds."),
  not_my_seed: gettext("This browser cannot vouch for the seed in your name. It may be from another device of yours."),

  unsealed: gettext("This hand was dealt with no sealed deck, so there is nothing to check."),
  incomplete: gettext("This page missed part of the hand, so it could not check it all."),
};

const SEALED = gettext("Every card that you saw came from a deck that was sealed before the deal.");

/** @param {Verdict} verdict */
export function labelOf({ status, missing, abandoned }) {
  // A plain gettext("Verified") would promise that the server had no choice of deals.
  if (status === "verified" && (missing || abandoned)) return abandoned ? gettext("Sealed again") : gettext("Seed missing");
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
    return [why, gettext("The server cheated or is broken. Stop playing for anything that matters, and tell the others.")];
  const seed = knowsOwnSeed
    ? gettext("A random number from your own browser, its seed, helped to decide the order.")
    : gettext("This browser has no note from the table, so it is only the server’s word that your seed was used.");
  const told = [`${SEALED} ${why ?? seed}`];
  if (status === "partly_covered") told.push(gettext("The deck ran out, and discards were dealt again. Those cards have no proof."));
  if (missing) {
    const text = ngettext(
      "%(count)s promised seed is missing. A poor connection does that, but so would a server that wanted a choice of deals.",
      "%(count)s promised seeds are missing. A poor connection does that, but so would a server that wanted a choice of deals.",
      missing,
    );
    told.push(interpolate(text, { count: missing }));
  }
  if (abandoned) {
    const text = ngettext(
      "%(count)s sealed deck was called off before this one, which gave the server another try.",
      "%(count)s sealed decks were called off before this one, which gave the server another try.",
      abandoned,
    );
    told.push(interpolate(text, { count: abandoned }));
  }
  return told;
}
