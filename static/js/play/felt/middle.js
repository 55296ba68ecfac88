// The middle of the table: pots, boards, and who won what.
/** @import {AwardView, View} from "../../shared/protocol.js" */
/** @import {DrawContext} from "./felt.js" */
/** @import {Box, Plan} from "./geometry.js" */
import { cardElement } from "../../shared/cards.js";
import { el, fill, interpolateNodes, refill } from "../../shared/dom.js";
import { localName } from "../../shared/engine-names.js";
import { gettext, interpolate, pgettext } from "../../shared/gettext.js";
import { potName, seatName, stakes } from "../words.js";
import { putAt, shrinkToFit } from "./fit.js";

const CARD_GAP = 4;
const LEAST_READABLE_PX = 10.5;
const RESULTS_PX = 13; // Also in felt.css.

/** @type {Record<string, string>} By the share of a split pot. */
const HALVES = { high: gettext("high half"), low: gettext("low half"), badugi: gettext("badugi half"), spade: gettext("spade half") };

export class MiddleWidget {
  pots = el("div", { class: "pots" });
  board = el("div", { class: "board" });
  results = el("div", { class: "results", role: "group", "aria-label": gettext("Result") });

  /**
   * @param {DrawContext} context
   * @param {Plan} plan
   */
  draw(context, plan) {
    const { view, write, winning } = context;
    const hand = context.isCleared ? null : view.hand;
    const boards = hand?.boards.some((cards) => cards.length) || hand?.rabbit.length ? hand.boards : [];
    // Where no board was dealt, the results have its room too.
    const rise = boards.length ? 0 : plan.results.y - plan.board.y - 4;
    const results = { ...plan.results, y: plan.results.y - rise, height: plan.results.height + rise };
    putAt(this.pots, plan.pots);
    putAt(this.board, plan.board);
    putAt(this.results, results);

    const total = hand ? hand.total || hand.awards.reduce((sum, award) => sum + award.amount, 0) : 0;
    const pots = hand && hand.pots.length > 1 ? hand.pots.map((pot) => write.short(pot.amount)) : [];
    const hasNewPots = refill(this.pots, [write.full(total), pots, hand?.bomb_pot, plan.pots], () =>
      total
        ? [
            el("span", { class: "total" }, el("small", null, hand?.bomb_pot ? gettext("Bomb pot") : gettext("Pot"), " "), write.full(total)),
            ...pots.map((amount, index) =>
              el("span", { class: "pot" }, index < 2 && el("small", null, index ? pgettext("short for side pot", "Side") : pgettext("short for main pot", "Main"), " "), amount),
            ),
          ]
        : null,
    );
    if (hasNewPots) shrinkToFit(this.pots, 0.5);

    const print = hand && hand.phase !== "over" && !boards.length ? [localName(view.game.title), feltNote(view)] : null;
    this.#sizeBoards(plan.board, boards.length && (hand?.runs ?? 1));
    refill(this.board, [boards, hand?.rabbit, hand?.runs, print], () =>
      print
        ? el("p", { class: "print" }, el("strong", null, print[0]), print[1])
        : boards.map((cards, run) =>
            boardRow(cards, hand?.rabbit ?? [], view.game.board, boards.length > 1 ? run + 1 : 0),
          ),
    );
    for (const card of this.board.querySelectorAll(".card")) {
      const isBest = winning.has(card.getAttribute("data-card") ?? "");
      card.parentElement?.classList.toggle("best", isBest);
      card.parentElement?.classList.toggle("spent", winning.size > 0 && !isBest);
    }

    this.#drawResults(hand?.awards ?? [], context, results, plan.scale);
  }

  /**
   * Names every win with its hand and pots. If those would be too small to read, it gives each winner's total.
   * @param {AwardView[]} awards
   * @param {DrawContext} context
   * @param {Box} box
   * @param {number} scale
   */
  #drawResults(awards, context, box, scale) {
    const wins = winsOf(awards).map((group) => describe(group, context));
    const isNew = refill(this.results, [wins, box, scale], () =>
      wins.map(({ headline, hand, pots }) =>
        el("p", null, el("strong", null, headline), " ", el("span", null, hand, " ", pots && el("small", null, pots))),
      ),
    );
    if (!isNew) return;
    const least = Math.min(LEAST_READABLE_PX / 0.92 / RESULTS_PX / scale, 1);
    this.results.classList.remove("totals");
    let fits = shrinkToFit(this.results, least);
    if (!fits && wins.length > 1) {
      this.results.classList.add("totals");
      fill(this.results, totals(awards, context));
      fits = shrinkToFit(this.results, least);
    }
    // With more winners than can be read at once, the list scrolls.
    if (fits) this.results.removeAttribute("tabindex");
    else this.results.tabIndex = 0;
  }

  /**
   * Sizes the board's cards. Two boards lie one above the other, unless side by side gives much larger cards.
   * @param {Box} box
   * @param {number} runs
   */
  #sizeBoards(box, runs) {
    /** @type {(rows: number, columns: number) => number} */
    const size = (rows, columns) =>
      Math.min(((box.height - 2) / rows - CARD_GAP) / 1.4, box.width / columns - CARD_GAP, 54);
    const isStacked = runs > 1 && size(2, 5) >= size(1, 10.3);
    this.board.classList.toggle("stacked", isStacked);
    this.board.style.setProperty("--card", `${Math.floor(isStacked ? size(2, 5) : size(1, runs > 1 ? 10.3 : 5))}px`);
  }
}

