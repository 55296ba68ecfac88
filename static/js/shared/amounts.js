// Chips as people write them. The server counts whole chips; with two decimals, 25 chips are written 0.25.
// engine/amounts.py reads and writes them by the same rules.
import { DECIMAL_SEPARATOR, THOUSAND_SEPARATOR, gettext, interpolate } from "./gettext.js";

const AMOUNT = /^(?:([1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3})*)(?!\2)|(\d*))(?:[.,](\d*))?$/;
const THOUSANDS_OR_DECIMALS = /^([1-9]\d{0,2})([.,])(\d{3})$/;

/**
 * Gives a number that is written in English, such as 1,250.5 or 1.25M, the separators of the page's language.
 * @param {string} english
 */
export const localNumber = (english) => english.replace(/[.,]/g, (mark) => (mark === "." ? DECIMAL_SEPARATOR : THOUSAND_SEPARATOR));

/**
 * @param {number} chips
 * @param {number} [decimals]
 */
export function formatChips(chips, decimals = 0) {
  const digits = String(Math.abs(chips)).padStart(decimals + 1, "0");
  const point = digits.length - decimals;
  const whole = digits.slice(0, point).replace(/\B(?=(\d{3})+$)/g, ",");
  return localNumber(`${chips < 0 ? "-" : ""}${whole}${decimals ? "." : ""}${digits.slice(point)}`);
}

/**
 * Reads `1000`, `1 000`, `1,000.50`, `1.000,50`, `$0.25` or `0,5`.
 * @param {string} text
 * @param {number} [decimals]
 * @returns {number | null} Null if it is ambiguous, or is not a whole number of chips from zero up.
 */
export function parseChips(text, decimals = 0) {
  const match = AMOUNT.exec(bare(text));
  if (!match || !/\d/.test(text) || ambiguityOf(text)) return null;
  const fraction = (match[4] ?? "").replace(/0+$/, "");
  if (fraction.length > decimals) return null;
  const chips = Number((match[1] ?? match[3]).replace(/\D/g, "") + fraction.padEnd(decimals, "0"));
  return Number.isSafeInteger(chips) ? chips : null;
}

/**
 * The question to ask about `1,500` or `1.500`, unless the page's language separates thousands with that mark.
 * @param {string} text
 * @returns {string | null}
 */
export function ambiguityOf(text) {
  const [typed, whole, mark, rest] = THOUSANDS_OR_DECIMALS.exec(bare(text)) ?? [];
  if (!typed || mark === THOUSAND_SEPARATOR) return null;
  const readings = { typed, large: whole + rest, small: localNumber(String(Number(`${whole}.${rest}`))) };
  return interpolate(gettext("Does %(typed)s mean %(large)s or %(small)s? Type the one that you mean."), readings);
}

/** @param {string} text */
function bare(text) {
  const spaced = text.replace(/\s+/g, " ").trim();
  return spaced.replace(/^(?:R?\$|[€£]) ?| ?[$€£]$/g, "");
}
