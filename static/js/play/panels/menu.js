// The menu: one's seat, and how the page looks and sounds.
/** @import {Session} from "../session.js" */
import { ambiguityOf, localNumber, parseChips } from "../../shared/amounts.js";
import { byId } from "../../shared/dom.js";
import { gettext, interpolate } from "../../shared/gettext.js";
import { csrfToken } from "../../shared/http.js";
import { sheet } from "../../shared/sheets.js";
import { prefer, preferences } from "../preferences.js";
import { isSealedIn, mySeat } from "../view.js";

/** @typedef {"sound" | "fourColour" | "bigBlinds" | "hotkeys" | "lessMotion" | "chatAlerts"} Switch */
/** @typedef {"auto_muck" | "straddle" | "wait_for_big_blind"} SeatSwitch */

/** @param {string} selector */
const inputs = (selector) => [...byId("menu").querySelectorAll("input")].filter((input) => input.matches(selector));

/** @param {Session} session */
export function startMenu(session) {
  const sitOut = byId("sit-out", HTMLInputElement);
  /** @type {Set<HTMLInputElement>} Switches whose command is on its way. Frames leave them alone. */
  const asked = new Set();

  /** @type {(box: HTMLInputElement, type: "prefer" | "sit_in" | "sit_out", fields?: Record<string, boolean>) => Promise<void>} */
  const ask = async (box, type, fields) => {
    asked.add(box);
    await session.ask(type, fields);
    asked.delete(box);
    session.changed();
  };
  for (const box of inputs("[data-local]")) box.addEventListener("change", () => prefer({ [box.name]: box.checked }));
  for (const box of inputs("[data-seat]"))
    box.addEventListener("change", () => ask(box, "prefer", { [box.name]: box.checked }));
  sitOut.addEventListener("change", () => ask(sitOut, sitOut.checked ? "sit_out" : "sit_in"));
  startPresets("openingSizes", 1, 100);
  startPresets("potSizes", 1, 1000);
  byId("menu").querySelector(".languages")?.addEventListener("submit", renewLanguageForm);
  byId("leave").addEventListener("click", () => {
    sheet("leave-sheet").close();
    session.ask("leave");
  });

  session.on("change", () => {
    const { view } = session;
    const seat = view && mySeat(view);
    for (const box of inputs("[data-local]")) box.checked = preferences[/** @type {Switch} */ (box.name)];
    byId("seat-options").hidden = !seat || seat.reserved;
    if (!view?.me || !seat) return;
    for (const box of inputs("[data-seat]"))
      if (!asked.has(box)) box.checked = view.me[/** @type {SeatSwitch} */ (box.name)];
    if (!asked.has(sitOut)) sitOut.checked = seat.sitting_out;
    byId("straddle-option").hidden = !view.settings.straddle;
    const isPlaying = seat.hand && !seat.hand.folded && view.hand?.phase !== "over";
    byId("leave-note").textContent = isPlaying
      ? gettext("You fold this hand when your turn comes, and cash out when it ends.")
      : isSealedIn(view, seat)
        ? gettext("You are already in the next hand. You post any blind, fold when your turn comes, and cash out when it ends.")
        : interpolate(gettext("You give up your seat and cash out %(amount)s."), { amount: session.chips(seat.stack) });
  });
}

/**
 * Since the page was loaded, its address may have changed, and a visitor may have logged in. In a frame, the page to
 * come back to is that of several tables.
 */
function renewLanguageForm() {
  inputs("[name=next]")[0].value = (top ?? window).location.pathname;
  const [token] = inputs(".languages [name=csrfmiddlewaretoken]");
  token.value = csrfToken() ?? token.value;
}

/**
 * @param {"openingSizes" | "potSizes"} name
 * @param {number} least
 * @param {number} most
 */
function startPresets(name, least, most) {
  inputs(`[name=${name}]`).forEach((field, index) => {
    field.value = localNumber(String(preferences[name][index]));
    field.addEventListener("change", () => {
      const text = field.value.replace("%", "");
      const size = (parseChips(text, 2) ?? NaN) / 100;
      const isValid = size >= least && size <= most;
      field.setAttribute("aria-invalid", String(!isValid));
      const problem = ambiguityOf(text) ?? interpolate(gettext("Write a number from %(least)s to %(most)s."), { least, most });
      byId("preset-problem").textContent = isValid ? "" : problem;
      if (isValid) prefer({ [name]: preferences[name].map((old, place) => (place === index ? size : old)) });
    });
  });
}