/** @param {View} view */
function feltNote(view) {
  const street = view.game.board ? "" : localName(view.hand?.street ?? "");
  return [stakes(view), street].filter(Boolean).join(" · ");
}

/**
 * @param {string[]} cards
 * @param {string[]} rabbit
 * @param {number} size
 * @param {number} run 0 for the only board.
 */
function boardRow(cards, rabbit, size, run) {
  const gaps = Math.max(size - cards.length - rabbit.length, 0);
  return el(
    "div",
    { class: "run", role: "group", "aria-label": run ? interpolate(gettext("Board %(number)s"), { number: run }) : pgettext("shared cards", "Board") },
    cards.map((code) => el("span", null, cardElement(code))),
    rabbit.map((code) =>
      el("span", { class: "rabbit", role: "group", "aria-label": gettext("Would have come") }, cardElement(code)),
    ),
    Array.from({ length: gaps }, () => el("span", { class: "gap" })),
  );
}

/**
 * Groups the awards that one player won with one hand.
 * @param {AwardView[]} awards
 */
function winsOf(awards) {
  /** @type {Map<string, AwardView[]>} */
  const wins = new Map();
  for (const award of awards) {
    const hand = award.description ? award : (awards.find((other) => other.seat === award.seat) ?? award);
    const key = [award.seat, hand.run, hand.share].join();
    wins.set(key, [...(wins.get(key) ?? []), award]);
  }
  return [...wins.values()];
}

/**
 * A line for each winner, the biggest first.
 * @param {AwardView[]} awards
 * @param {DrawContext} context
 */
function totals(awards, { write, names, hasDetails }) {
  /** @type {Map<number, number>} */
  const won = new Map();
  for (const { seat, amount } of awards) won.set(seat, (won.get(seat) ?? 0) + amount);
  const lines = [...won]
    .sort((one, other) => other[1] - one[1])
    .map(([seat, amount]) => {
      const text = interpolate(gettext("%(name)s wins %(amount)s"), { amount: write.short(amount) });
      const parts = interpolateNodes(text, { name: el("bdi", null, nameAt(seat, names)) });
      return el("p", null, parts.map((part) => (part instanceof Node ? part : el("strong", null, part))));
    });
  return [...lines, hasDetails && el("button", { type: "button", "data-details": "yes" }, gettext("Pot by pot"))];
}

/** @type {(seat: number, names: Map<number, string>) => string} */
const nameAt = (seat, names) => names.get(seat) ?? seatName(seat);

/**
 * @param {AwardView[]} awards
 * @param {DrawContext} context
 */
function describe(awards, { view, write, names, isOnlooker }) {
  const kicker = (view.me?.kickers ?? view.hand?.kickers)?.[view.hand?.awards.indexOf(awards[0]) ?? -1];
  const [{ seat, run, share, description }] = awards;
  const amount = write.full(awards.reduce((sum, award) => sum + award.amount, 0));
  const sides = awards.map((award) => award.pot).filter(Boolean);
  const pots = [
    !awards[0].pot && potName(0),
    sides.length > 1 ? interpolate(gettext("Side pots %(numbers)s"), { numbers: sides.join(", ") }) : sides.length && potName(sides[0]),
  ];
  const notes = [
    view.hand?.awards.some((award) => award.pot) && pots.filter(Boolean).join(" + "),
    share && view.hand?.awards.some((award) => award.share && award.share !== share) && HALVES[share],
    view.hand?.runs === 2 && description && interpolate(gettext("board %(number)s"), { number: run + 1 }),
  ];
  const isYou = !isOnlooker && view.me?.seat === seat && view.me.cards.length;
  const headline = isYou ? gettext("You win %(amount)s") : gettext("%(name)s wins %(amount)s");
  return {
    headline: interpolate(headline, { name: nameAt(seat, names), amount }),
    hand: description && [description, kicker ?? []].flat().map(localName).join(", "),
    pots: notes.filter(Boolean).join(" · "),
  };
}
