// The checker reads events, but the page draws views. This checks that a view shows only cards that were checked.
/** @import {View} from "../../shared/protocol.js" */
/** @import {Receipt} from "../checker/types.js" */
import { ofType } from "../../shared/events.js";

/**
 * @param {View} view A view of the receipt's hand.
 * @param {Receipt} receipt A receipt that has passed the check.
 */
export function showsCheckedCards({ hand, seats, me }, { manifest, events }) {
  const cardsOf = (/** @type {{cards: string[]}[]} */ some) => some.flatMap((event) => event.cards);
  /** @type {(cards: string[], checked: string[]) => boolean} */
  const among = (cards, checked) => cards.every((card) => card === "??" || checked.includes(card));
  /** @param {string | undefined} player By their id, since seats can change while a finished hand is still in view. */
  const heldBy = (player) => {
    const seat = manifest.seats.find((entry) => entry.player === player)?.seat;
    return cardsOf(ofType(events, "deal", "hole", "show").filter((event) => event.seat === seat));
  };

  const board = cardsOf(ofType(events, "board"));
  const [first = [], ...later] = hand?.boards ?? [];
  return (
    first.every((card, index) => card === board[index]) &&
    among(later.flat(), board) &&
    among(hand?.rabbit ?? [], cardsOf(ofType(events, "rabbit"))) &&
    among(me?.cards ?? [], heldBy(me ? seats[me.seat]?.player : undefined)) &&
    seats.every((seat) => !seat?.hand || among([...seat.hand.cards, ...seat.hand.up], heldBy(seat.player)))
  );
}
