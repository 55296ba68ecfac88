// The dealer's log, in which every step is a button, and the line that tells the step on show.
/** @import {Playback} from "./playback.js" */
/** @import {Replay} from "./types.js" */
import { shrinkToFit } from "../play/felt/fit.js";
import { percent } from "../play/felt/seat.js";
import { Narrator } from "../play/panels/narration.js";
import { formatChips } from "../shared/amounts.js";
import { byId, el, fill, refill } from "../shared/dom.js";
import { gettext, interpolate } from "../shared/gettext.js";

/**
 * @param {Replay} replay
 * @param {Playback} playback
 * @returns {() => void} A function that draws them.
 */
export function startLog({ view, frames, is_onlooker }, playback) {
  const write = (/** @type {number} */ chips) => formatChips(chips, view.settings.decimals);
  const narrator = new Narrator(write, {}, is_onlooker);
  /** @param {{call: number, pot: number}} odds */
  const potOdds = ({ call, pot }) =>
    interpolate(gettext("Pot odds: %(call)s to win %(pot)s, which needs %(share)s"), {
      call: write(call),
      pot: write(pot),
      share: percent(call / (call + pot)),
    });
  const told = frames.map(({ events }) => narrator.lines(events, "span"));
  const buttons = told.map((lines, step) =>
    el("button", { type: "button", hidden: !lines.length, onclick: () => playback.go(step) }, lines),
  );
  const log = byId("log");
  fill(log, ...buttons.map((button) => el("li", null, button)));

  return () => {
    const current = buttons[playback.step];
    for (const button of buttons) button.setAttribute("aria-current", String(button === current));
    // On a phone, scrollIntoView would move the table off the screen.
    log.scrollTop = current.offsetTop - (log.clientHeight - current.offsetHeight) / 2;
    const { events, odds } = frames[playback.step];
    const summary = () => [el("span", null, narrator.summary(events)), odds && el("small", null, potOdds(odds))];
    if (refill(byId("said"), playback.step, summary)) shrinkToFit(byId("said"), 0.8);
  };
}
