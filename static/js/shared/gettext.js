// Marks text for translation, under the names that `makemessages --domain djangojs` looks for.
// It finds only a literal string, so put values in with `interpolate`, never with a template literal.

const ENGLISH = {
  gettext: (/** @type {string} */ text) => text,
  /** @type {(singular: string, plural: string, count: number) => string} */
  ngettext: (singular, plural, count) => (count === 1 ? singular : plural),
};

/** A page that loads Django's JavaScriptCatalog script ahead of its modules is translated by that. */
export const { gettext, ngettext } = /** @type {{django?: typeof ENGLISH}} */ (globalThis).django ?? ENGLISH;

/**
 * Fills in named placeholders, as in `interpolate(gettext("%(name)s folds"), { name })`.
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
export function interpolate(text, values) {
  return text.replace(/%\((\w+)\)s/g, (placeholder, name) => String(values[name] ?? placeholder));
}
