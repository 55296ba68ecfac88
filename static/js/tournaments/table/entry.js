// What a table's page knows of its tournament, and how it follows its player from table to table.
/** @import {Session} from "../../play/session.js" */
/** @import {OwnSummary} from "../types.js" */
import { toast } from "../../play/toasts.js";
import { follow } from "../../shared/changes.js";
import { gettext, interpolate } from "../../shared/gettext.js";
import { getJson, postCommand, reasonOf } from "../../shared/http.js";
import { Clock } from "../clock.js";
import { tableName } from "../words.js";

const FOR_EVERYONE = ["hand_start", "final_table", "closed"];
const FOR_ONE = ["arrived", "departed", "chips_added"];

export class Entry {
  /** @type {Clock<OwnSummary> | null} */
  clock = null;
  isBusy = false;
  /** A player may look at another table on purpose. */
  #isWatching = location.hash === "#watch";
  #notice = "#moved";
  #session;

  /**
   * @param {Session} session
   * @param {string} url The tournament's page.
   */
  constructor(session, url) {
    this.#session = session;
    this.url = url;
    this.refresh = follow(() => url, () => this.#ask(), {
      isUrgent: () => Boolean(this.facts?.me?.table),
      gapMs: () => this.facts?.page_ms ?? 0,
    }).refresh;
    let before = "";
    session.on("frame", (view, events) => {
      if (view.me) this.#settle();
      const isBust = view.me && view.hand?.phase === "over" && !view.seats[view.me.seat]?.stack;
      const state = JSON.stringify([view.hold, isBust]);
      const isNews = events.some(
        (event) =>
          FOR_EVERYONE.includes(event.type) ||
          (FOR_ONE.includes(event.type) && "player" in event && event.player === session.you?.id),
      );
      if (isNews || state !== before || !session.isContinuous) this.refresh();
      before = state;
    });
  }

  get facts() {
    return this.clock?.summary ?? null;
  }

  /**
   * Sends a command to the tournament, and tells the player if it is refused.
   * @param {string} act
   * @returns {Promise<boolean>} Whether it went through.
   */
  async send(act) {
    if (this.isBusy) return false;
    this.isBusy = true;
    if (act === "register") [this.#isWatching, this.#notice] = [false, ""];
    this.#session.changed();
    const trouble = await postCommand(`${this.url}act/`, { act }).then(() => null, reasonOf);
    if (trouble) toast(trouble, "problem");
    await this.refresh();
    this.isBusy = false;
    this.#session.changed();
    return !trouble;
  }

  async #ask() {
    /** @type {OwnSummary} */
    const facts = await getJson(`${this.url}me/`);
    if (this.clock) this.clock.update(facts);
    else this.clock = new Clock(facts);
    const table = facts.me?.table;
    if (table && table.url !== location.pathname && !this.#isWatching) location.replace(table.url + this.#notice);
    this.#session.changed();
  }

  /** Called once the player has a seat at this table. It tells them if they were moved here. */
  #settle() {
    const table = tableName(this.#session.hello?.table.name ?? "");
    // Translators: The table is "Table 3" or "Final table".
    if (location.hash === "#moved") toast(interpolate(gettext("You have been moved to %(table)s."), { table }));
    if (location.hash) history.replaceState(null, "", location.pathname);
    [this.#isWatching, this.#notice] = [false, "#moved"];
  }
}
