// The dealer's log, which is also what a screen reader hears, and the last hand.
/** @import {TableEvent} from "../../shared/protocol.js" */
/** @import {Session} from "../session.js" */
/** @import {Games} from "../types.js" */
import { byId } from "../../shared/dom.js";
import { announce } from "../alerts.js";
import { toast } from "../toasts.js";
import { drawLastHand } from "./last-hand.js";
import { Narrator } from "./narration.js";
import { appendLines } from "./side-panel.js";

const TOASTED = ["host", "next_game", "bounty", "level", "final_table", "void"];
const UNSPOKEN = ["post", "street", ...TOASTED];

/**
 * @param {Session} session
 * @param {Games} games
 */
export function startLog(session, games) {
  const list = byId("log-lines");
  const narrator = new Narrator(session.chips, games);
  /** @type {TableEvent[] | null} The events in `hello`. They wait for a view, which says how to write amounts. */
  let backlog = null;
  /** @type {TableEvent[][]} The last hand and this one. */
  let hands = [];

  /** @param {TableEvent[]} events */
  function record(events) {
    for (const event of events) {
      if (event.type === "hand_start") hands = [...hands.slice(-1), []];
      hands.at(-1)?.push(event);
    }
    const lines = narrator.lines(events);
    appendLines(list, lines);
    return lines;
  }

  session.on("hello", (hello) => (backlog = hello.log));
  session.on("frame", (_view, events) => {
    if (backlog) {
      list.replaceChildren();
      hands = [];
      record(backlog);
      backlog = null;
    }
    for (const line of record(events)) {
      const type = line.dataset.event ?? "";
      if (TOASTED.includes(type)) toast(line.textContent ?? "");
      if (!UNSPOKEN.includes(type)) announce(spoken(line));
    }
  });
  byId("open-last-hand").addEventListener("click", () => {
    const finished = hands.filter((events) => events.some((event) => event.type === "hand_end")).at(-1);
    drawLastHand(byId("last-hand"), finished ?? [], session.chips, games, session.hello);
  });
}

/** @param {HTMLElement} line */
function spoken(line) {
  return [...line.childNodes]
    .map((node) => (node instanceof Element ? `${node.getAttribute("aria-label")},` : node.textContent))
    .join("");
}
