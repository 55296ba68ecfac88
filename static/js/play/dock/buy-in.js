// Getting a seat and chips: a stranger's first tap, a reserved seat, and buying back in.
/** @import {ClientMessages, Settings, TableView} from "../../shared/protocol.js" */
/** @import {Session} from "../session.js" */
import { ambiguityOf, parseChips } from "../../shared/amounts.js";
import { byId } from "../../shared/dom.js";
import { gettext, interpolate, pgettext } from "../../shared/gettext.js";
import { Refusal, post } from "../../shared/http.js";
import { didYouMean, probablyMeant, questionAbout } from "../../shared/missing-point.js";
import { toast } from "../toasts.js";
import { mySeat } from "../view.js";

/** @param {Settings} settings */
export const usualBuyIn = (settings) =>
  Math.max(settings.min_buy_in, Math.min(100 * settings.big_blind, settings.max_buy_in));

/**
 * The table's settings, with the range of buy-ins that is open to this player. One who cashed out lately and sits down
 * again may have to bring as much.
 * @param {Session} session
 * @param {TableView} view
 */
function settingsFor({ you, socket }, { settings, cash_outs, me, seats }) {
  const isBound = settings.same_stack_minutes > 0 && (!me || seats[me.seat]?.reserved);
  const chips = (isBound && cash_outs.find(({ player, until }) => player === you?.id && until > socket.now())?.chips) || 0;
  return { ...settings, min_buy_in: Math.max(settings.min_buy_in, chips), max_buy_in: Math.max(settings.max_buy_in, chips) };
}

/**
 * @param {Session} session
 * @param {HTMLInputElement} field
 */
export function readBuyIn(session, field) {
  const { view, chips } = session;
  if (!view) throw new Refusal({ code: "not_connected", message: gettext("The table is not connected yet.") });
  const { decimals, min_buy_in, max_buy_in } = settingsFor(session, view);
  const amount = parseChips(field.value, decimals);
  if (amount != null && amount >= min_buy_in && amount <= max_buy_in) {
    const question = amount >= min_buy_in * 10 ** decimals && questionAbout(field, decimals, 10 * usualBuyIn(view.settings));
    if (question) throw new Refusal({ code: "bad_amount", message: question });
    return amount;
  }
  const meant = probablyMeant(field.value, decimals, max_buy_in);
  const hint = meant && meant >= min_buy_in && meant <= max_buy_in ? ` ${didYouMean(meant, decimals)}` : "";
  if (amount != null && amount < min_buy_in && min_buy_in > view.settings.min_buy_in) {
    const rule = gettext("You were here a short while ago, so you must bring at least the %(amount)s that you left with.");
    throw new Refusal({ code: "bad_amount", message: interpolate(rule, { amount: chips(min_buy_in) }) });
  }
  const message =
    amount == null
      ? (ambiguityOf(field.value) ?? interpolate(gettext("Write an amount such as %(amount)s."), { amount: chips(usualBuyIn(view.settings)) }))
      : amount < min_buy_in
        ? interpolate(gettext("The least you can bring is %(amount)s."), { amount: chips(min_buy_in) })
        : interpolate(gettext("The most you can bring is %(amount)s."), { amount: chips(max_buy_in) }) + hint;
  throw new Refusal({ code: "bad_amount", message });
}

/**
 * At house tables chips come from a wallet, which is refilled for free when it runs low.
 * @template {"sit" | "top_up"} Type
 * @param {Session} session
 * @param {Type} type
 * @param {ClientMessages[Type]} fields
 */
export async function buyChips({ hello, socket }, type, fields) {
  if (hello?.table.kind === "house") await socket.send("refill");
  await socket.send(type, fields);
}

/**
 * @param {Session} session
 * @param {string} name
 */
export async function becomeGuest(session, name) {
  if (!name.trim()) throw new Refusal({ code: "bad_name", message: gettext("Type your name first.") });
  const answer = await (await post("join/", { name, ask: "" })).json();
  if (answer.is_that_you) {
    location.assign(answer.is_that_you);
    throw new Refusal({ code: "bad_name", message: gettext("Somebody in this game has that name.") });
  }
  for (const note of answer.notes) toast(note);
  session.socket.connect(); // What is sent from here on waits for the new connection.
}

