// A finished hand at a glance, and then move by move.
/** @import {AwardView, HandStartEvent, HelloMessage, StartingStack, TableEvent} from "../../shared/protocol.js" */
/** @import {Games} from "../types.js" */
import { cardElement } from "../../shared/cards.js";
import { el, fill } from "../../shared/dom.js";
import { localName } from "../../shared/engine-names.js";
import { ofType } from "../../shared/events.js";
import { gettext, interpolate } from "../../shared/gettext.js";
import { handName, potName } from "../words.js";
import { Narrator } from "./narration.js";

/** @param {{cards: string[]}[]} events */
const cardsOf = (events) => events.flatMap((event) => event.cards);

/**
 * @param {HTMLElement} element
 * @param {TableEvent[]} events From `hand_start` on; none if no hand has finished.
 * @param {(amount: number) => string} chips
 * @param {Games} games
 * @param {HelloMessage | null} [hello]
 */
export function drawLastHand(element, events, chips, games, hello) {
  const [start] = ofType(events, "hand_start");
  if (!start) return fill(element, el("p", { class: "muted" }, gettext("No hand has finished yet.")));
  const [first, second] = [0, 1].map((run) => cardsOf(ofType(events, "board").filter((event) => event.run === run)));
  const boards = [first, second.length ? [...first.slice(0, first.length - second.length), ...second] : []];
  const mainPot = ofType(events, "award").filter((award) => !award.pot);
  const outcomes = start.players
    .map((player) => outcomeOf(player, events))
    .filter(({ net, cards }) => net || cards.length)
    .sort((one, other) => other.net - one.net)
    .map(({ name, cards, net, awards }) => {
      const wins = winsOf(awards, ofType(events, "award"), chips);
      return el(
        "li",
        null,
        el("div", null, el("strong", null, name), wins),
        el("span", { class: net > 0 ? "net up" : "net" }, `${net > 0 ? "+" : ""}${chips(net)}`),
        cardRow(cards, cardsOf(awards)),
      );
    });
  fill(
    element,
    el("p", { class: "muted" }, `${handName(start.hand)} · ${localName(start.title)}`),
    boards.map((cards, run) => cardRow(cards, cardsOf(mainPot.filter((award) => award.run === run)))),
    el("ul", { class: "outcomes" }, outcomes),
    hello && replayLink(start, hello),
    el("div", { class: "lines" }, new Narrator(chips, games).lines(events).slice(1)), // The first is the heading.
  );
}

/**
 * Names each hand that a player won with. Where there were several awards, it lists under each hand what it took.
 * @param {AwardView[]} awards The player's own.
 * @param {AwardView[]} all
 * @param {(amount: number) => string} chips
 */
function winsOf(awards, all, chips) {
  /** @type {Map<string, string[]>} */
  const takings = new Map();
  for (const { pot, run, amount, description } of awards) {
    const board = description && all.some((other) => other.run) && interpolate(gettext("Board %(number)s"), { number: run + 1 });
    const hand = [board, description && localName(description)].filter(Boolean).join(": ");
    takings.set(hand, [...(takings.get(hand) ?? []), `${potName(pot)}: ${chips(amount)}`]);
  }
  return [...takings].flatMap(([hand, pots]) => [
    el("small", null, hand),
    ...(all.length > 1 ? pots.map((text) => el("small", { class: "taken" }, text)) : []),
  ]);
}

/**
 * @param {StartingStack} player
 * @param {TableEvent[]} events
 */
function outcomeOf({ seat, name, stack }, events) {
  const theirs = events.filter((event) => "seat" in event && event.seat === seat);
  const thrown = cardsOf(ofType(theirs, "discarded"));
  const held = cardsOf(ofType(theirs, "hole")).filter((code) => !thrown.includes(code));
  const cards = held.length ? held : cardsOf(ofType(theirs, "show").slice(-1));
  const finished = ofType(events, "hand_end")[0].stacks.find((entry) => entry.seat === seat)?.stack ?? stack;
  return { name, cards, net: finished - stack, awards: ofType(theirs, "award") };
}

/**
 * @param {string[]} cards
 * @param {string[]} best Those that won, which are lit.
 */
function cardRow(cards, best) {
  const look = (/** @type {string} */ code) => (best.includes(code) ? "best" : best.length ? "spent" : null);
  const holders = cards.map((code) => el("span", { class: look(code) }, cardElement(code)));
  return cards.length > 0 && el("div", { class: "card-row" }, holders);
}

/**
 * The replay opens in another tab, since play goes on. A private table's hands are not kept for those who only watched.
 * @param {HandStartEvent} start
 * @param {HelloMessage} hello
 */
function replayLink(start, { table, you }) {
  const wasDealt = start.players.some(({ player }) => player === you?.id);
  const href = `/hands/table/${table.id}/${start.hand}/`;
  return (wasDealt || table.public) && el("a", { class: "button", href, target: "_blank" }, gettext("Replay this hand"));
}
