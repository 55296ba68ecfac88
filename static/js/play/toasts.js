import { byId, el } from "../shared/dom.js";

const MOST = 2;
const container = byId("toasts");

/**
 * @param {string} text
 * @param {"news" | "problem" | "chat"} [kind] A preview of chat never lies beside another toast, where it would reach the seats.
 */
export function toast(text, kind = "news") {
  // An open sheet covers the page, and hides it from screen readers.
  const home = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (container.parentElement !== home) {
    home.append(container);
    home.addEventListener("close", () => document.body.append(container), { once: true });
  }
  container.querySelector(".chat")?.remove();
  if (kind === "chat" && container.children.length) return;
  const note = el("p", { class: `toast ${kind}` }, text);
  [...container.children].find((other) => other.textContent === text)?.remove();
  container.append(note);
  if (container.children.length > MOST) container.firstElementChild?.remove();
  setTimeout(() => note.remove(), 3000 + 50 * Math.min(text.length, 100));
}
