// Frames name games, hands and streets in English. The catalog has them all, from tables/shared/engine_names.py.
import { interpolate, pgettext } from "./gettext.js";

/** The ranks that a low hand's name lists, as in "8-6-4-2-A Low". */
const FIGURES = /\b(?:10|[2-9JQKA])(?:-(?:10|[2-9JQKA]))*\b/;

/** @param {string} english */
export function localName(english) {
  const local = pgettext("name", english);
  const figures = FIGURES.exec(english)?.[0];
  if (local !== english || !figures) return local;
  return interpolate(pgettext("name", english.replace(FIGURES, "%(figures)s")), { figures });
}
