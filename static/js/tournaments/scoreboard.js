// The clock and its figures, on the tournament's page and on a wall.
/** @import {Pulse} from "./types.js" */
import { byId, refill } from "../shared/dom.js";
import { getJson } from "../shared/http.js";
import { Clock } from "./clock.js";
import { poll } from "./polling.js";
import { factsOf } from "./words.js";

const DRAW_MS = 200;

/**
 * @param {(pulse: Pulse, before: Pulse) => void} onPulse
 * @param {() => boolean} [isUrgent]
 */
export function startScoreboard(onPulse, isUrgent) {
  const board = byId("scoreboard");
  /** @type {Clock<Pulse>} */
  const clock = new Clock(JSON.parse(byId("pulse").textContent ?? ""));

  function draw() {
    const facts = factsOf(clock);
    const { stage, left } = clock.read();
    for (const part of /** @type {NodeListOf<HTMLElement>} */ (board.querySelectorAll("[data-fact]"))) {
      const text = facts[part.dataset.fact ?? ""] || "";
      refill(part, text, () => text);
      (part.closest("dl > div") ?? part).toggleAttribute("hidden", !text);
    }
    board.dataset.status = clock.pulse.status;
    board.classList.toggle("is-resting", clock.pulse.paused || stage.is_break);
    board.style.setProperty("--elapsed", (1 - left / (stage.ends - stage.starts)).toFixed(3));
    board.style.setProperty("--letters", String((facts.headline || "").length));
  }

  async function ask() {
    const before = clock.pulse;
    clock.hear(await getJson(board.dataset.source ?? ""));
    draw();
    onPulse(clock.pulse, before);
    const { status, starts_at, now, pulse_ms } = clock.pulse;
    if (status === "registering" && starts_at) return Math.min(pulse_ms, Math.max(starts_at - now, 0) + 1500);
    return status === "finished" || status === "cancelled" ? Infinity : pulse_ms;
  }

  /** @param {boolean} isUp */
  function onOutcome(isUp) {
    byId("offline").hidden = isUp;
    if (!isUp) clock.stop();
  }

  const refresh = poll(ask, { isUrgent, onOutcome });
  draw();
  setInterval(draw, DRAW_MS);
  refresh();
  return { clock, refresh };
}
