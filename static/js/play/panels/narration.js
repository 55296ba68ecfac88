// Puts events into the dealer's words, for the table's log, the last hand and the replayer alike.
/** @import {Child} from "../../shared/dom.js" */
/** @import {AwardView, TableEvent} from "../../shared/protocol.js" */
/** @import {Games} from "../types.js" */
import { cardText } from "../../shared/cards.js";
import { el, interpolateNodes } from "../../shared/dom.js";
import { localName } from "../../shared/engine-names.js";
import { ofType } from "../../shared/events.js";
import { gettext, interpolate, listed, ngettext } from "../../shared/gettext.js";
import { ordinal } from "../../shared/places.js";
import { capital, handName, seatName } from "../words.js";
import { describeHostAct } from "./host-acts.js";

/** @type {Record<string, string>} */
const POSTS = {
  ante: gettext("%(name)s posts an ante of %(amount)s"),
  small_blind: gettext("%(name)s posts the small blind, %(amount)s"),
  big_blind: gettext("%(name)s posts the big blind, %(amount)s"),
  straddle: gettext("%(name)s posts a straddle of %(amount)s"),
  entry_blind: gettext("%(name)s posts a blind to enter, %(amount)s"),
  dead_blind: gettext("%(name)s posts a dead blind, %(amount)s"),
  big_blind_ante: gettext("%(name)s posts the big-blind ante, %(amount)s"),
};

/** @type {Record<string, string>} The events that are always told in the same words. */
const SENTENCES = {
  fold: gettext("%(name)s folds"),
  check: gettext("%(name)s checks"),
  call: gettext("%(name)s calls %(amount)s"),
  bring_in: gettext("%(name)s brings in for %(amount)s"),
  bet: gettext("%(name)s bets %(amount)s"),
  raise: gettext("%(name)s raises to %(amount)s"),
  uncalled: gettext("%(amount)s goes back to %(name)s, uncalled"),
  reshuffle: gettext("The discards are shuffled back in"),
  show: gettext("%(name)s shows %(cards)s"),
  muck: gettext("%(name)s mucks"),
  // Translators: The player looks at the cards that would have come.
  rabbit: gettext("%(name)s hunts the rabbit: %(cards)s"),
  run_once: gettext("%(name)s wants to run it once"),
  run_twice: gettext("%(name)s wants to run it twice"),
  rake: gettext("The rake is %(amount)s"),
  sat: gettext("%(name)s sits down"),
  sat_out: gettext("%(name)s sits out"),
  sat_in: gettext("%(name)s is back"),
  timeout: gettext("%(name)s runs out of time"),
  left: gettext("%(name)s leaves"),
  waiting: gettext("%(name)s joins the waiting list"),
  seat_offered: gettext("%(name)s is offered a seat"),
  requested: gettext("%(name)s asks for %(amount)s in chips"),
  buy_in: gettext("%(name)s buys %(amount)s in chips"),
  correction: gettext("%(name)s’s stack is corrected by %(amount)s"),
  arrived: gettext("%(name)s joins the table with %(amount)s"),
  final_table: gettext("This is the final table. The seats are drawn anew."),
  settings: gettext("The new settings are in force"),
  closed: gettext("The game has ended"),
};

/** The events that best sum up a step, the most telling first. */
const HEADLINES = ["award", "board", "hole", "show", "street", "draw", "discard"];

/** @param {string[]} cards */
const cardRun = (cards) => cards.flatMap((code) => [" ", cardText(code)]).slice(1);

export class Narrator {
  /** @type {Map<number, string>} */
  #names = new Map();
  #chips;
  #games;
  #isOnlooker;

  /**
   * @param {(amount: number) => string} chips
   * @param {Games} games
   * @param {boolean} [isOnlooker] Whether the private events are another player's, as in a shared replay.
   */
  constructor(chips, games, isOnlooker = false) {
    this.#chips = chips;
    this.#games = games;
    this.#isOnlooker = isOnlooker;
  }

  /**
   * Makes a line for each event that is worth one. Events must come in order, since they name players by the seats
   * that they had when the hand began.
   * @param {TableEvent[]} events
   * @param {"p" | "span"} [tag]
   */
  lines(events, tag = "p") {
    return events.flatMap((event) => {
      if (event.type === "hand_start")
        this.#names = new Map(event.players.map((player) => [player.seat, player.name]));
      const words = this.#words(event);
      return words ? [el(tag, { "data-event": event.type }, words)] : [];
    });
  }

  /**
   * Sums up events that happened together, in one line.
   * @param {TableEvent[]} events
   * @returns {Child[]}
   */
  summary(events) {
    const winners = ofType(events, "award").map(({ seat }) => this.#nameAt(seat));
    // Several awards would not fit on the line, and the felt lists them.
    if (winners.length > 1) return [interpolate(gettext("The pot goes to %(names)s"), { names: listed([...new Set(winners)]) })];
    const lines = this.lines(events, "span");
    const type = HEADLINES.find((wanted) => lines.some((line) => line.dataset.event === wanted));
    const chosen = type ? lines.filter((line) => line.dataset.event === type) : lines.slice(0, 1);
    return chosen.flatMap((line, index) => [index > 0 && " · ", line]);
  }

  /** @param {number} seat */
  #nameAt(seat) {
    return this.#names.get(seat) ?? seatName(seat);
  }

