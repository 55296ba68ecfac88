// The replayer's link to "Play on from here", which only a player of the hand is given.
/** @import {Playback} from "./playback.js" */

/**
 * @param {unknown} _replay
 * @param {Playback} playback
 * @returns {() => void} A function that points the link at the step on show.
 */
export function startPlayOn(_replay, playback) {
  const link = document.getElementById("play-on");
  return () => {
    if (link instanceof HTMLAnchorElement) link.search = `step=${playback.step}`;
  };
}
