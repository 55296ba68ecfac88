// Hotkeys press the buttons themselves, so every lock and guard holds for them too.
import { byId } from "../../shared/dom.js";
import { preferences } from "../preferences.js";

/** @type {Record<string, string>} */
const BUTTONS = { f: "fold", c: "call", r: "raise" };

export function startKeyboard() {
  document.addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element &&
      event.target.matches("select, textarea, input:not([type=checkbox], [type=range])");
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    if (document.querySelector("dialog[open]")) return;
    if (isTyping && event.key === "Escape" && !event.isComposing) byId("dock").focus({ preventScroll: true });
    if (!preferences.hotkeys || isTyping || isChord || event.repeat) return;
    const key = event.key.toLowerCase();
    if (key in BUTTONS) byId(BUTTONS[key]).click();
    else if (key === "a") byId("amount").focus();
    else if (key === "t") document.getElementById("open-chat")?.click();
    else if (/^[1-7]$/.test(key)) numbered()[Number(key) - 1]?.click();
    else return;
    event.preventDefault();
  });
  keepFocus(byId("dock"));
}

/** @returns {NodeListOf<HTMLElement>} The presets, or else the cards that can be picked. */
const numbered = () => document.querySelectorAll("#sizing:not([hidden]) #presets button, [data-pick]");

/**
 * A control that is disabled, hidden or removed drops the focus, and a keyboard would have to start again from the top.
 * @param {HTMLElement} dock
 */
function keepFocus(dock) {
  const table = dock.parentElement ?? dock;
  /** @type {Element | null} */
  let focused = null;
  document.addEventListener("focusin", ({ target }) => {
    focused = target instanceof Element && table.contains(target) ? target : null;
  });
  new MutationObserver(() => {
    if (!focused || ![focused, document.body].includes(document.activeElement ?? document.body)) return;
    if (!focused.isConnected || focused.closest(":disabled, [hidden]")) dock.focus({ preventScroll: true });
  }).observe(table, { subtree: true, childList: true, attributeFilter: ["disabled", "hidden"] });
}
