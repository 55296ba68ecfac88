// The checker reads events, but a page draws views. So the cards in a view must be those that were checked.
/** @import {Receipt} from "../checker/types.js" */
/** @import {View} from "../types.js" */

/**
 * @param {View} view Of the receipt's hand.
 * @param {Receipt} receipt One that has passed.
 */
export function showsCheckedCards({ hand, seats, me }, { manifest, events }) {
  /** @type {(types: string[], seat?: number) => string[]} */
  const told = (types, seat) =>
    events
      .filter((event) => types.includes(event.type) && (seat === undefined || event.seat === seat))
      .flatMap((event) => event.cards);
  /** @type {(cards: string[], checked: string[]) => boolean} */
  const among = (cards, checked) => cards.every((card) => card === "??" || checked.includes(card));
  /** @param {string | undefined} player By their id, since seats can change while a finished hand is still in view. */
  const heldBy = (player) =>
    told(["deal", "hole", "show"], manifest.seats.find((entry) => entry.player === player)?.seat ?? -1);

  const board = told(["board"]);
  const [first = [], ...later] = hand?.boards ?? [];
  return (
    first.every((card, index) => card === board[index]) &&
    among(later.flat(), board) &&
    among(hand?.rabbit ?? [], told(["rabbit"])) &&
    among(me?.cards ?? [], heldBy(me ? seats[me.seat]?.player : undefined)) &&
    seats.every((seat) => !seat?.hand || among([...seat.hand.cards, ...seat.hand.up], heldBy(seat.player)))
  );
}
