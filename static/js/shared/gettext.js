// Translates text. Only a literal string reaches the catalogs, so put values in with `interpolate`, never with a
// template literal.

const ENGLISH = {
  gettext: (/** @type {string} */ text) => text,
  /** @type {(context: string, text: string) => string} */
  pgettext: (_context, text) => text,
  /** @type {(singular: string, plural: string, count: number) => string} */
  ngettext: (singular, plural, count) => (count === 1 ? singular : plural),
  /** @type {(name: "THOUSAND_SEPARATOR" | "DECIMAL_SEPARATOR") => string} */
  get_format: (name) => (name === "DECIMAL_SEPARATOR" ? "." : ","),
};

/** A page in another language loads Django's JavaScriptCatalog script ahead of its modules. */
const catalog = /** @type {{django?: typeof ENGLISH}} */ (globalThis).django ?? ENGLISH;

export const gettext = catalog.gettext;
export const pgettext = catalog.pgettext;
export const ngettext = catalog.ngettext;
export const THOUSAND_SEPARATOR = catalog.get_format("THOUSAND_SEPARATOR");
export const DECIMAL_SEPARATOR = catalog.get_format("DECIMAL_SEPARATOR");

export const LANGUAGE = document.documentElement.lang || "en";
/** For `Intl`: the browser's own variant of the page's language, such as en-GB, if it has one. */
export const LOCALE = navigator.languages.find((each) => each.split("-")[0] === LANGUAGE.split("-")[0]) ?? LANGUAGE;

/**
 * Fills in named placeholders, as in `interpolate(gettext("%(name)s folds"), { name })`.
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
export function interpolate(text, values) {
  return text.replace(/%\((\w+)\)s/g, (placeholder, name) => String(values[name] ?? placeholder));
}

/**
 * Joins names as the language does: "Ann, Bob and Cy".
 * @param {string[]} items
 */
export const listed = (items) => new Intl.ListFormat(LANGUAGE === "en" ? "en-GB" : LANGUAGE).format(items);
