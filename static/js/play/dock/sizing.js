// The size of a bet: presets, a slider and a field, which all set one amount.
/** @import {TableView} from "../../shared/protocol.js" */
/** @import {Session} from "../session.js" */
import { ambiguityOf, localNumber, parseChips } from "../../shared/amounts.js";
import { byId, el, refill } from "../../shared/dom.js";
import { gettext, interpolate, pgettext } from "../../shared/gettext.js";
import { didYouMean, probablyMeant } from "../../shared/missing-point.js";
import { shrinkToFit } from "../felt/fit.js";
import { preferences } from "../preferences.js";
import { formatPercent } from "../words.js";
import { decisionOf } from "./turn.js";

const NOTCHES = 100;
/** @type {Record<number, string>} */
const FRACTIONS = { 25: "¼", 33: "⅓", 50: "½", 67: "⅔", 75: "¾" };

export class Sizing {
  /** @type {number | null} Null while what is typed is not a legal size. */
  amount = null;
  /** @type {number | null} The size that was probably meant, if what is typed seems to lack its decimal point. */
  meant = null;
  #range = { least: 0, most: 0 };
  /** In fixed limit a choice of size, as on an open pair, is between the least and the most, and nothing between. */
  #isFixed = false;
  #decision = "";
  #field = byId("amount", HTMLInputElement);
  #slider = byId("slider", HTMLInputElement);
  #presets = byId("presets");
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.on("frame", (view) => this.#begin(view));
    this.#slider.max = String(NOTCHES);
    this.#slider.addEventListener("input", () => this.#choose(this.#atNotch(this.#slider.valueAsNumber)));
    this.#slider.addEventListener("keydown", (event) => this.#step(event));
    this.#field.addEventListener("focus", () => this.#field.select());
    this.#field.addEventListener("input", () => this.#read());
    this.#field.addEventListener("keydown", (event) => {
      if (event.key === "Enter") byId("raise").click();
      else if (event.key.match(/Up|Down/)) this.#step(event);
    });
    byId("show-slider").addEventListener("click", () => {
      byId("show-slider").setAttribute("aria-pressed", String(byId("sizing").classList.toggle("sliding")));
    });
  }

  /** @param {TableView} view */
  static isNeeded(view) {
    const legal = view.me?.legal;
    return Boolean(legal && legal.min_to !== legal.max_to);
  }

  /** @param {TableView} view */
  draw(view) {
    const { chips } = this.#session;
    const { least, most } = this.#range;
    this.#field.style.setProperty("--digits", String(chips(most).length));
    const presets = this.#isFixed
      ? [least, most].map((amount) => ({ label: chips(amount), amount, isLegal: true }))
      : presetsFor(view, least, most);
    const isRedrawn = refill(this.#presets, [presets, this.#presets.clientWidth], () =>
      presets.map(({ label, amount, isLegal }) =>
        el(
          "button",
          { type: "button", "data-amount": amount, disabled: !isLegal, onclick: () => this.#choose(amount) },
          label,
        ),
      ),
    );
    for (const button of this.#presets.querySelectorAll("button")) {
      button.setAttribute("aria-pressed", String(!button.disabled && Number(button.dataset.amount) === this.amount));
      if (isRedrawn) shrinkToFit(button);
    }
    const problem = byId("amount-problem");
    problem.hidden = this.amount != null;
    const range = this.#isFixed ? gettext("Either %(least)s or %(most)s") : gettext("From %(least)s to %(most)s");
    problem.textContent = ambiguityOf(this.#field.value) ?? interpolate(range, { least: chips(least), most: chips(most) });
    if (this.meant) problem.append(`. ${didYouMean(this.meant, view.settings.decimals)}`);
    this.#field.setAttribute("aria-invalid", String(this.amount == null));
    this.#slider.setAttribute("aria-valuetext", chips(this.amount ?? least));
    if (this.#atNotch(this.#slider.valueAsNumber) === this.amount) return;
    this.#slider.value = String((NOTCHES * Math.log((this.amount ?? least) / least)) / Math.log(most / least));
  }

  /** @param {TableView} view */
  #begin(view) {
    const legal = view.me?.legal;
    if (legal?.min_to == null || legal.max_to == null || decisionOf(view) === this.#decision) return;
    this.#decision = decisionOf(view);
    this.#range = { least: legal.min_to, most: legal.max_to };
    this.#isFixed = view.game.limit === "fixed-limit";
    this.amount = legal.min_to;
    this.meant = null;
    this.#field.value = this.#session.chips(legal.min_to);
  }

  /** @param {number} amount */
  #choose(amount) {
    this.meant = null;
    const { least, most } = this.#range;
    const nearest = 2 * amount < least + most ? least : most;
    this.amount = this.#isFixed ? nearest : Math.min(Math.max(amount, least), most);
    this.#field.value = this.#session.chips(this.amount);
    this.#session.changed();
  }

  #read() {
    const { view } = this.#session;
    const { least, most } = this.#range;
    const isLegal = (/** @type {number} */ size) => (this.#isFixed ? size === least || size === most : size >= least && size <= most);
    const ifLegal = (/** @type {number | null} */ size) => (size != null && isLegal(size) ? size : null);
    const decimals = view?.settings.decimals ?? 0;
    this.amount = ifLegal(parseChips(this.#field.value, decimals));
    this.meant = ifLegal(probablyMeant(this.#field.value, decimals, Math.min(most, 10 * (view?.hand?.total ?? 0))));
    this.#session.changed();
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const direction = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    this.#choose((this.amount ?? this.#range.least) + direction * (this.#session.view?.settings.big_blind ?? 1));
  }

  /**
   * The scale is logarithmic, so that ordinary bets get most of the slider however deep the stacks are.
   * @param {number} notch
   */
  #atNotch(notch) {
    const { least, most } = this.#range;
    if (notch === 0 || notch === NOTCHES) return notch ? most : least;
    const exact = least * (most / least) ** (notch / NOTCHES);
    const grain = Math.max(this.#session.view?.settings.small_blind ?? 1, 10 ** Math.floor(Math.log10(exact) - 1), 1);
    return Math.min(Math.max(Math.round(exact / grain) * grain, least), most);
  }
}

/**
 * Multiples of the big blind, or of the last raise, in the first round; parts of the pot after it; then the most.
 * @param {TableView} view
 * @param {number} least
 * @param {number} most
 */
function presetsFor({ hand, me, game, settings, seats }, least, most) {
  const seat = me && seats[me.seat];
  if (!hand || !me?.legal || !seat?.hand) return [];
  const pot = hand.total + me.legal.call;
  const unit = hand.price > settings.big_blind ? "×" : " BB";
  const sizes =
    game.has_blinds && !hand.street_number && hand.price
      ? preferences.openingSizes.map((times) => ({ label: localNumber(String(times)) + unit, amount: Math.round(times * hand.price) }))
      : preferences.potSizes.map((part) => ({
          label: potLabel(part),
          amount: hand.price + Math.round((pot * part) / 100),
        }));
  const top = { label: most >= seat.stack + seat.hand.bet ? gettext("All in") : pgettext("largest bet", "Max"), amount: most };
  return [...sizes, top].map((size) => ({ ...size, isLegal: size.amount >= least && size.amount <= most }));
}

/** @param {number} percent */
function potLabel(percent) {
  if (percent === 100) return gettext("Pot");
  // Translators: A bet's size, such as "½ pot", on a small button.
  return percent in FRACTIONS ? interpolate(gettext("%(fraction)s pot"), { fraction: FRACTIONS[percent] }) : formatPercent(percent);
}
