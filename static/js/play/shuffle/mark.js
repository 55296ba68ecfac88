// The shuffle check's shield in the top bar, and the sheet that it opens.
/** @import {CheckedHand} from "./hand-checks.js" */
import { byId, el, refill } from "../../shared/dom.js";
import { gettext, interpolate, ngettext } from "../../shared/gettext.js";
import { handName } from "../words.js";
import { saveReceipt } from "./saving.js";
import { explain, labelOf, toneOf } from "./words.js";

/** @param {CheckedHand | undefined} hand */
export function drawMark(hand) {
  const label = hand ? labelOf(hand.verdict) : gettext("Shuffle check");
  // Comparing fingerprints proves something only for a verified hand. The sheet has those of the others.
  const print = hand?.verdict.status === "verified" ? hand.fingerprint.slice(0, 9) : "";
  if (!refill(byId("shuffle-status"), [label, print, hand && toneOf(hand.verdict)], () => label)) return;
  byId("shuffle-print").textContent = print;
  byId("shuffle-mark").dataset.verdict = hand ? toneOf(hand.verdict) : "";
  byId("shuffle-mark").setAttribute("aria-label", hand ? `${interpolate(gettext("Shuffle: %(verdict)s"), { verdict: label })} ${print}` : label);
}

/**
 * @param {CheckedHand[]} recent The latest first.
 * @param {(CheckedHand & {place: string})[]} failures At any table.
 */
export function drawSheet(recent, failures) {
  const [latest] = recent;
  const earlier = recent.slice(1);
  refill(byId("shuffle-latest"), latest && factsOf(latest), () =>
    latest ? card(latest, handName(latest.number)) : el("p", null, gettext("Each hand is checked here as it is dealt.")),
  );
  refill(byId("shuffle-failures"), failures.map(factsOf), () =>
    failures.map((hand) => card(hand, interpolate(gettext("Hand %(number)s at %(table)s"), { number: hand.number, table: hand.place }))),
  );
  byId("shuffle-history").hidden = !earlier.length;
  refill(byId("shuffle-habits"), recent.map(factsOf), () => irregularities(recent));
  refill(byId("shuffle-hands"), earlier.map(factsOf), () => earlier.map(row));
}

/** @param {CheckedHand} hand */
const factsOf = ({ number, verdict, fingerprint, isVoid }) => [number, verdict, fingerprint, isVoid];

/**
 * @param {CheckedHand} hand
 * @param {string} label
 */
function saveButton(hand, label) {
  const onclick = () => hand.receipt && saveReceipt(hand.receipt, hand.number);
  const name = interpolate(gettext("Save receipt of hand %(number)s"), { number: hand.number });
  return hand.receipt && el("button", { type: "button", class: "button small", "aria-label": name, onclick }, label);
}

/**
 * @param {CheckedHand} hand
 * @param {string} title
 */
function card(hand, title) {
  return el(
    "section",
    { class: "verdict", "data-verdict": toneOf(hand.verdict) },
    el("h3", null, `${title}: ${labelOf(hand.verdict)}`),
    explain(hand.verdict).map((text) => el("p", null, text)),
    hand.isVoid && el("p", null, gettext("An admin voided this hand, which gave the server another try.")),
    el(
      "div",
      { class: "print-out" },
      hand.fingerprint ? el("p", null, el("small", null, gettext("This deck’s fingerprint, the same for everyone here")), el("code", { translate: "no" }, hand.fingerprint)) : null,
      saveButton(hand, gettext("Save receipt")),
    ),
  );
}

/** @param {CheckedHand} hand */
function row(hand) {
  return el(
    "li",
    { "data-verdict": toneOf(hand.verdict) },
    el(
      "p",
      null,
      hand.isVoid ? interpolate(gettext("Hand %(number)s, voided"), { number: hand.number }) : handName(hand.number),
      ": ",
      el("strong", null, labelOf(hand.verdict)),
      el("code", { translate: "no" }, hand.fingerprint),
    ),
    saveButton(hand, gettext("Save")),
  );
}

/** @param {CheckedHand[]} recent */
function irregularities(recent) {
  const short = recent.filter(({ verdict }) => verdict.missing).length;
  const retried = recent.reduce((sum, { verdict, isVoid }) => sum + verdict.abandoned + Number(isVoid), 0);
  const seeds = short
    ? ngettext("Of the last %(hands)s, %(count)s had a seed missing.", "Of the last %(hands)s, %(count)s had a seed missing.", short)
    : gettext("Of the last %(hands)s, none had a seed missing.");
  const deals = retried ? ngettext("%(count)s deal was called off.", "%(count)s deals were called off.", retried) : gettext("No deal was called off.");
  return `${interpolate(seeds, { hands: recent.length, count: short })} ${interpolate(deals, { count: retried })}`;
}
