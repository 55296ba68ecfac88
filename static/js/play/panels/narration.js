// Puts events into the dealer's words, for the table's log, the last hand and the replayer alike.
/** @import {Child} from "../../shared/dom.js" */
/** @import {HostEvent, TableEvent} from "../../shared/protocol.js" */
/** @import {Games} from "../types.js" */
import { cardText } from "../../shared/cards.js";
import { el } from "../../shared/dom.js";
import { ofType } from "../../shared/events.js";
import { gettext, interpolate } from "../../shared/gettext.js";
import { ordinal } from "../../shared/places.js";
import { describeOption } from "../options.js";
import { capital, counted, potName } from "../words.js";

/** @type {Record<string, string>} */
const POSTS = {
  ante: "an ante of",
  small_blind: "the small blind,",
  big_blind: "the big blind,",
  straddle: "a straddle of",
  entry_blind: "a blind to enter,",
  dead_blind: "a dead blind,",
  big_blind_ante: "the big-blind ante,",
};

/** @type {Record<string, string>} What a player does, where there is no more to say. */
const SIMPLE_ACTIONS = {
  fold: "folds",
  check: "checks",
  muck: "mucks",
  run_once: "wants to run it once",
  run_twice: "wants to run it twice",
  sat_out: "sits out",
  sat_in: "is back",
  timeout: "runs out of time",
  left: "leaves",
  waiting: "joins the waiting list",
  seat_offered: "is offered a seat",
};

/** The events that best sum up a step, the most telling first. */
const HEADLINES = ["award", "board", "hole", "show", "street", "draw", "discard"];

