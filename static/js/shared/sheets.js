// Sheets are the site's dialogs: `<dialog class="sheet">`. One is open at a time. A button with `data-opens` opens the
// sheet of that id. A press on its cross, on its "Your turn" button or outside it closes it.
import { byId } from "./dom.js";

const CLOSERS = "dialog > .close, header > .close, .turn-flag";

/** @param {string} id */
export const sheet = (id) => byId(id, HTMLDialogElement);

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {string} id */
export function openSheet(id) {
  if (sheet(id).open) return;
  closeSheets();
  sheet(id).showModal();
}

// The listener captures, so that a sheet is open by the time its opener's own listeners run.
document.addEventListener(
  "click",
  ({ target, x, y }) => {
    if (!(target instanceof Element)) return;
    const id = target.closest("[data-opens]")?.getAttribute("data-opens");
    if (id) return openSheet(id);
    const dialog = target.closest("dialog");
    if (!dialog) return;
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const isOutside = target === dialog && (x < left || x > right || y < top || y > bottom);
    if (isOutside || target.closest(CLOSERS)) dialog.close();
  },
  { capture: true },
);
