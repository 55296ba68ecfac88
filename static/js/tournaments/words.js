// How a tournament's times, places and blinds are written.
/** @import {Clock} from "./clock.js" */
/** @import {Stage, Summary} from "./types.js" */
import { formatChips, localNumber } from "../shared/amounts.js";
import { gettext, interpolate, listed, ngettext, pgettext } from "../shared/gettext.js";
import { formatTime } from "../shared/times.js";

const DAY_MS = 86_400_000;

/** @param {number} milliseconds */
export function countdown(milliseconds) {
  const seconds = Math.max(Math.ceil(milliseconds / 1000), 0);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ count) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/**
 * The countdown that follows an offer. It is empty during a pause or a break, when there is no time limit.
 * @param {{deal_at: number | null}} view
 * @param {{now: number}} clock
 */
export const timeToDecide = (view, clock) => (view.deal_at ? ` · ${countdown(view.deal_at - clock.now)}` : "");

/**
 * Shortens a large round number, as in 150K. A number that would need rounding is written in full.
 * @param {number} chips
 */
function short(chips) {
  if (chips >= 1e6 && chips % 1e4 === 0) return localNumber(`${chips / 1e6}M`);
  return chips >= 1e4 && chips < 1e6 && chips % 100 === 0 ? localNumber(`${chips / 1e3}K`) : formatChips(chips);
}

/** @param {Stage} stage */
function blinds({ small_blind, big_blind, ante }) {
  const pair = `${short(small_blind)}/${short(big_blind)}`;
  return ante ? [pair, interpolate(gettext("ante %(amount)s"), { amount: short(ante) })].join("\n") : pair;
}

/** @type {(count: number, total: number) => string} */
const outOf = (count, total) => interpolate(gettext("%(count)s of %(total)s"), { count: formatChips(count), total: formatChips(total) });

/** @param {Stage} stage */
export const stageName = ({ is_break, number }) =>
  is_break ? pgettext("tournament", "Break") : interpolate(gettext("Level %(number)s"), { number });

/**
 * A table's name in the reader's language. tables/tournaments/table_names.py stores it in English.
 * @param {string} stored
 */
export function tableName(stored) {
  const number = /^Table (\d+)$/.exec(stored)?.[1];
  if (number) return interpolate(gettext("Table %(number)s"), { number });
  return /^Final table$/.test(stored) ? gettext("Final table") : stored;
}

/**
 * All that a clock can show. What does not apply now is left out.
 * @param {Clock<Summary>} clock
 * @returns {Record<string, string | false | undefined>}
 */
export function factsOf(clock) {
  const { summary } = clock;
  const { stage, left, nextLevel, untilBreak } = clock.read();
  const field = { players: formatChips(summary.entrants), pool: summary.prizes.length > 0 && summary.pool };
  if (summary.status === "cancelled") return { headline: pgettext("tournament", "Cancelled") };
  if (summary.status === "finished" && !summary.winners.length) return { ...field, headline: gettext("Finished") };
  if (summary.status === "finished") return { ...field, stage: gettext("Won by"), headline: listed(summary.winners) };
  if (summary.status === "registering") return { ...field, ...beforeTheStart(clock), stack: formatChips(summary.average) };
  const level = stageName(stage);
  const remarks = [
    summary.pause_reason === "absence" && gettext("Every player is away"),
    summary.pause_reason === "admin" && gettext("Paused by the site’s operator"),
    summary.awaits_re_entry && gettext("Waiting for re-entries"),
    summary.hand_for_hand && gettext("Hand for hand"),
    summary.takes_entries && gettext("Late registration is open"),
    untilBreak && (untilBreak === left ? gettext("Then a break") : interpolate(gettext("Break in %(time)s"), { time: countdown(untilBreak) })),
  ];
  return {
    ...field,
    stage: summary.paused ? [level, gettext("Paused")].join(" · ") : level,
    headline: countdown(left),
    remark: remarks.filter(Boolean).join(" · "),
    blinds: !stage.is_break && blinds(stage),
    next: nextLevel && blinds(nextLevel),
    players: outOf(summary.remaining, summary.entrants),
    average: formatChips(summary.average),
  };
}

/** @param {Clock<Summary>} clock */
function beforeTheStart({ summary, now }) {
  if (summary.starts_at) {
    const wait = summary.starts_at - now;
    const count = Math.round(wait / DAY_MS);
    const headline = wait < 2 * DAY_MS ? countdown(wait) : interpolate(ngettext("%(count)s day", "%(count)s days", count), { count });
    return { stage: gettext("Starts in"), headline, remark: formatTime(summary.starts_at, "datetime") };
  }
  return {
    stage: pgettext("number of players", "Registered"),
    headline: summary.starts_with ? outOf(summary.entrants, summary.starts_with) : formatChips(summary.entrants),
    remark: summary.starts_with ? gettext("It starts when it is full") : gettext("It starts when the host says"),
    players: undefined,
  };
}
