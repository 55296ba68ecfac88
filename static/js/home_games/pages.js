// The hosting pages away from the table: a new table, a ledger, and a player's games.
import { liveLedger } from "../ledger/ledger.js";
import { localTimes } from "../shared/times.js";
import { guideSettings } from "./settings-form.js";

const form = document.querySelector(".settings-form");
if (form instanceof HTMLFormElement) {
  guideSettings(form);
  // A second tap on a slow connection would open a second table.
  const submit = /** @type {HTMLButtonElement} */ (form.querySelector(".settings-submit button"));
  form.addEventListener("submit", () => (submit.disabled = true));
  addEventListener("pageshow", () => (submit.disabled = false));
}

const ledger = document.querySelector(".ledger");
if (ledger instanceof HTMLElement) liveLedger(ledger, () => ledger.dataset.source ?? "");

localTimes(document);
