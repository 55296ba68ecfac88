// The replayer's buttons, slider and keys.
/** @import {Playhead} from "./playback.js" */
/** @import {Replay} from "./types.js" */
import { capital } from "../play/words.js";
import { byId, el, fill } from "../shared/dom.js";

/**
 * @param {Replay} replay
 * @param {Playhead} playhead
 * @returns {() => void} Draws them.
 */
export function startControls(replay, playhead) {
  const stops = replay.stops.map(([, step]) => step);
  const jumps = replay.stops.map(([name, step]) =>
    el("button", { type: "button", onclick: () => playhead.go(step) }, capital(name)),
  );
  const [back, play, forward, speed, streets] = ["back", "play", "forward", "speed", "streets"].map((id) => byId(id));
  const scrub = byId("scrub", HTMLInputElement);

  fill(streets, jumps);
  scrub.max = String(playhead.last);
  scrub.addEventListener("input", () => playhead.go(scrub.valueAsNumber));
  back.addEventListener("click", () => playhead.go(playhead.step - 1));
  forward.addEventListener("click", () => playhead.go(playhead.step + 1));
  play.addEventListener("click", () => playhead.toggle());
  speed.addEventListener("click", () => playhead.changeSpeed());
  listenToKeys(playhead, stops);

  return () => {
    const { step, last } = playhead;
    scrub.value = String(step);
    scrub.setAttribute("aria-valuetext", `${step + 1} of ${last + 1}`);
    back.setAttribute("aria-disabled", String(step === 0));
    forward.setAttribute("aria-disabled", String(step === last));
    play.setAttribute("aria-label", playhead.isPlaying ? "Pause" : "Play");
    speed.textContent = `${playhead.speed}×`;
    speed.setAttribute("aria-label", `Speed: ${playhead.speed}×`);
    const current = jumps[stops.filter((stop) => stop <= step).length - 1];
    for (const jump of jumps) jump.setAttribute("aria-current", String(jump === current));
    streets.scrollLeft = current.offsetLeft - streets.offsetLeft - (streets.clientWidth - current.offsetWidth) / 2;
  };
}

/**
 * @param {Playhead} playhead
 * @param {number[]} stops The steps that streets begin at.
 */
function listenToKeys(playhead, stops) {
  addEventListener("keydown", (event) => {
    const { key, shiftKey, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
    const { step, last } = playhead;
    /** @type {Record<string, number>} */
    const moves = {
      ArrowLeft: shiftKey ? Math.max(0, ...stops.filter((stop) => stop < step)) : step - 1,
      ArrowRight: shiftKey ? Math.min(last, ...stops.filter((stop) => stop > step)) : step + 1,
      Home: 0,
      End: last,
    };
    if (key in moves) playhead.go(moves[key]);
    else if (key === " " && !(target instanceof Element && target.closest("button, summary"))) playhead.toggle();
    else return;
    event.preventDefault();
  });
}
