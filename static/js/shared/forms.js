// Extras for every form: one submit while the answer is on its way, a button that shows a password, and Copy buttons.
// They all work without this script.
import { byId, el } from "./dom.js";
import { gettext, pgettext } from "./gettext.js";
import { csrfToken } from "./http.js";
import { copy } from "./sharing.js";

const RESEND_AFTER_MS = 10_000;

/** @type {WeakMap<HTMLFormElement, number>} */
const sentAt = new WeakMap();

window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement) || form.method !== "post") return;
  if (performance.now() - (sentAt.get(form) ?? -Infinity) < RESEND_AFTER_MS) return event.preventDefault();
  sentAt.set(form, performance.now());
  renewToken(form);
});

window.addEventListener("pageshow", () => {
  for (const form of document.forms) sentAt.delete(form);
});

/**
 * Logging in changes the CSRF cookie, which would void the forms in every other tab.
 * @param {HTMLFormElement} form
 */
function renewToken(form) {
  const field = form.elements.namedItem("csrfmiddlewaretoken");
  const token = csrfToken();
  if (token && field instanceof HTMLInputElement) field.value = token;
}

for (const input of document.querySelectorAll("input")) {
  if (input.type === "password") offerToShow(input);
}

/** @param {HTMLInputElement} input */
function offerToShow(input) {
  const button = el("button", { class: "button quiet reveal", type: "button", "aria-controls": input.id }, pgettext("password", "Show"));
  const show = (/** @type {boolean} */ shown) => {
    input.type = shown ? "text" : "password";
    button.textContent = shown ? pgettext("password", "Hide") : pgettext("password", "Show");
  };
  button.addEventListener("click", () => show(input.type === "password"));
  // A browser remembers what was sent from a text field.
  input.form?.addEventListener("submit", () => show(false));
  input.spellcheck = false;
  input.autocapitalize = "off";
  input.after(button);
}

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.copyFrom) return;
  const input = /** @type {HTMLInputElement | HTMLTextAreaElement} */ (byId(target.dataset.copyFrom));
  input.select();
  if (!(await copy(input))) return;
  target.textContent = gettext("Copied");
  setTimeout(() => (target.textContent = gettext("Copy")), 2000);
});

// A stranger who types their name and then chooses to host, or to join a listed table, need not type it again.
const nameField = document.querySelector("input[autocomplete=nickname]");
if (nameField instanceof HTMLInputElement) {
  nameField.value ||= sessionStorage.getItem("typed-name") ?? "";
  nameField.addEventListener("input", () => sessionStorage.setItem("typed-name", nameField.value));
}
