// The page on which a host opens a table.
import { guideSettings } from "./settings-form.js";

const form = document.querySelector(".settings-form");
if (form instanceof HTMLFormElement) {
  guideSettings(form);
  // A second tap on a slow connection would open a second table.
  const submit = /** @type {HTMLButtonElement} */ (form.querySelector(".settings-submit button"));
  form.addEventListener("submit", () => (submit.disabled = true));
  addEventListener("pageshow", () => (submit.disabled = false));
}