  /**
   * @param {TableEvent} event
   * @returns {Child[] | null}
   */
  #words(event) {
    if (event.type === "host") return [describeHostAct(event, this.#chips, this.#games)];
    const [text, facts] = this.#sentence(event);
    if (!text) return null;
    const words = interpolateNodes(text, {
      name: ("name" in event && event.name) || ("seat" in event ? this.#nameAt(event.seat) : ""),
      amount: this.#chips(("to" in event ? event.to : "amount" in event && event.amount) || 0),
      cards: "cards" in event ? cardRun(event.cards.filter((code) => event.type !== "deal" || code !== "??")) : [],
      ...facts,
    });
    // Translators: The move is a whole line of the dealer's log, such as "Ann calls 50".
    return "all_in" in event && event.all_in ? interpolateNodes(gettext("%(move)s, all in"), { move: words }) : words;
  }

  /**
   * @param {TableEvent} event
   * @returns {[text?: string, facts?: Record<string, string | number>]} Any text may use `name`, `amount` and `cards`.
   */
  #sentence(event) {
    switch (event.type) {
      case "hand_start":
        return [[handName(event.hand), localName(event.title), ...(event.bomb_pot ? [gettext("bomb pot")] : [])].join(" · ")];
      case "post":
        return [POSTS[event.kind]];
      case "street":
        return event.name.startsWith("pre") ? [] : [capital(localName(event.name))];
      case "hole":
        return [this.#isOnlooker ? gettext("%(name)s is dealt %(cards)s") : gettext("You are dealt %(cards)s")];
      case "discarded":
        if (!event.cards.length) return [];
        return [this.#isOnlooker ? gettext("%(name)s discards %(cards)s") : gettext("You discard %(cards)s")];
      case "deal":
        return event.cards.some((code) => code !== "??") ? [gettext("%(name)s is dealt %(cards)s")] : [];
      case "board":
        return [event.run ? gettext("Second board: %(cards)s") : gettext("Board: %(cards)s")];
      case "draw":
        // Translators: The count is of the cards that the player swaps.
        return [event.count ? gettext("%(name)s draws %(count)s") : gettext("%(name)s stands pat"), { count: event.count }];
      case "discard":
        return [ngettext("%(name)s discards %(count)s card", "%(name)s discards %(count)s cards", event.count), { count: event.count }];
      case "award":
        return [awardSentence(event), { number: event.pot, hand: localName(event.description ?? "") }];
      case "void": {
        const text = event.reason
          ? gettext("An admin voided hand %(number)s, and every stack was put back: %(reason)s")
          : gettext("An admin voided hand %(number)s, and every stack was put back");
        return [text, { number: event.hand, reason: event.reason }];
      }
      case "abandoned":
        return [gettext("The deck that was sealed for hand %(number)s is called off, and will not be dealt"), { number: event.manifest.hand }];
      case "bounty":
        return [gettext("%(payer)s pays %(name)s the seven-deuce bounty, %(amount)s"), { payer: this.#nameAt(event.payer) }];
      case "cash_out":
        if (!event.returned) return [gettext("%(name)s cashes out %(amount)s")];
        return [gettext("%(name)s gets back %(amount)s that was bought and could not be added")];
      case "next_game":
        return [event.name ? gettext("%(name)s chooses %(game)s") : gettext("The next game is %(game)s"), { game: localName(event.title) }];
      case "level": {
        const text = event.ante ? gettext("Level %(number)s: blinds %(blinds)s, ante %(ante)s") : gettext("Level %(number)s: blinds %(blinds)s");
        const blinds = `${this.#chips(event.small_blind)}/${this.#chips(event.big_blind)}`;
        return [text, { number: event.number, blinds, ante: this.#chips(event.ante) }];
      }
      case "departed":
        if (event.reason === "finished") return [];
        // Translators: The place is an ordinal, such as "3rd".
        return event.place ? [gettext("%(name)s finishes %(place)s"), { place: ordinal(event.place) }] : [gettext("%(name)s moves to another table")];
      case "chips_added":
        return [event.reason === "rebuy" ? gettext("%(name)s rebuys %(amount)s in chips") : gettext("%(name)s adds on %(amount)s in chips")];
      default:
        return [SENTENCES[event.type]];
    }
  }
}

/** @param {AwardView} award */
function awardSentence({ pot, run, description }) {
  if (pot && run) {
    return description
      ? gettext("%(name)s wins %(amount)s from side pot\u00a0%(number)s on the second board with %(hand)s")
      : gettext("%(name)s wins %(amount)s from side pot\u00a0%(number)s on the second board");
  }
  if (pot) {
    return description
      ? gettext("%(name)s wins %(amount)s from side pot\u00a0%(number)s with %(hand)s")
      : gettext("%(name)s wins %(amount)s from side pot\u00a0%(number)s");
  }
  if (run) {
    return description
      ? gettext("%(name)s wins %(amount)s on the second board with %(hand)s")
      : gettext("%(name)s wins %(amount)s on the second board");
  }
  return description ? gettext("%(name)s wins %(amount)s with %(hand)s") : gettext("%(name)s wins %(amount)s");
}
