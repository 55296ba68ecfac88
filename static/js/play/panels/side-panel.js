// The panel that holds the chat and the dealer's log. It lies beside the table on a wide screen, and else in a sheet.
import { byId } from "../../shared/dom.js";
import { openSheet, sheet } from "../../shared/sheets.js";

const wide = matchMedia("(min-width: 1100px) and (min-height: 520px)"); // Also in page.css.

/** @param {HTMLElement} list */
export function scrollToEnd(list) {
  list.scrollTop = list.scrollHeight;
}

/**
 * Adds to a list, and follows it down unless the reader has scrolled back.
 * @param {HTMLElement} list
 * @param {Node[]} lines
 */
export function appendLines(list, lines) {
  if (!lines.length) return;
  const wasAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  list.append(...lines);
  while (list.children.length > 400) list.firstElementChild?.remove();
  if (wasAtEnd) scrollToEnd(list);
}

export function startSidePanel() {
  const showEnds = () => ["chat-lines", "log-lines"].forEach((id) => scrollToEnd(byId(id)));
  const placePanel = () => {
    sheet("talk-sheet").close();
    (wide.matches ? byId("side") : sheet("talk-sheet")).append(byId("talk"));
    showEnds();
  };
  wide.addEventListener("change", placePanel);
  placePanel();
  byId("talk-tabs").addEventListener("change", (event) => {
    byId("talk").dataset.tab = /** @type {HTMLInputElement} */ (event.target).value;
    showEnds();
  });
  byId("open-chat").addEventListener("click", () => {
    if (wide.matches) byId("chat-text").focus();
    else openSheet("talk-sheet");
    showEnds();
  });
}
