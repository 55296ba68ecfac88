// The dealer's log, in which every step is a button, and the line that tells the step on show.
/** @import {TableEvent} from "../play/types.js" */
/** @import {Playhead} from "./playback.js" */
/** @import {Replay} from "./types.js" */
import { Narrator } from "../play/panels/narration.js";
import { formatChips } from "../shared/amounts.js";
import { byId, el, fill, refill } from "../shared/dom.js";

/** The events that sum up a step, the most telling first. */
const HEADLINES = ["award", "board", "hole", "show", "street", "draw", "discard"];

/**
 * @param {Replay} replay
 * @param {Playhead} playhead
 * @param {Map<number, string>} names
 * @returns {() => void} Draws them.
 */
export function startStory(replay, playhead, names) {
  const narrator = new Narrator((chips) => formatChips(chips, replay.view.settings.decimals), {});
  const told = replay.frames.map(({ events }) =>
    events.flatMap((event) => {
      const words = narrator.tell(event);
      if (words && replay.is_onlooker && event.audience) {
        words[0] = `${names.get(event.seat)} ${event.type === "hole" ? "is dealt" : "discards"}`;
      }
      return words ? [el("span", { "data-event": event.type }, words)] : [];
    }),
  );
  const buttons = told.map((lines, step) =>
    el("button", { type: "button", hidden: !lines.length, onclick: () => playhead.go(step) }, lines),
  );
  const log = byId("log");
  fill(
    log,
    buttons.map((button) => el("li", null, button)),
  );

  return () => {
    const current = buttons[playhead.step];
    for (const button of buttons) button.setAttribute("aria-current", String(button === current));
    // Not scrollIntoView, which on a phone would carry the table off the screen.
    log.scrollTop = current.offsetTop - (log.clientHeight - current.offsetHeight) / 2;
    refill(
      byId("said"),
      playhead.step,
      () => payout(replay.frames[playhead.step].events, names) ?? headline(told[playhead.step]),
    );
  };
}

/**
 * Several awards would not fit on the line, and the felt lists them.
 * @param {TableEvent[]} events
 * @param {Map<number, string>} names
 */
function payout(events, names) {
  const winners = events.filter((event) => event.type === "award").map((award) => names.get(award.seat));
  return winners.length > 1 ? `The pot goes to ${[...new Set(winners)].join(" and ")}` : null;
}

/** @param {HTMLElement[]} lines */
function headline(lines) {
  const type = HEADLINES.find((wanted) => lines.some((line) => line.dataset.event === wanted));
  const chosen = type ? lines.filter((line) => line.dataset.event === type) : lines.slice(0, 1);
  return chosen.flatMap((line, index) => [index > 0 && " · ", line.cloneNode(true)]);
}
