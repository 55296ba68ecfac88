// The one sheet in which all of hosting is shown, a page at a time.
/** @import {Session} from "../play/session.js" */
/** @import {ClientMessages, TableView} from "../shared/protocol.js" */
import { toast } from "../play/toasts.js";
import { isMyTurn } from "../play/view.js";
import { button, el, fill } from "../shared/dom.js";
import { gettext } from "../shared/gettext.js";
import { reasonOf } from "../shared/http.js";
import { openSheet } from "../shared/sheets.js";

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {HTMLElement} body
 * @property {() => void} [back]
 * @property {boolean} [forHosts] It closes if the viewer stops being a host, or the game ends.
 * @property {(view: TableView) => void} [update] Called when it is shown, and for each frame.
 * @property {() => void} [leave] Called when it is closed or replaced.
 */

export class HostSheet {
  /** @type {Page | null} */
  #page = null;
  #title = el("h2", { id: "hosting-title", tabindex: -1 });
  #back = el("button", { class: "back", type: "button", "aria-label": gettext("Back"), onclick: () => this.#page?.back?.() });
  #turn = el("div", { class: "your-turn", role: "alert" });
  #message = el("div", { class: "sheet-message", role: "status" });
  #body = el("div", { class: "sheet-body" });
  #dialog = el(
    "dialog",
    { id: "hosting-sheet", class: "sheet hosting-sheet", "aria-labelledby": "hosting-title" },
    el(
      "header",
      { role: "none" }, // Without this role, a screen reader would find a second banner.
      this.#back,
      this.#title,
      this.#turn,
      el("button", { class: "close", type: "button", "aria-label": gettext("Close") }),
      this.#message,
    ),
    this.#body,
  );

  /** @param {Session} session One that has had its first frame. */
  constructor(session) {
    this.session = session;
    const dialog = this.#dialog;
    document.body.append(dialog);
    dialog.addEventListener("close", () => dialog.open || this.#clear());
    session.on("frame", (view) => this.#update(view));
  }

  get view() {
    return /** @type {TableView} */ (this.session.view);
  }

  /** The table's key, which a host may replace. */
  get key() {
    return this.session.socket.key;
  }

  get isHost() {
    const { you } = this.session;
    return you !== null && this.view.hosts.includes(you.id) && !this.view.closed;
  }

  /** @param {Page} page */
  show(page) {
    this.#page?.leave?.();
    this.#page = page;
    this.#title.textContent = page.title;
    this.#back.hidden = !page.back;
    fill(this.#message);
    fill(this.#body, page.body);
    openSheet(this.#dialog.id);
    this.#dialog.scrollTop = 0;
    this.#title.focus();
    this.#update(this.view);
  }

  close() {
    this.#dialog.close();
    this.#clear();
  }

  /**
   * Shows a message in the sheet's header. Unlike a toast, it stays until the host does something else.
   * @param {string} text
   * @param {"success" | "warning" | "error"} tone
   */
  say(text, tone) {
    if (this.#page) fill(this.#message, el("p", { class: `notice ${tone}` }, text));
    else if (tone === "error") toast(text);
  }

  /**
   * @template {keyof ClientMessages} Type
   * @param {Type} type
   * @param {ClientMessages[Type]} [fields]
   * @returns {Promise<boolean>} Whether the table took the command. If not, the host has been told why.
   */
  async send(type, fields) {
    fill(this.#message);
    try {
      await this.session.socket.send(type, fields);
      return true;
    } catch (error) {
      this.say(reasonOf(error), "error");
      return false;
    }
  }

  #clear() {
    this.#page?.leave?.();
    this.#page = null;
    fill(this.#body);
    fill(this.#turn);
  }

  /** @param {TableView} view */
  #update(view) {
    if (!this.#page) return;
    if (this.#page.forHosts && !this.isHost) return this.close();
    if (!isMyTurn(view)) fill(this.#turn);
    else if (!this.#turn.firstChild) fill(this.#turn, button(gettext("Your turn: play now"), () => this.close(), "primary"));
    this.#page.update?.(view);
  }
}
