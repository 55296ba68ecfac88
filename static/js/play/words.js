// How amounts, stakes and pots are written.
/** @import {View} from "../shared/protocol.js" */
import { formatChips } from "../shared/amounts.js";
import { gettext } from "../shared/gettext.js";

const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const tenths = new Intl.NumberFormat("en-US", { maximumFractionDigits: 1 });

/**
 * @typedef {object} Writer
 * @property {(chips: number) => string} full
 * @property {(chips: number) => string} short Rounded where it would be long, as in 1.25M.
 */

/**
 * @param {View["settings"]} settings
 * @param {boolean} [inBigBlinds]
 * @returns {Writer}
 */
export function amountWriter({ decimals, big_blind }, inBigBlinds = false) {
  const [unit, suffix] = inBigBlinds ? [big_blind, " BB"] : [10 ** decimals, ""];
  /** @param {number} chips */
  const full = (chips) => (inBigBlinds ? tenths.format(chips / unit) + suffix : formatChips(chips, decimals));
  return { full, short: (chips) => (full(chips).length > 7 ? compact.format(chips / unit) + suffix : full(chips)) };
}

/**
 * The blinds, or in fixed limit the two bets.
 * @param {View} view
 */
export function stakes({ settings, game }) {
  const { small_blind, big_blind } = settings;
  const pair = game.limit === "fixed-limit" ? [big_blind, 2 * big_blind] : [small_blind, big_blind];
  return pair.map(amountWriter(settings).short).join("/");
}

/** @type {Record<NonNullable<View["hold"]>, [caption: string, news: string]>} */
export const HOLDS = {
  break: ["Break", "Play goes on after the break"],
  paused: ["Paused", gettext("The tournament is paused")],
  hand_for_hand: ["Hand for hand", "On the bubble: waiting for the other tables"],
  players: ["Waiting", "Waiting for players from other tables"],
  rebuy: ["Rebuy", "Waiting for a player to rebuy or give up"],
  re_entry: [gettext("Re-entry"), gettext("Waiting to see if anyone enters again")],
  deal: ["Deal", "The players are considering a deal"],
};

/**
 * Why no hands are dealt, in a word or two.
 * @param {View} view
 */
export function captionOf({ closed, paused, hold, seal, settings }) {
  if (closed) return settings.tournament ? "Table closed" : "Game over";
  if (seal) return "";
  return hold ? HOLDS[hold][0] : paused ? "Paused" : "";
}

/** @param {number} index */
export const potName = (index) => (index ? `Side pot\u00a0${index}` : "Main pot");

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} count
 * @param {string} thing
 */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