export class BuyIn {
  /** @type {number | null} The seat that a stranger has pointed at. They can reserve it only once they have a name. */
  wantedSeat = null;
  isWatching = false;
  #isBusy = false;
  #isEdited = false;
  #name = byId("guest-name", HTMLInputElement);
  #amount = byId("buy-in-amount", HTMLInputElement);
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    byId("buy-in").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#attempt(() => this.#submit());
    });
    byId("buy-in").addEventListener("input", () => this.#showProblem(null));
    byId("buy-in-decline").addEventListener("click", () => this.#attempt(() => this.#decline()));
    this.#amount.addEventListener("input", () => (this.#isEdited = true));
    this.#amount.addEventListener("focus", () => this.#amount.select());
  }

  /** @param {TableView} view */
  isNeeded(view) {
    if (view.settings.tournament) return false;
    const seat = mySeat(view);
    if (!seat) return !this.isWatching && !view.waiting.some(({ player }) => player === this.#session.you?.id);
    const isPlaying = seat.hand && view.hand?.phase !== "over";
    return !seat.requested && !seat.stack && !isPlaying && !seat.leaving;
  }

  /** @param {number | null} seat Null for any. */
  takeSeat(seat) {
    this.isWatching = false;
    this.wantedSeat = this.#session.you ? null : seat;
    if (this.#session.you && seat != null) this.#session.ask("reserve", { seat });
    this.#session.changed();
    if (!this.#session.you) this.#name.focus();
  }

  /**
   * @param {TableView} view
   * @param {boolean} isOpen False just after the form has replaced the buttons with which a player lost their chips.
   */
  draw(view, isOpen) {
    const { you, chips } = this.#session;
    const seat = mySeat(view);
    const isFull = !seat && !hasRoom(view);
    if (!this.#isEdited) this.#amount.value = chips(usualBuyIn(settingsFor(this.#session, view)));
    byId("guest-name-field").hidden = Boolean(you);
    byId("buy-in-field").hidden = isFull;
    byId("buy-in-note").hidden = !you;
    byId("buy-in-note").textContent = isFull
      ? gettext("Every seat is taken")
      : !seat
        ? interpolate(gettext("Play as %(name)s"), { name: you?.name ?? "" })
        : seat.reserved
          ? gettext("This seat is held for you")
          : gettext("You are out of chips");
    byId("buy-in-decline").textContent = view.hidden && !seat ? gettext("Not now") : !seat ? gettext("Just watch") : seat.reserved ? gettext("Cancel") : gettext("Leave table");
    const submit = byId("buy-in-submit", HTMLButtonElement);
    submit.textContent = isFull ? gettext("Join the waiting list") : seat && !seat.reserved ? pgettext("action", "Rebuy") : gettext("Sit down");
    submit.disabled = byId("buy-in-decline", HTMLButtonElement).disabled =
      this.#isBusy || Boolean(seat && !seat.reserved && !isOpen);
  }

  async #submit() {
    const { view, socket } = this.#session;
    if (!view) return;
    const amount = readBuyIn(this.#session, this.#amount);
    if (!this.#session.you) await this.#becomeGuest();
    const now = this.#session.view ?? view;
    const seat = mySeat(now);
    const wanted = this.wantedSeat != null && now.seats[this.wantedSeat] === null ? { seat: this.wantedSeat } : {};
    this.wantedSeat = null;
    if (seat && !seat.reserved) await buyChips(this.#session, "top_up", { to: amount });
    else if (seat || hasRoom(now)) await buyChips(this.#session, "sit", { amount, ...wanted });
    else await socket.send("wait");
  }

  async #decline() {
    if (this.#session.view?.me) await this.#session.socket.send("leave");
    else if (!this.#session.you && this.#name.value.trim()) await this.#becomeGuest(); // With a name, a watcher can chat.
    this.isWatching = true;
    this.wantedSeat = null;
  }

  async #becomeGuest() {
    await becomeGuest(this.#session, this.#name.value);
    this.#name.blur();
  }

  /** @param {() => Promise<void>} step */
  async #attempt(step) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.#showProblem(null);
    this.#session.changed();
    try {
      await step();
    } catch (error) {
      this.#showProblem(
        this.#session.explain(error),
        error instanceof Refusal && error.code === "bad_name" ? this.#name : this.#amount,
      );
    } finally {
      this.#isBusy = false;
      this.#session.changed();
    }
  }

  /**
   * @param {string | null} message
   * @param {HTMLInputElement} [faultyField]
   */
  #showProblem(message, faultyField) {
    byId("buy-in-problem").textContent = message;
    for (const field of [this.#name, this.#amount]) field.setAttribute("aria-invalid", String(field === faultyField));
    faultyField?.focus();
  }
}

/**
 * Whether a newcomer can sit. A bot's seat counts as free, since a bot gives its seat to a person.
 * @param {TableView} view
 */
function hasRoom({ seats, waiting, settings }) {
  return (
    seats.includes(null) || (!settings.approve_buy_ins && seats.filter((seat) => seat?.house_bot).length > waiting.length)
  );
}
