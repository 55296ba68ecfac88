// The replayer's buttons, slider and keys.
/** @import {Playback} from "./playback.js" */
/** @import {Replay} from "./types.js" */
import { byId, el, fill } from "../shared/dom.js";
import { gettext, interpolate, pgettext } from "../shared/gettext.js";
import { streetLabel } from "./streets.js";

/**
 * @param {Replay} replay
 * @param {Playback} playback
 * @returns {() => void} A function that draws them.
 */
export function startControls(replay, playback) {
  const stops = replay.stops.map(([, step]) => step);
  const jumps = replay.stops.map(([name, step]) =>
    el("button", { type: "button", onclick: () => playback.go(step) }, streetLabel(name)),
  );
  const [back, play, forward, speed, streets] = ["back", "play", "forward", "speed", "streets"].map((id) => byId(id));
  const scrub = byId("scrub", HTMLInputElement);

  fill(streets, jumps);
  scrub.max = String(playback.last);
  scrub.addEventListener("input", () => playback.go(scrub.valueAsNumber));
  back.addEventListener("click", () => playback.go(playback.step - 1));
  forward.addEventListener("click", () => playback.go(playback.step + 1));
  play.addEventListener("click", () => playback.toggle());
  speed.addEventListener("click", () => playback.changeSpeed());
  listenToKeys(playback, stops);

  return () => {
    const { step, last } = playback;
    scrub.value = String(step);
    scrub.setAttribute("aria-valuetext", interpolate(gettext("%(count)s of %(total)s"), { count: step + 1, total: last + 1 }));
    back.setAttribute("aria-disabled", String(step === 0));
    forward.setAttribute("aria-disabled", String(step === last));
    play.setAttribute("aria-label", playback.isPlaying ? pgettext("verb", "Pause") : pgettext("replay", "Play"));
    speed.textContent = `${playback.speed}×`;
    speed.setAttribute("aria-label", interpolate(gettext("Speed: %(speed)s×"), { speed: playback.speed }));
    const current = jumps[stops.filter((stop) => stop <= step).length - 1];
    for (const jump of jumps) jump.setAttribute("aria-current", String(jump === current));
  };
}

/**
 * @param {Playback} playback
 * @param {number[]} stops The steps that streets begin at.
 */
function listenToKeys(playback, stops) {
  addEventListener("keydown", (event) => {
    const { key, shiftKey, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
    const { step, last } = playback;
    /** @type {Record<string, number>} */
    const moves = {
      ArrowLeft: shiftKey ? Math.max(0, ...stops.filter((stop) => stop < step)) : step - 1,
      ArrowRight: shiftKey ? Math.min(last, ...stops.filter((stop) => stop > step)) : step + 1,
      Home: 0,
      End: last,
    };
    if (key in moves) playback.go(moves[key]);
    else if (key === " " && !(target instanceof Element && target.closest("button, summary"))) playback.toggle();
    else return;
    event.preventDefault();
  });
}
