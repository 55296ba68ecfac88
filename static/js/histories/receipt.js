// Checks the replayed hand's receipt, and offers it for download.
/** @import {Receipt, Verdict} from "../play/checker/types.js" */
/** @import {Replay} from "./types.js" */
import { check } from "../play/checker/checker.js";
import { isReceipt } from "../play/checker/shapes.js";
import { saveReceipt } from "../play/shuffle/saving.js";
import { showsCheckedCards } from "../play/shuffle/shown-cards.js";
import { witnessOf } from "../play/shuffle/storage.js";
import { explain, labelOf, reasonText, toneOf } from "../play/shuffle/words.js";
import { byId, el, fill } from "../shared/dom.js";
import { gettext } from "../shared/gettext.js";
import { Refusal, getJson } from "../shared/http.js";

/**
 * @param {HTMLElement} section
 * @param {Replay} replay
 * @param {number} hand Its number.
 */
export async function startReceipt(section, replay, hand) {
  /** @type {(label: string, paragraphs: string[], ...more: (Node | false)[]) => void} */
  const say = (label, paragraphs, ...more) => {
    byId("receipt-status").textContent = label;
    fill(byId("receipt-words"), ...paragraphs.map((text) => el("p", null, text)), ...more);
  };
  /** @type {Receipt | Error} */
  const receipt = await getJson(section.dataset.url ?? "").catch((error) => error);
  if (receipt instanceof Refusal && receipt.status === 404) return say(gettext("Not checked"), [reasonText("unsealed")]);
  if (!receipt || receipt instanceof Error)
    return say(gettext("Not checked"), [gettext("The receipt could not be fetched. Reload to try again.")]);

  const verdict = judge(receipt, replay);
  const onclick = () => saveReceipt(receipt, hand);
  section.dataset.verdict = toneOf(verdict);
  say(
    labelOf(verdict),
    explain(verdict, Boolean(receipt.witness)),
    el("p", null, gettext("Fingerprint"), " ", el("code", { translate: "no" }, String(receipt.fingerprint))),
    el("p", { class: "helptext" }, gettext("Whoever runs the server can still read every card.")),
    el("button", { type: "button", class: "button small", onclick }, gettext("Save receipt")),
  );
  if (verdict.status !== "failed") return;
  section.toggleAttribute("open", true);
  const headline = el("strong", null, gettext("This hand failed the shuffle check."), " ");
  fill(byId("receipt-alarm"), el("p", null, headline, reasonText(verdict.reason ?? "")));
}

/**
 * Checks the receipt. Its `witness` is what this browser noted at the table, if anything, and never the server's word.
 * @param {Receipt} receipt
 * @param {Replay} replay
 * @returns {Verdict}
 */
function judge(receipt, { view, frames }) {
  delete receipt.witness;
  const witness = isReceipt(receipt) && witnessOf(receipt.manifest, receipt.seat);
  if (witness && witness.digest) receipt.witness = witness;
  const verdict = check(receipt);
  if (verdict.status === "failed") return verdict;
  const isFaithful = frames.every((frame) => showsCheckedCards({ ...view, ...frame.view }, receipt));
  return isFaithful ? verdict : { ...verdict, status: "failed", reason: "wrong_view" };
}
