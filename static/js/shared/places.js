import { formatChips } from "./amounts.js";
import { LANGUAGE, interpolate, pgettext } from "./gettext.js";

const ordinals = new Intl.PluralRules(LANGUAGE, { type: "ordinal" });
/** @type {Record<string, string>} */
const FORMS = {
  // Translators: A place in a ranking, by Unicode's ordinal rules. French uses "one" for 1, and "other" for the rest.
  one: pgettext("ordinal: one", "%(number)sst"),
  two: pgettext("ordinal: two", "%(number)snd"),
  few: pgettext("ordinal: few", "%(number)srd"),
  // Translators: A place in a ranking. German, Spanish and Portuguese use this form for every number.
  other: pgettext("ordinal: other", "%(number)sth"),
};

/** @param {number} place */
export const ordinal = (place) => interpolate(FORMS[ordinals.select(place)] ?? FORMS.other, { number: formatChips(place) });
