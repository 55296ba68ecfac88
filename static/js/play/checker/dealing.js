// Which event a game calls for next, and which positions it takes. A dealer who dealt out of turn could pick
// who gets a card.
/** @import {ManifestView} from "../../shared/protocol.js" */
/** @import {Game} from "./games.js" */
import { need } from "./failure.js";

const FULL_BOARD = 5;
const STUD_ROUNDS = 4;

/** @param {ManifestView} manifest */
export function dealingOrder({ seats, button }) {
  const isFirst = (/** @type {{seat: number}} */ { seat }) => button === null || seat > button;
  return [...seats.filter(isFirst), ...seats.filter((entry) => !isFirst(entry))];
}

export class Dealing {
  /** The position in the deck of the next card to be dealt. */
  position = 0;
  /** @type {{seat: number, count: number}[]} The deals that this round still owes. */
  #owed;
  /** @type {number[]} Those who have yet to draw in this round. */
  #drawers = [];
  #rounds = 0;
  #boards = [0, 0];
  #hasRabbit = false;
  #live;
  #game;

  /**
   * @param {Game} game
   * @param {number[]} seats In dealing order.
   */
  constructor(game, seats) {
    this.#game = game;
    this.#live = seats;
    this.#owed = seats.map((seat) => ({ seat, count: game.first }));
  }

  get hasFirstCards() {
    return this.#rounds > 0 || this.#isBetweenRounds;
  }

  get #isBetweenRounds() {
    return !this.#owed.length && !this.#drawers.length;
  }

  /** In stud, whether there is a card left for everyone. */
  get #goesRound() {
    return this.#game.pack.length - this.position >= this.#live.length;
  }

  /**
   * Returns the position of the first card dealt, as `board` and `rabbit` do.
   * @param {number} seat
   * @param {number} count
   */
  deal(seat, count) {
    if (this.#game.kind === "stud" && this.#isBetweenRounds && this.#goesRound) {
      this.#beginRound(STUD_ROUNDS);
      this.#owed = this.#live.map((live) => ({ seat: live, count: 1 }));
    }
    const owed = this.#owed.shift();
    need(!this.#drawers.length && owed?.seat === seat && owed.count === count, "wrong_deal");
    return this.#take(count);
  }

  /**
   * @param {number} run
   * @param {number} count
   */
  board(run, count) {
    if (this.#game.kind === "stud") {
      need(this.#isBetweenRounds && !this.#goesRound && run === 0 && count === 1, "wrong_deal");
      this.#beginRound(STUD_ROUNDS);
    } else {
      this.#needOpenBoard();
      need(run === 0 || (run === 1 && this.#boards[0] === FULL_BOARD), "wrong_deal");
      this.#boards[run] += count;
      need(this.#boards[run] <= FULL_BOARD, "wrong_deal");
    }
    return this.#take(count);
  }

  /** @param {number} count */
  rabbit(count) {
    this.#needOpenBoard();
    need(count > 0 && this.#boards[0] + count === FULL_BOARD, "wrong_deal");
    this.#hasRabbit = true;
    return this.#take(count);
  }

  /**
   * @param {number} seat
   * @param {number} count
   */
  draw(seat, count) {
    if (this.#isBetweenRounds) {
      this.#beginRound(this.#game.draws);
      this.#drawers = [...this.#live];
    }
    need(this.#drawers.shift() === seat && count <= this.#game.first, "wrong_deal");
    if (count) this.#owed.push({ seat, count });
  }

  /**
   * @param {number} seat
   * @param {number} count
   */
  discard(seat, count) {
    need(this.#game.kind === "board" && this.#isBetweenRounds, "wrong_deal");
    need(this.#live.includes(seat) && count <= this.#game.first, "wrong_deal");
  }

  /** @param {number} seat */
  fold(seat) {
    need(this.#isBetweenRounds && this.#live.includes(seat), "wrong_deal");
    this.#live = this.#live.filter((live) => live !== seat);
  }

  reshuffle() {
    const next = this.#drawers.length ? undefined : this.#owed[0];
    need(next && this.position + next.count > this.#game.pack.length, "needless_reshuffle");
  }

  #needOpenBoard() {
    need(this.#game.kind === "board" && this.#isBetweenRounds && !this.#hasRabbit, "wrong_deal");
  }

  /** @param {number} most */
  #beginRound(most) {
    need(++this.#rounds <= most, "wrong_deal");
  }

  /** @param {number} count */
  #take(count) {
    this.position += count;
    return this.position - count;
  }
}
