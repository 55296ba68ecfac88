// The dealer's log, in which every step is a button, and the line that tells the step on show.
/** @import {Playhead} from "./playback.js" */
/** @import {Replay} from "./types.js" */
import { Narrator } from "../play/panels/narration.js";
import { formatChips } from "../shared/amounts.js";
import { byId, el, fill, refill } from "../shared/dom.js";

/**
 * @param {Replay} replay
 * @param {Playhead} playhead
 * @returns {() => void} Draws them.
 */
export function startLog({ view, frames, is_onlooker }, playhead) {
  const narrator = new Narrator((chips) => formatChips(chips, view.settings.decimals), {}, is_onlooker);
  const told = frames.map(({ events }) => narrator.lines(events, "span"));
  const buttons = told.map((lines, step) =>
    el("button", { type: "button", hidden: !lines.length, onclick: () => playhead.go(step) }, lines),
  );
  const log = byId("log");
  fill(log, ...buttons.map((button) => el("li", null, button)));

  return () => {
    const current = buttons[playhead.step];
    for (const button of buttons) button.setAttribute("aria-current", String(button === current));
    // Not scrollIntoView, which on a phone would carry the table off the screen.
    log.scrollTop = current.offsetTop - (log.clientHeight - current.offsetHeight) / 2;
    refill(byId("said"), playhead.step, () => narrator.summary(frames[playhead.step].events));
  };
}
