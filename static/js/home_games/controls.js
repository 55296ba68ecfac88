// Small parts that the host's sheets share.
/** @import {SeatView, TableView} from "../shared/protocol.js" */
import { formatChips } from "../shared/amounts.js";
import { svg } from "../shared/dom.js";
import { gettext, pgettext } from "../shared/gettext.js";

const ICONS = {
  invite: "M13 7.5a3.5 3.5 0 1 1-7 0 3.5 3.5 0 0 1 7 0M3 20c0-3.5 2.8-5.5 6.5-5.5S16 16.5 16 20M19 8v6M16 11h6",
  ledger: "M6 3h12a1 1 0 0 1 1 1v17l-3.5-2-3.5 2-3.5-2L5 21V4a1 1 0 0 1 1-1M9 8.5h6M9 13h6",
  host: "M5 16 3.5 6.5l5 3.5L12 4l3.5 6 5-3.5L19 16zM5 20h14",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg("svg", { class: "hosting-icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

/**
 * @param {TableView} view
 * @param {number} amount
 */
export function chips(view, amount) {
  return formatChips(amount, view.settings.decimals);
}

/**
 * @param {TableView} view
 * @param {SeatView} seat
 */
export function badges(view, seat) {
  const rank = view.hosts.indexOf(seat.player);
  const muted = view.muted.includes(seat.player) && gettext("Muted");
  const state = view.shut_out.includes(seat.player) ? gettext("Removed") : seat.leaving ? gettext("Leaving") : seat.reserved ? pgettext("state of a player", "Buying in") : seat.sitting_out && gettext("Sitting out");
  return [rank === 0 ? gettext("Host") : rank > 0 && gettext("Co-host"), seat.bot && (seat.bot_level === "strong" ? gettext("Strong bot") : gettext("Bot")), muted, state].filter((text) => text !== false);
}
