/** @import {Receipt} from "../checker/types.js" */
import { el } from "../../shared/dom.js";

const KEEP_MS = 60_000; // Safari reads the file only once its user has agreed to the download.

/**
 * Downloads a receipt, as `python -m engine verify` reads it.
 * @param {Receipt} receipt
 * @param {number} hand
 */
export function saveReceipt(receipt, hand) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(receipt)], { type: "application/json" }));
  el("a", { href, download: `hand-${hand}-receipt.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
