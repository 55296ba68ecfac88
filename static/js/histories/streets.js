// The replayer's labels for streets. The server names them in English, as in "flop", "third", "river 2" or "result".
import { capital } from "../play/words.js";
import { localName } from "../shared/engine-names.js";
import { gettext, pgettext } from "../shared/gettext.js";

/** @type {Record<string, string>} */
const SHORT_LABELS = {
  third: pgettext("stud street, on a small button", "Third"),
  fourth: pgettext("stud street, on a small button", "Fourth"),
  fifth: pgettext("stud street, on a small button", "Fifth"),
  sixth: pgettext("stud street, on a small button", "Sixth"),
  seventh: pgettext("stud street, on a small button", "Seventh"),
  result: gettext("Result"),
};

/** @param {string} name */
export function streetLabel(name) {
  const street = name.replace(/ 2$/, "");
  return (SHORT_LABELS[street] ?? capital(localName(street))) + name.slice(street.length);
}
