// The table's options in words. The page carries those words, from tables/shared/table_options.py.
/** @import {View} from "../shared/protocol.js" */
import { byId } from "../shared/dom.js";
import { interpolate } from "../shared/gettext.js";
import { formatPercent } from "./words.js";

/** @typedef {{kind: string, logged: string, logged_off: string, rule: [string, string] | null}} Option */
/** @typedef {(amount: number) => string} Chips */

/** @type {Record<string, Option> | undefined} */
let parsed;
const options = () => (parsed ??= /** @type {Record<string, Option>} */ (JSON.parse(byId("table-options").textContent ?? "")));

/** @type {(text: string, option: Option, value: unknown, chips: Chips) => string} */
function filled(text, { kind }, value, chips) {
  const number = Number(value);
  return interpolate(text, { value: kind === "amount" ? chips(number) : kind === "percent" ? formatPercent(number / 100) : number });
}

/**
 * What the log says of an option's new value.
 * @type {(name: string, value: unknown, chips: Chips) => string}
 */
export function describeOption(name, value, chips) {
  const option = options()[name];
  return filled(value ? option.logged : option.logged_off, option, value, chips);
}

/**
 * A heading and a line for each option that is on and has a line of its own in the list of rules.
 * @type {(settings: View["settings"], chips: Chips) => [string, string][]}
 */
export function optionRules(settings, chips) {
  return Object.entries(settings).flatMap(([name, value]) => {
    const option = options()[name];
    return value && option?.rule ? [[option.rule[0], filled(option.rule[1], option, value, chips)]] : [];
  });
}
