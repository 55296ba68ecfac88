// A finished hand at a glance, and then move by move.
/** @import {Games, Hello, TableEvent} from "../types.js" */
import { cardElement } from "../../shared/cards.js";
import { el, fill } from "../../shared/dom.js";
import { Narrator } from "./narration.js";

/**
 * @param {HTMLElement} element
 * @param {TableEvent[]} events From `hand_start` on; none if no hand has finished.
 * @param {(amount: number) => string} chips
 * @param {Games} games
 * @param {Hello | null} [hello]
 */
export function drawLastHand(element, events, chips, games, hello) {
  if (!events.length) return fill(element, el("p", { class: "muted" }, "No hand has finished yet."));
  /** @param {string} type */
  const all = (type) => events.filter((event) => event.type === type);
  /** @type {(cards: string[], best?: string[]) => HTMLElement} */
  const row = (cards, best = []) =>
    el(
      "div",
      { class: "card-row" },
      cards.map((code) =>
        el("span", { class: best.includes(code) ? "best" : best.length ? "spent" : null }, cardElement(code)),
      ),
    );

  const [first, second] = [0, 1].map((run) => all("board").flatMap((event) => (event.run === run ? event.cards : [])));
  const boards = [first, second.length ? [...first.slice(0, first.length - second.length), ...second] : []];
  const [start, [end]] = [events[0], all("hand_end")];
  const players = start.players.map(
    (/** @type {{seat: number, name: string, stack: number}} */ { seat, name, stack }) => {
      /** @param {string} type */
      const theirs = (type) => all(type).filter((event) => event.seat === seat);
      const thrown = theirs("discarded").flatMap((event) => event.cards);
      const held = theirs("hole")
        .flatMap((event) => event.cards)
        .filter((code) => !thrown.includes(code));
      const cards = held.length ? held : (theirs("show").at(-1)?.cards ?? []);
      const net = end.stacks.find((/** @type {{seat: number}} */ entry) => entry.seat === seat).stack - stack;
      return { name, cards, net, awards: theirs("award") };
    },
  );
  const lines = new Narrator(chips, games).lines(events).slice(1); // The heading says what the first line would.

  fill(
    element,
    el("p", { class: "muted" }, `Hand ${start.hand} · ${start.title}`),
    boards.map(
      (cards, run) =>
        cards.length > 0 &&
        row(
          cards,
          all("award").flatMap((award) => (!award.pot && award.run === run && award.cards) || []),
        ),
    ),
    el(
      "ul",
      { class: "outcomes" },
      players
        .filter((/** @type {any} */ player) => player.net || player.cards.length)
        .sort((/** @type {any} */ one, /** @type {any} */ other) => other.net - one.net)
        .map(
          (
            /** @type {{name: string, cards: string[], net: number, awards: TableEvent[]}} */ {
              name,
              cards,
              net,
              awards,
            },
          ) =>
            el(
              "li",
              null,
              el(
                "div",
                null,
                el("strong", null, name),
                el("small", null, [...new Set(awards.flatMap((award) => award.description ?? []))].join(" · ")),
              ),
              el("span", { class: net > 0 ? "net up" : "net" }, `${net > 0 ? "+" : ""}${chips(net)}`),
              cards.length > 0 &&
                row(
                  cards,
                  awards.flatMap((award) => award.cards ?? []),
                ),
            ),
        ),
    ),
    hello && replayLink(start, hello),
    el("div", { class: "lines" }, lines),
  );
}

/**
 * In a tab of its own, since play goes on. A private table's hands are not kept for those who only watched.
 * @param {TableEvent} start
 * @param {Hello} hello
 */
function replayLink(start, { table, you }) {
  const wasDealt = start.players.some((/** @type {{player: string}} */ { player }) => player === you?.id);
  const href = `/hands/table/${table.id}/${start.hand}/`;
  return (wasDealt || table.public) && el("a", { class: "button", href, target: "_blank" }, "Replay this hand");
}
