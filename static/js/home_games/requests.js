// Seats and rebuys that wait for a host.
/** @import {SeatView, TableView} from "../shared/protocol.js" */
/** @import {HostSheet} from "./sheet.js" */
import { seated } from "../play/view.js";
import { button, byId, el, interpolateNodes, refill } from "../shared/dom.js";
import { gettext, interpolate } from "../shared/gettext.js";
import { chips } from "./controls.js";

/** @param {TableView} view */
export function requests(view) {
  return seated(view)
    .filter((seat) => seat.requested && !seat.leaving)
    .map(({ player, name, requested, reserved }) => ({ player, name, requested, reserved }));
}

/**
 * @param {HostSheet} sheet
 * @param {Pick<SeatView, "player" | "name" | "requested" | "reserved">} request
 * @param {number} [more] How many others wait.
 */
export function requestRow(sheet, { player, name, requested, reserved }, more = 0) {
  const wish = reserved ? gettext("%(name)s asks to sit with %(amount)s") : gettext("%(name)s asks to add %(amount)s");
  const amount = el("strong", null, chips(sheet.view, requested));
  const others = more > 0 && el("span", { class: "badge accent" }, interpolate(gettext("+%(more)s more"), { more }));
  return el(
    "div",
    { class: "request", role: "group", "aria-label": interpolate(gettext("Request from %(name)s"), { name }) },
    el("p", null, interpolateNodes(wish, { name: el("bdi", null, name), amount }), " ", others),
    button(gettext("Decline"), () => sheet.send("decline", { player }), "small", `decline-${player}`),
    // eslint-disable-next-line site/translated -- class names
    button(gettext("Approve"), () => sheet.send("approve", { player, amount: requested }), "small primary", `approve-${player}`),
  );
}

/**
 * Shows the request that has waited longest. It stays put when others arrive, so a tap never lands on the wrong one.
 * @param {HostSheet} sheet
 * @returns {(view: TableView) => void}
 */
export function requestStrip(sheet) {
  const strip = el("div", { class: "request-strip", role: "status" });
  byId("notices").append(strip);
  /** @type {string[]} */
  let order = [];
  return (view) => {
    const waiting = new Map(sheet.isHost ? requests(view).map((request) => [request.player, request]) : []);
    order = [...new Set([...order, ...waiting.keys()])].filter((player) => waiting.has(player));
    const first = waiting.get(order[0]);
    refill(strip, [first, order.length], () => first && requestRow(sheet, first, order.length - 1));
  };
}
