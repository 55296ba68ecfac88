// Checks a hand's events as one reader saw them. Each card must match the sealed deck, come from the right position,
// and appear only once.
/** @import {BoardEvent, CardOpening, CardsEvent, OwnCardsEvent, TableEvent} from "../../shared/protocol.js" */
/** @import {Receipt} from "./types.js" */
import { Dealing, dealingOrder } from "./dealing.js";
import { need } from "./failure.js";
import { GAMES } from "./games.js";
import { cardHash, orderOf, slotHash } from "./scheme.js";

/** @typedef {BoardEvent | CardsEvent | OwnCardsEvent} EventWithCards */

const HIDDEN = "??";

/**
 * @typedef {object} Holder
 * @property {number[]} positions The position in the deck of every card dealt to the seat.
 * @property {{before: number, kept: number}[]} throws For each discard, how many of the earlier cards were kept.
 * @property {Set<string>} known The cards that the reader knows the seat to hold.
 */

export class EventCheck {
  /** @type {Map<number, Holder>} */
  #holders;
  /** @type {string[]} */
  #justDiscarded = [];
  /** @type {Set<string>} Cards that were seen with no opening. */
  #redealt = new Set();
  #receipt;
  #game;
  #order;
  #dealing;

  /**
   * @param {Receipt} receipt
   * @param {string} key
   */
  constructor(receipt, key) {
    const seats = dealingOrder(receipt.manifest).map(({ seat }) => seat);
    this.#receipt = receipt;
    this.#game = GAMES[receipt.manifest.game];
    this.#order = orderOf(key, this.#game.pack.length);
    this.#dealing = new Dealing(this.#game, seats);
    this.#holders = new Map(seats.map((seat) => [seat, { positions: [], throws: [], known: new Set() }]));
  }

  get hasRunOut() {
    return this.#dealing.position > this.#order.length;
  }

  /** @param {TableEvent[]} events Those that a checker reads, after `hand_start`. */
  read(events) {
    events.forEach((event, index) => this.#step(event, events[index - 1], events[index + 1]));
    need(this.#dealing.hasFirstCards, "wrong_deal");
  }

  /**
   * @param {TableEvent} event
   * @param {TableEvent | undefined} previous
   * @param {TableEvent | undefined} next
   */
  #step(event, previous, next) {
    const dealing = this.#dealing;
    const isMine = "seat" in event && event.seat === this.#receipt.seat;
    switch (event.type) {
      case "deal": {
        const start = dealing.deal(event.seat, event.cards.length);
        need(!isMine || !event.cards.includes(HIDDEN) || next?.type === "hole", "missing_opening");
        const { positions } = this.#holder(event.seat);
        for (let position = start; position < dealing.position; position++) positions.push(position);
        return this.#dealt(event, start);
      }
      case "hole":
        need(isMine && previous?.type === "deal" && previous.seat === event.seat, "wrong_deal");
        need(previous.cards.length === event.cards.length, "wrong_deal");
        this.#dealt(event, dealing.position - event.cards.length);
        for (const card of event.cards) this.#holder(event.seat).known.add(card);
        return;
      case "board":
        return this.#dealt(event, dealing.board(event.run, event.cards.length));
      case "rabbit":
        return this.#dealt(event, dealing.rabbit(event.cards.length));
      case "show":
        return this.#shown(event);
      case "draw":
      case "discard":
        dealing[event.type](event.seat, event.count);
        this.#holder(event.seat).throws.push({ before: dealing.position, kept: this.#game.first - event.count });
        return;
      case "discarded":
        need(isMine, "wrong_deal");
        this.#justDiscarded = event.cards;
        for (const card of event.cards) this.#holder(event.seat).known.delete(card);
        return;
      case "fold":
        return dealing.fold(event.seat);
      case "reshuffle":
        return dealing.reshuffle();
      default:
        need(false, "wrong_deal");
    }
  }

  /** @param {number} seat */
  #holder(seat) {
    const holder = this.#holders.get(seat);
    need(holder, "wrong_deal");
    return holder;
  }

  /**
   * @param {EventWithCards} event
   * @param {number} start The position of its first card.
   */
  #dealt(event, start) {
    need(event.type === "deal" || !event.cards.includes(HIDDEN), "missing_opening");
    for (const { card, index, opening } of facesOf(event)) {
      need(opening || start + index >= this.#order.length, "missing_opening");
      if (opening) need(this.#open(opening) === start + index, "wrong_position");
      this.#needUnique(event, card, index, opening);
    }
  }

  /** @param {CardsEvent} event */
  #shown(event) {
    const { positions, throws, known } = this.#holder(event.seat);
    let unproved = positions.filter((position) => position >= this.#order.length).length;
    /** @type {Set<number>} */
    const opened = new Set();
    for (const { card, index, opening } of facesOf(event)) {
      need(opening || unproved-- > 0, "missing_opening");
      if (opening) {
        const position = this.#open(opening);
        opened.add(position);
        const fits = throws.every(({ before, kept }) => [...opened].filter((each) => each < before).length <= kept);
        need(positions.includes(position) && fits, "wrong_position");
      }
      this.#needUnique(event, card, index, opening);
      known.add(card);
    }
  }

  /**
   * Returns the card's position.
   * @param {CardOpening} opening
   */
  #open(opening) {
    const { slots, cards } = this.#receipt;
    need(slots[opening.slot] === slotHash(opening), "bad_opening");
    need(cards[this.#game.pack.indexOf(opening.card)] === cardHash(opening), "bad_opening");
    return this.#order.indexOf(opening.slot);
  }

  /**
   * @param {EventWithCards} event
   * @param {string} card
   * @param {number} index
   * @param {CardOpening | undefined} opening
   */
  #needUnique(event, card, index, opening) {
    need(event.cards.indexOf(card) === index, "duplicate_card");
    if (opening) return need(!this.#redealt.has(card), "duplicate_card");
    const isHole = event.type === "hole";
    const owner = isHole || !("seat" in event) ? null : event.seat;
    const isHeld = [...this.#holders].some(([seat, { known }]) => known.has(card) && seat !== owner);
    const isDealtBack = isHole && this.#justDiscarded.includes(card);
    need(this.#game.pack.includes(card) && !isHeld && !isDealtBack, "duplicate_card");
    this.#redealt.add(card);
  }
}

/** @param {EventWithCards} event */
function facesOf({ cards, openings = [] }) {
  return cards
    .map((card, index) => ({ card, index, opening: openings.find((opening) => opening.card === card) }))
    .filter(({ card }) => card !== HIDDEN);
}
