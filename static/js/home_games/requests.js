// Seats and rebuys that wait for a host.
/** @import {SeatView, TableView} from "../shared/protocol.js" */
/** @import {HostSheet} from "./sheet.js" */
import { seated } from "../play/view.js";
import { button, byId, el, refill } from "../shared/dom.js";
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
  const wish = ` asks to ${reserved ? "sit with" : "add"} `;
  const amount = el("strong", null, chips(sheet.view, requested));
  return el(
    "div",
    { class: "request", role: "group", "aria-label": `Request from ${name}` },
    el("p", null, el("bdi", null, name), wish, amount, " ", more > 0 && el("span", { class: "badge accent" }, `+${more} more`)),
    button("Decline", () => sheet.send("decline", { player }), "small", `decline ${player}`),
    button("Approve", () => sheet.send("approve", { player, amount: requested }), "small primary", `approve ${player}`),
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