/** @param {string[]} cards */
const listed = (cards) => cards.flatMap((code) => [" ", cardText(code)]);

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
    if (winners.length > 1) return [`The pot goes to ${new Intl.ListFormat("en-GB").format(new Set(winners))}`];
    const lines = this.lines(events, "span");
    const type = HEADLINES.find((wanted) => lines.some((line) => line.dataset.event === wanted));
    const chosen = type ? lines.filter((line) => line.dataset.event === type) : lines.slice(0, 1);
    return chosen.flatMap((line, index) => [index > 0 && " · ", line]);
  }

  /** @param {number} seat */
  #nameAt(seat) {
    return this.#names.get(seat) ?? `Seat ${seat + 1}`;
  }

  /**
   * @param {TableEvent} event
   * @returns {string | Child[] | null}
   */
  #words(event) {
    const who = ("name" in event && event.name) || ("seat" in event ? this.#nameAt(event.seat) : "");
    const chips = "to" in event ? event.to : "amount" in event && event.amount;
    const amount = this.#chips(chips || 0) + ("all_in" in event && event.all_in ? ", all in" : "");
    switch (event.type) {
      case "hand_start":
        return `Hand ${event.hand} · ${event.title}${event.bomb_pot ? " · bomb pot" : ""}`;
      case "post":
        return `${who} posts ${POSTS[event.kind] ?? ""} ${amount}`;
      case "street":
        return event.name.startsWith("pre") ? null : capital(event.name);
      case "hole":
        return [this.#isOnlooker ? `${who} is dealt` : "You are dealt", ...listed(event.cards)];
      case "discarded":
        return event.cards.length ? [this.#isOnlooker ? `${who} discards` : "You discard", ...listed(event.cards)] : null;
      case "deal": {
        const up = event.cards.filter((code) => code !== "??");
        return up.length ? [`${who} is dealt`, ...listed(up)] : null;
      }
      case "board":
        return [event.run ? "Second board:" : "Board:", ...listed(event.cards)];
      case "call":
        return `${who} calls ${amount}`;
      case "bring_in":
        return `${who} brings in for ${amount}`;
      case "bet":
        return `${who} bets ${amount}`;
      case "raise":
        return `${who} raises to ${amount}`;
      case "draw":
        return event.count ? `${who} draws ${event.count}` : `${who} stands pat`;
      case "discard":
        return `${who} discards ${counted(event.count, "card")}`;
      case "uncalled":
        return `${amount} goes back to ${who}, uncalled`;
      case "reshuffle":
        return "The discards are shuffled back in";
      case "show":
        return [`${who} shows`, ...listed(event.cards)];
      case "rabbit":
        return [`${who} hunts the rabbit:`, ...listed(event.cards)];
      case "award": {
        const from = [event.pot && ` from ${potName(event.pot).toLowerCase()}`, event.run && " on the second board"];
        return `${who} wins ${amount}${from.filter(Boolean).join("")}${event.description ? ` with ${event.description}` : ""}`;
      }
      case "void":
        return `An admin voided hand ${event.hand}, and every stack was put back${event.reason ? `: ${event.reason}` : ""}`;
      case "abandoned":
        return `The deck that was sealed for hand ${event.manifest.hand} is called off, and will not be dealt`;
      case "rake":
        return `The rake is ${amount}`;
      case "bounty":
        return `${this.#nameAt(event.payer)} pays ${who} the seven-deuce bounty, ${amount}`;
      case "sat":
        return `${who} sits down`;
      case "buy_in":
        return `${who} buys ${amount} in chips`;
      case "cash_out":
        if (!event.returned) return `${who} cashes out ${amount}`;
        return interpolate(gettext("%(name)s gets back %(amount)s that was bought and could not be added"), { name: who, amount });
      case "correction":
        return `${who}’s stack is corrected by ${amount}`;
      case "requested":
        return `${who} asks for ${amount} in chips`;
      case "next_game":
        return event.name ? `${who} chooses ${event.title}` : `The next game is ${event.title}`;
      case "host":
        return `${event.by ?? "The site’s operator"} ${this.#hostAction(event, who, amount)}`;
      case "level": {
        const ante = event.ante ? `, ante ${this.#chips(event.ante)}` : "";
        return `Level ${event.number}: blinds ${this.#chips(event.small_blind)}/${this.#chips(event.big_blind)}${ante}`;
      }
      case "arrived":
        return `${who} joins the table with ${amount}`;
      case "departed":
        if (event.reason === "finished") return null;
        return event.place ? `${who} finishes ${ordinal(event.place)}` : `${who} moves to another table`;
      case "chips_added":
        return `${who} ${event.reason === "rebuy" ? "rebuys" : "adds on"} ${amount} in chips`;
      case "final_table":
        return "This is the final table. The seats are drawn anew.";
      case "settings":
        return "The new settings are in force";
      case "closed":
        return "The game has ended";
      default:
        return event.type in SIMPLE_ACTIONS ? `${who} ${SIMPLE_ACTIONS[event.type]}` : null;
    }
  }

  /**
   * @param {HostEvent} event
   * @param {string} who
   * @param {string} amount
   */
  #hostAction(event, who, amount) {
    switch (event.act) {
      case "approve":
        return `approved ${amount} for ${who}`;
      case "decline":
        return `declined ${who}’s request`;
      case "remove":
        return `removed ${who}`;
      case "let_back":
        return interpolate(gettext("let %(name)s back"), { name: who });
      case "hand_over":
        return interpolate(gettext("gave %(name)s their place back, on a new device"), { name: who });
      case "mute":
        return interpolate(gettext("muted %(name)s"), { name: who });
      case "unmute":
        return interpolate(gettext("unmuted %(name)s"), { name: who });
      case "force_sit_out":
        return `sat ${who} out`;
      case "correct_stack":
        return `corrected ${who}’s stack by ${Number(event.amount) > 0 ? "+" : ""}${amount}`;
      case "set_host":
        return event.host ? `made ${who} a co-host` : `took back ${who}’s hosting`;
      case "configure":
        return `changed the table: ${Object.entries(event.settings ?? {})
          .map((change) => this.#setting(...change))
          .join(", ")}`;
      case "pause":
        return event.after_next_hand ? gettext("paused the game after the next hand, which is already shuffled") : "paused the game";
      case "resume":
        return "resumed the game";
      case "add_bot":
        return `added the bot ${who}`;
      case "call_bomb_pot":
        return "called a bomb pot";
      case "replace_link":
        return "replaced the table’s link";
      case "end_game":
        return "ended the game";
      default:
        return "changed the table";
    }
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  #setting(name, value) {
    if (name === "games" && Array.isArray(value)) {
      const named = value.map((/** @type {string} */ spec) => {
        const [key, limit] = spec.split(":");
        return [limit, this.#games[key]?.name ?? key].filter(Boolean).join(" ");
      });
      return `now playing ${named.join(" + ")}`;
    }
    return describeOption(name, value, this.#chips);
  }
}
