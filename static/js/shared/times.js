// The server writes times in UTC, where an evening's game may fall on the next day. Pages show them in the reader's zone.
import { LOCALE } from "./gettext.js";

/** @type {Record<string, Intl.DateTimeFormatOptions>} By the `data-show` of a `time` element. */
const FORMATS = {
  time: { timeStyle: "short" },
  date: { weekday: "short", day: "numeric", month: "short" },
  datetime: { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" },
};

/**
 * A date without a time of day names its year, unless that is this year.
 * @param {number | string} time
 * @param {string} [format]
 */
export function formatTime(time, format = "time") {
  const date = new Date(time);
  const needsYear = format === "date" && date.getFullYear() !== new Date().getFullYear();
  return date.toLocaleString(LOCALE, { ...FORMATS[format], year: needsYear ? "numeric" : undefined });
}

/** @param {ParentNode} root */
export function localTimes(root) {
  for (const time of root.querySelectorAll("time")) time.textContent = formatTime(time.dateTime, time.dataset.show);
}
