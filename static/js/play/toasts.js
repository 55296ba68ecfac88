import { byId, el } from "../shared/dom.js";

const MOST = 2;
const shelf = byId("toasts");

/**
 * @param {string} text
 * @param {"news" | "problem"} [kind]
 */
export function toast(text, kind = "news") {
  // An open sheet covers the page, and hides it from screen readers.
  const home = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (shelf.parentElement !== home) {
    home.append(shelf);
    home.addEventListener("close", () => document.body.append(shelf), { once: true });
  }
  const note = el("p", { class: `toast ${kind}` }, text);
  [...shelf.children].find((other) => other.textContent === text)?.remove();
  shelf.append(note);
  if (shelf.children.length > MOST) shelf.firstElementChild?.remove();
  setTimeout(() => note.remove(), 3000 + 50 * Math.min(text.length, 100));
}
