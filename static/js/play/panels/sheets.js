// Opening and closing the page's sheets. On a wide screen, chat and log stay beside the table instead.
/** @import {Session} from "../session.js" */
import { byId } from "../../shared/dom.js";

const wide = matchMedia("(min-width: 1100px) and (min-height: 520px)"); // Also in page.css.

/** @param {string} id */
export const sheet = (id) => byId(id, HTMLDialogElement);

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog")) if (dialog.matches(".table-sheet")) dialog.close();
}

/** @param {string} id */
export function openSheet(id) {
  closeSheets();
  sheet(id).showModal();
}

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

/** @param {Session} session */
export function startSheets(session) {
  for (const opener of document.querySelectorAll("[data-opens]")) {
    opener.addEventListener("click", () => {
      openSheet(opener.getAttribute("data-opens") ?? "");
      session.changed();
    });
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    if (!dialog.matches(".table-sheet")) continue;
    dialog.addEventListener("click", (event) => {
      const isOutside =
        event.target === dialog &&
        (event.offsetY < 0 ||
          event.offsetX < 0 ||
          event.offsetX > dialog.offsetWidth ||
          event.offsetY > dialog.offsetHeight);
      if (isOutside || (event.target instanceof Element && event.target.closest(".close, .turn-flag"))) dialog.close();
    });
  }

  const showEnds = () => ["chat-lines", "log-lines"].forEach((id) => scrollToEnd(byId(id)));
  const house = () => {
    sheet("talk-sheet").close();
    (wide.matches ? byId("side") : sheet("talk-sheet")).append(byId("talk"));
    showEnds();
  };
  wide.addEventListener("change", house);
  house();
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
