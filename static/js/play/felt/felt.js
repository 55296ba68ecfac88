// Draws a view of a table. It knows nothing of sockets or controls, so a replay can use it as well.
// It needs shared/cards.css, play/felt.css and play/seats.css.
/** @import {TableEvent, View} from "../../shared/protocol.js" */
/** @import {Writer} from "../words.js" */
import { el } from "../../shared/dom.js";
import { amountWriter } from "../words.js";
import { ClockWidget } from "./clock.js";
import { putAt } from "./fit.js";
import { planTable } from "./geometry.js";
import { MiddleWidget } from "./middle.js";
import { animate } from "./motion.js";
import { SeatWidget } from "./seat.js";

/**
 * @typedef {object} Options
 * @property {boolean} [inBigBlinds]
 * @property {boolean} [isCleared] Leave out the finished hand.
 * @property {boolean} [isOnlooker] The reader is not the player whose view this is.
 * @property {boolean} [hasDetails] A result that is cut short ends in a button, with `data-details`.
 * @property {boolean} [canSit] Free seats are buttons, with `data-sit`.
 * @property {number | null} [wantedSeat]
 * @property {string[] | null} [picked] One's own cards are buttons, with `data-pick`, and these are pressed.
 * @property {() => number} [now] The server's time. Without it there is no clock.
 */

/** @typedef {Options & {view: View, write: Writer, winning: Set<string>, names: Map<number, string>}} DrawContext */

export class Felt {
  /** @type {SeatWidget[]} */
  seats = [];
  middle = new MiddleWidget();
  /** Free room in the middle, for when there is no hand. */
  idle = el("div", { class: "idle" });
  plan = planTable({ width: 360, height: 480 }, 2);
  #cloth = el("div", { class: "cloth" });
  #ring = el("div");
  #clock = new ClockWidget();
  table = el(
    "div",
    { class: "felt" },
    this.#cloth,
    this.middle.pots,
    this.middle.board,
    this.middle.results,
    this.idle,
    this.#ring,
  );
  /** @type {Map<number, string>} Who was dealt in. A winner may have left by the time the result is drawn. */
  #names = new Map();
  /** @type {[View, Options] | null} */
  #drawn = null;
  #bottom = 0;
  #stage;

  /** @param {HTMLElement} stage A positioned element, which the table fills. */
  constructor(stage) {
    this.#stage = stage;
    stage.prepend(this.table);
    new ResizeObserver(() => this.#drawn && this.draw(...this.#drawn)).observe(stage);
  }

  /** @param {number} seat */
  placeOf(seat) {
    return this.plan.places[(seat - this.#bottom + this.seats.length) % this.seats.length];
  }

  /**
   * @param {View} view
   * @param {Options} [options]
   * @param {TableEvent[]} [events] Those that led here from the last view drawn, if they are to be animated.
   */
  draw(view, options = {}, events = []) {
    const before = this.#drawn?.[0];
    this.#drawn = [view, options];
    this.#arrange(view);
    view.seats.forEach((seat, number) => seat?.hand && this.#names.set(number, seat.name));
    const write = amountWriter(view.settings, options.inBigBlinds);
    const context = { ...options, view, write, winning: winningCards(view), names: this.#names };
    for (const seat of this.seats) seat.draw(context, this.#fitted(seat.number, view));
    this.middle.draw(context, this.plan);
    this.#clock.draw(this.seats[view.turn?.seat ?? -1]?.plate, view.turn, options.now);
    if (before?.seats.length === view.seats.length) animate(this, events, before);
  }

  /** @param {View} view */
  #arrange(view) {
    if (this.seats.length !== view.seats.length) {
      this.seats = view.seats.map((_, number) => new SeatWidget(number));
      this.#ring.replaceChildren(...this.seats.flatMap((seat) => [seat.element, seat.bet]));
    }
    this.#bottom = view.me?.seat ?? 0;
    const screen = { width: this.#stage.clientWidth || 1, height: this.#stage.clientHeight || 1 };
    const { scale, width, height } = (this.plan = planTable(screen, view.seats.length));
    putAt(this.table, {
      x: (screen.width - width * scale) / 2,
      y: (screen.height - height * scale) / 2,
      width,
      height,
    });
    this.table.style.transform = `scale(${scale})`;
    this.table.style.setProperty("--scale", String(scale));
    this.table.classList.toggle("upright", height > 0.8 * width);
    this.table.classList.toggle("flat", this.plan.results.height < 60);
    putAt(this.#cloth, this.plan.cloth);
    putAt(this.idle, this.plan.idle);
  }

  /**
   * The place of a seat. The bottom one is wide only if the viewer sits there.
   * @param {number} number
   * @param {View} view
   */
  #fitted(number, view) {
    const place = this.placeOf(number);
    if (number !== this.#bottom || view.me) return place;
    const { width, height } = this.plan.places[1].seat;
    return { ...place, seat: { x: (this.plan.width - width) / 2, y: place.seat.y, width, height } };
  }
}

/**
 * The cards that won the main pot. Lighting those of every side pot too would leave none of the board dark.
 * @param {View} view
 */
function winningCards(view) {
  return new Set(view.hand?.awards.flatMap((award) => (award.pot === 0 && award.cards) || []));
}
