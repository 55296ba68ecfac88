// How amounts, stakes and pots are written.
/** @import {View} from "../shared/protocol.js" */
import { formatChips, localNumber } from "../shared/amounts.js";
import { localName } from "../shared/engine-names.js";
import { LANGUAGE, gettext, interpolate, pgettext } from "../shared/gettext.js";

// These write English, for `localNumber`: other languages' own short forms, such as "1,25 Mio.", would not fit a seat.
const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const tenths = new Intl.NumberFormat("en-US", { maximumFractionDigits: 1 });
const percents = new Intl.NumberFormat(LANGUAGE, { style: "percent", maximumFractionDigits: 2, useGrouping: false });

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
  const full = (chips) => (inBigBlinds ? localNumber(tenths.format(chips / unit)) + suffix : formatChips(chips, decimals));
  return { full, short: (chips) => (full(chips).length > 7 ? localNumber(compact.format(chips / unit)) + suffix : full(chips)) };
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
  break: [pgettext("pause in a tournament", "Break"), gettext("Play goes on after the break")],
  paused: [gettext("Paused"), gettext("The tournament is paused")],
  hand_for_hand: [gettext("Hand for hand"), gettext("On the bubble: waiting for the other tables")],
  players: [gettext("Waiting"), gettext("Waiting for players from other tables")],
  rebuy: [gettext("Rebuy"), gettext("Waiting for a player to rebuy or give up")],
  re_entry: [gettext("Re-entry"), gettext("Waiting to see if anyone enters again")],
  deal: [pgettext("sharing the prizes", "Deal"), gettext("The players are considering a deal")],
};

/**
 * Why no hands are dealt, in a word or two.
 * @param {View} view
 */
export function captionOf({ closed, paused, hold, seal, settings }) {
  if (closed) return settings.tournament ? gettext("Table closed") : gettext("Game over");
  if (seal) return "";
  return hold ? HOLDS[hold][0] : paused ? gettext("Paused") : "";
}

/** @param {number} index */
export const potName = (index) => (index ? interpolate(gettext("Side pot\u00a0%(number)s"), { number: index }) : gettext("Main pot"));

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} percent */
export const formatPercent = (percent) => percents.format(percent / 100);

/** @param {number} seat */
export const seatName = (seat) => interpolate(gettext("Seat %(number)s"), { number: seat + 1 });

/** @param {number} number */
export const handName = (number) => interpolate(gettext("Hand %(number)s"), { number });

/**
 * A hand's name up to its comma, as in "Two Pair".
 * @param {string} english
 */
export function briefName(english) {
  const [kind] = english.split(",");
  return localName(kind) === kind ? localName(english).split(",")[0] : localName(kind);
}
