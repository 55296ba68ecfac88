// Questions that many parts of the page ask of a view.
/** @import {SeatView, View} from "../shared/protocol.js" */

/** @param {View} view */
export const mySeat = (view) => view.me && view.seats[view.me.seat];

/** @param {View} view */
export const isMidHand = (view) => view.hand !== null && view.hand.phase !== "over";

/** @param {View} view */
export const isMyTurn = (view) => view.turn !== null && view.turn.seat === view.me?.seat;

/** @param {View} view */
export const seated = (view) => view.seats.filter((seat) => seat !== null);

/**
 * Whether the next hand is sealed with this player in it. Then it is too late to leave or to sit it out.
 * @param {View} view
 * @param {SeatView} seat
 */
export const isSealedIn = ({ seal }, seat) =>
  Boolean(seal?.manifest.seats.some(({ player }) => player === seat.player));
