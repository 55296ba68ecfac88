// Asks about an amount whose decimal point may have been left out, as in 2070 for 20.70.
import { formatChips } from "./amounts.js";
import { gettext, interpolate } from "./gettext.js";

/**
 * The amount that was probably meant, if the text has no decimal point and says more than is usual.
 * @param {string} text
 * @param {number} decimals
 * @param {number} most The most that is taken at its word, in chips.
 * @returns {number | null} In chips.
 */
export function probablyMeant(text, decimals, most) {
  const meant = Number(/^[$€£]?\s*(\d{3,15})$/.exec(text.trim())?.[1]);
  return decimals > 0 && meant * 10 ** decimals > most ? meant : null;
}

/** @type {(meant: number, decimals: number) => string} */
export const didYouMean = (meant, decimals) =>
  interpolate(gettext("Did you mean %(amount)s?"), { amount: formatChips(meant, decimals) });

/** @type {WeakMap<HTMLInputElement, string>} */
const askedAbout = new WeakMap();

/**
 * The question to ask in place of sending a field's amount. It is asked once, so pressing again sends what was typed.
 * @param {HTMLInputElement} field
 * @param {number} decimals
 * @param {number} most As for `probablyMeant`.
 */
export function questionAbout(field, decimals, most) {
  const meant = probablyMeant(field.value, decimals, most);
  if (meant === null || askedAbout.get(field) === field.value) {
    askedAbout.delete(field);
    return null;
  }
  askedAbout.set(field, field.value);
  const typed = formatChips(meant * 10 ** decimals, decimals);
  return `${didYouMean(meant, decimals)} ${interpolate(gettext("If you do mean %(typed)s, press again."), { typed })}`;
}
