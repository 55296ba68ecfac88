// The clock and its figures, on the tournament's page and on the full-screen clock.
/** @import {Summary} from "./types.js" */
import { follow } from "../shared/changes.js";
import { byId, setText } from "../shared/dom.js";
import { Refusal, getJson } from "../shared/http.js";
import { Clock } from "./clock.js";
import { factsOf } from "./words.js";

const DRAW_MS = 200;

/**
 * @param {(summary: Summary, before: Summary) => void} onSummary
 * @param {() => boolean} [isUrgent]
 */
export function startScoreboard(onSummary, isUrgent) {
  const board = byId("scoreboard");
  /** @type {Clock<Summary>} */
  const clock = new Clock(JSON.parse(byId("summary").textContent ?? ""));

  function draw() {
    const facts = factsOf(clock);
    const { stage, left } = clock.read();
    for (const part of /** @type {NodeListOf<HTMLElement>} */ (board.querySelectorAll("[data-fact]"))) {
      const text = facts[part.dataset.fact ?? ""] || "";
      setText(part, text);
      (part.closest("dl > div") ?? part).toggleAttribute("hidden", !text);
    }
    board.dataset.status = clock.summary.status;
    board.classList.toggle("is-resting", clock.summary.paused || stage.is_break);
    board.style.setProperty("--elapsed", (1 - left / (stage.ends - stage.starts)).toFixed(3));
    board.style.setProperty("--letters", String((facts.headline || "").length));
  }

  async function update() {
    const before = clock.summary;
    clock.update(await getJson(board.dataset.source ?? ""));
    draw();
    onSummary(clock.summary, before);
    if (clock.hasEnded) following.stop();
  }

  /** @param {unknown} error */
  function onOutcome(error) {
    // The viewer has been removed, or the link replaced. The page at this address now says which.
    if (error instanceof Refusal && error.status === 404) {
      following.stop();
      return location.reload();
    }
    byId("offline").hidden = error === null;
    if (error !== null && !clock.summary.runs_offline) clock.stop();
  }

  const following = follow(() => board.dataset.path ?? "", update, { isUrgent, onOutcome });
  draw();
  setInterval(draw, DRAW_MS);
  return { clock, refresh: following.refresh };
}
