// Motion is laid over a table that is already drawn in its new state, so nothing ever waits for it.
/** @import {TableEvent, View} from "../../shared/protocol.js" */
/** @import {Felt} from "./felt.js" */
import { el } from "../../shared/dom.js";
import { centreOf } from "./geometry.js";

const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";

/** @typedef {{x: number, y: number}} Point */

/**
 * @param {Felt} felt
 * @param {TableEvent[]} events
 * @param {View} before
 */
export function animate(felt, events, before) {
  const pot = centreOf(felt.plan.pots);
  const bettors = new Set(before.seats.flatMap((seat, number) => (seat?.hand?.bet ? [number] : [])));
  let dealt = 0;
  for (const event of events) {
    const number = "seat" in event ? event.seat : -1;
    const seat = felt.seats[number];
    const place = seat && felt.placeOf(number);
    if (event.type === "collect") {
      for (const bettor of bettors) slideChips(felt, centreOf(felt.placeOf(bettor).bet), pot, 0);
      bettors.clear();
    } else if (event.type === "board" || event.type === "rabbit") {
      turnOver(felt.middle.board.children[event.type === "board" ? event.run : 0], event.cards);
    } else if (!seat) {
      continue;
    } else if (event.type === "deal") {
      const from = centreOf(place.seat);
      for (const card of [...seat.cards.children].slice(-event.cards.length)) {
        arrive(card, { x: pot.x - from.x, y: pot.y - from.y }, Math.min(dealt++ * 18, 250));
      }
    } else if (event.type === "show") {
      if (!seat.element.classList.contains("mine")) turnOver(seat.cards, event.cards);
    } else if (event.type === "award") {
      for (const delay of [350, 420, 490]) slideChips(felt, pot, centreOf(place.seat), delay);
    } else if (["post", "call", "bet", "raise", "bring_in"].includes(event.type)) {
      const [from, to] = [centreOf(place.seat), centreOf(place.bet)];
      bettors.add(number);
      // One's own bet is on the table from the moment of the click.
      const isShown = before.me?.seat === number && event.type !== "post";
      if (!isShown) arrive(seat.bet, { x: from.x - to.x, y: from.y - to.y }, 0);
    }
  }
}

/**
 * @param {Element} element
 * @param {Point} from
 * @param {number} delay
 */
function arrive(element, { x, y }, delay) {
  const start = { transform: `translate(${x}px, ${y}px) scale(0.6)`, opacity: 0, offset: 0 };
  element.animate([start], { duration: 280, delay, easing: EASING, fill: "backwards" });
}

/**
 * @param {Element | undefined} row
 * @param {string[]} cards
 */
function turnOver(row, cards) {
  cards.forEach((code, index) => {
    const start = { transform: "scaleX(0)", offset: 0 };
    row
      ?.querySelector(`[data-card="${code}"]`)
      ?.animate([start], { duration: 220, delay: 60 * index, easing: EASING, fill: "backwards" });
  });
}

/**
 * @param {Felt} felt
 * @param {Point} from
 * @param {Point} to
 * @param {number} delay
 */
function slideChips(felt, from, to, delay) {
  const chip = el("i", { class: "chip gold sliding" });
  /** @type {(point: Point, opacity: number) => Keyframe} */
  const at = ({ x, y }, opacity) => ({ transform: `translate(${x}px, ${y}px)`, opacity });
  felt.table.append(chip);
  const slide = chip.animate([at(from, 1), { opacity: 1, offset: 0.9 }, at(to, 0)], {
    duration: 480,
    delay,
    easing: "ease-in-out",
  });
  slide.onfinish = slide.oncancel = () => chip.remove();
}
