// One place at the table: cards, name plate, a word on what the player did, and their bet.
/** @import {OwnView, SeatView, View} from "../../shared/protocol.js" */
/** @import {DrawContext} from "./felt.js" */
/** @import {Place} from "./geometry.js" */
import { cardElement, cardName } from "../../shared/cards.js";
import { el, refill } from "../../shared/dom.js";
import { localName } from "../../shared/engine-names.js";
import { gettext, interpolate, pgettext } from "../../shared/gettext.js";
import { isSealedIn } from "../view.js";
import { briefName, formatPercent } from "../words.js";
import { putAt, shrinkToFit } from "./fit.js";

/** @type {Record<string, string>} */
const ACTIONS = {
  check: pgettext("last move, on a seat", "Check"),
  call: pgettext("last move, on a seat", "Call"),
  bet: pgettext("last move, on a seat", "Bet"),
  raise: pgettext("last move, on a seat", "Raise"),
  bring_in: pgettext("last move, on a seat", "Bring-in"),
};

export class SeatWidget {
  cards = el("div", { class: "cards" });
  avatar = el("span", { class: "avatar", "aria-hidden": true, hidden: true });
  #name = el("span", { class: "name" });
  #stack = el("span", { class: "stack-size" });
  #dealer = el("span", { class: "dealer", role: "img", "aria-label": gettext("Dealer button") }, pgettext("letter on the dealer button", "D"));
  #tag = el("span", { class: "tag" });
  #handName = el("span", { class: "hand-name" });
  #vacancy = el("div", { class: "vacancy" });
  plate = el("div", { class: "plate" }, this.#name, this.#stack, this.#dealer, this.#tag);
  bet = el("div", { class: "bet" });

  /** @param {number} number */
  constructor(number) {
    this.number = number;
    const about = el("div", { class: "about" }, this.plate, this.#handName);
    this.element = el("div", { class: "seat", role: "group", "data-seat": number }, about, this.cards, this.#vacancy);
    this.element.prepend(this.avatar);
    this.bet.dataset.seat = String(number);
  }

  /**
   * @param {DrawContext} context
   * @param {Place} place
   */
  draw(context, place) {
    const { view, write } = context;
    const seat = view.seats[this.number];
    const isMine = view.me?.seat === this.number;
    const hand = context.isCleared ? null : seat?.hand;
    const awards = hand ? (view.hand?.awards ?? []) : [];
    const won = awards.reduce((sum, award) => sum + (award.seat === this.number ? award.amount : 0), 0);
    const isAway = hand ? hand.folded || hand.mucked : seat?.sitting_out || seat?.reserved;
    const states = { mine: isMine, empty: !seat, away: isAway, winner: won, acting: view.turn?.seat === this.number };
    for (const [name, isOn] of Object.entries(states)) this.element.classList.toggle(name, Boolean(isOn));
    this.element.dataset.side = place.side;
    const others = seat ? gettext("Seat %(number)s") : gettext("Seat %(number)s, free");
    const label = isMine && !context.isOnlooker ? gettext("Seat %(number)s, yours") : others;
    this.element.setAttribute("aria-label", interpolate(label, { number: this.number + 1 }));
    putAt(this.element, place.seat);
    putAt(this.bet, place.bet);
    this.bet.dataset.side = place.side;

    refill(this.#vacancy, !seat && [context.canSit, context.wantedSeat], () => !seat && this.#invitation(context));
    this.#drawBet(context, hand?.bet ?? 0);
    this.#drawCards(context, !hand ? [] : isMine && view.me ? view.me.cards : hand.cards, isMine, place);
    if (!seat) return;

    const name = () => (seat.bot ? [seat.name, " ", el("span", { class: "bot" }, gettext("Bot"))] : seat.name);
    if (refill(this.#name, [seat.name, seat.bot, isMine], name)) this.#fitName();
    const stack = seat.reserved ? gettext("Reserved") : write.full(seat.stack);
    if (refill(this.#stack, [stack, isMine], () => stack)) shrinkToFit(this.#stack, 0.5);
    const hasButton = view.button === this.number;
    this.#dealer.hidden = !hasButton;
    const [tag, tone] = won ? [`+${write.short(won)}`, "won"] : tagFor({ ...seat, hand: hand ?? null }, view, isMine);
    this.#tag.dataset.tone = tone;
    if (refill(this.#tag, [tag, hasButton], () => tag)) shrinkToFit(this.#tag);
    // A winning hand is named in the middle of the table.
    const isNamed = awards.some((award) => award.seat === this.number && award.description);
    const names = isMine && hand && view.me && !isNamed ? handNames(view.me) : [];
    if (refill(this.#handName, names, () => names.map((name) => el("span", null, name)))) shrinkToFit(this.#handName);
  }

  /**
   * @param {DrawContext} context
   * @param {number} bet
   */
  #drawBet({ view, write }, bet) {
    const text = write.short(bet);
    const chip = el("i", { class: `chip ${chipColour(bet, view)}`, role: "img", "aria-label": pgettext("chips in front of a seat", "Bet") });
    if (refill(this.bet, bet && text, () => bet > 0 && el("span", { class: "chips" }, chip, text)))
      shrinkToFit(this.bet);
  }

  /** Fits the name on one line if it stays readable there, and otherwise on two. */
  #fitName() {
    this.#name.classList.remove("long");
    if (shrinkToFit(this.#name, 0.85)) return;
    this.#name.classList.add("long");
    shrinkToFit(this.#name);
  }

  /** @param {DrawContext} context */
  #invitation({ canSit, wantedSeat }) {
    if (!canSit) return el("span", { "aria-hidden": true });
    const label = interpolate(gettext("Take seat %(number)s"), { number: this.number + 1 });
    const pressed = wantedSeat === this.number;
    return el(
      "button",
      { type: "button", "data-sit": this.number, "aria-label": label, "aria-pressed": pressed },
      gettext("Take seat"),
    );
  }

  /**
   * @param {DrawContext} context
   * @param {string[]} cards
   * @param {boolean} isMine
   * @param {Place} place
   */
  #drawCards({ view, winning, picked }, cards, isMine, place) {
    const hand = view.seats[this.number]?.hand;
    const best = view.hand?.awards.flatMap((award) => (award.seat === this.number && award.cards) || []) ?? [];
    const canPick = isMine && picked != null;
    // In stud, a player needs to know which of their own cards the others see.
    const isStud = isMine && Boolean(hand?.up.length) && view.hand?.phase !== "over";
    const { width, steps } = spread(cards, isMine, place);
    this.cards.style.setProperty("--card", `${width}px`);
    this.cards.classList.toggle("fanned", !isMine || steps[0] < width * 0.9);
    // The cards that a player chose to show are marked, unless the tag already says that the whole hand is shown.
    const shown = isMine && view.hand?.phase === "over" && !hand?.hand_names.length ? (hand?.cards ?? []) : [];
    refill(this.cards, [cards, canPick, isMine, shown], () =>
      cards.map((code) => {
        const isShown = code !== "??" && shown.includes(code) && !hand?.up.includes(code);
        const holder = canPick && !isShown
          ? el("button", { type: "button", "data-pick": code, "aria-label": cardName(code) })
          : el("span");
        holder.append(cardElement(code));
        if (isShown) holder.append(el("span", { class: "shown" }, gettext("Shown")));
        return holder;
      }),
    );
    /** @type {HTMLElement[]} */ ([...this.cards.children]).forEach((holder, index) => {
      const code = cards[index];
      holder.style.width = `${steps[index] ?? width}px`;
      holder.classList.toggle("hole", isStud && !hand?.up.includes(code));
      holder.classList.toggle("best", best.includes(code));
      holder.classList.toggle("spent", winning.size > 0 && code !== "??" && !best.includes(code));
      if (canPick && holder.dataset.pick) holder.setAttribute("aria-pressed", String(picked.includes(code)));
    });
  }
}

/**
 * The names of the player's hand. With two boards, there is a line for each.
 * @param {OwnView} me
 */
function handNames({ hand_names: names, first_board_names: first }) {
  if (!first?.length) return names.map(localName);
  return [first, names].map((run, index) => `${index + 1}: ${run.map(briefName).join(" / ")}`);
}

/**
 * How wide the cards are, and how far each is from the next. Backs close up, to leave the room to faces.
 * @param {string[]} cards
 * @param {boolean} isMine
 * @param {Place} place
 */
function spread(cards, isMine, place) {
  const largest = Math.floor((place.seat.height - 4) / 1.4);
  const width = isMine ? (cards.length > 5 ? 48 : cards.length > 3 ? 54 : largest) : cards.length > 5 ? 28 : 31;
  const room = (isMine ? 222 : cards.length > 6 ? 112 : 104) - width;
  const covered = cards.slice(0, -1);
  const backs = covered.filter((code) => code === "??").length;
  const backStep = backs < covered.length ? 6 : Math.min(18, 52 / backs);
  const faceStep = Math.min(width + 2, (room - backs * backStep) / (covered.length - backs));
  return { width, steps: covered.map((code) => (code === "??" ? backStep : faceStep)) };
}

/**
 * @param {SeatView} seat
 * @param {View} view
 * @param {boolean} isMine One's own hand is named beside one's cards, and so not here.
 * @returns {[text: string, tone: string]}
 */
function tagFor(seat, view, isMine) {
  const { hand } = seat;
  if (seat.requested && !hand) return [pgettext("short, on a seat", "Asked to play"), "quiet"];
  if (!hand && isSealedIn(view, seat)) return ["", "quiet"];
  if (!hand)
    return [seat.sitting_out ? gettext("Sitting out") : view.hand && view.turn && !seat.reserved ? pgettext("short, on a seat", "Waiting") : "", "quiet"];
  if (hand.folded) return [seat.leaving ? pgettext("short, on a seat", "Leaving") : pgettext("short, on a seat", "Folded"), "quiet"];
  if (hand.mucked) return [pgettext("short, on a seat", "Mucked"), "quiet"];
  if (hand.equity != null) return [percent(hand.equity), hand.equity > 0.5 ? "ahead" : "plain"];
  if (hand.all_in) return [gettext("All in"), "all-in"];
  if (hand.hand_names.length) return [isMine ? gettext("Shown") : briefName(hand.hand_names[0]), "plain"];
  const action = ACTIONS[hand.last_action ?? ""];
  const tone = hand.last_action === "bet" || hand.last_action === "raise" ? "strong" : "plain";
  const drew = hand.drew.at(-1);
  if (drew == null) return [action ?? "", tone];
  return [[drew ? interpolate(pgettext("short, on a seat", "Drew %(count)s"), { count: drew }) : pgettext("short, on a seat", "Pat"), action].filter(Boolean).join(" · "), tone];
}

/**
 * Writes an equity. A hand with any chance at all is never rounded to nothing, nor one that can lose to a certainty.
 * @param {number} equity
 */
export function percent(equity) {
  if (equity > 0 && equity < 0.01) return `<${formatPercent(1)}`;
  return equity < 1 && equity > 0.99 ? `>${formatPercent(99)}` : formatPercent(Math.round(100 * equity));
}

/**
 * @param {number} amount
 * @param {View} view
 */
function chipColour(amount, view) {
  const blinds = amount / view.settings.big_blind;
  return blinds <= 1 ? "blue" : blinds < 10 ? "red" : blinds < 50 ? "purple" : "gold";
}
