// The full-screen clock.
/** @import {Summary} from "./types.js" */
import { play } from "../play/sounds.js";
import { byId, el, refill } from "../shared/dom.js";
import { pgettext } from "../shared/gettext.js";
import { ordinal } from "../shared/places.js";
import { startScoreboard } from "./scoreboard.js";

const { clock } = startScoreboard(drawSide);
drawSide(clock.summary);

/** @param {Summary} summary */
function drawSide({ prizes, paid, status, takes_entries }) {
  byId("prizes").hidden = !prizes.length || (status !== "running" && status !== "registering");
  refill(byId("prize-list"), [prizes, paid], () => [
    ...prizes.flatMap((prize, index) => [el("dt", null, ordinal(index + 1)), el("dd", null, prize)]),
    ...(paid > prizes.length ? [el("dt", null, pgettext("number of places with a prize", "Paid")), el("dd", null, paid)] : []),
  ]);
  document.getElementById("join")?.toggleAttribute("hidden", !takes_entries);
}

let rung = clock.read().stage.starts;
setInterval(() => {
  const { starts } = clock.read().stage;
  if (starts !== rung) play("turn");
  rung = starts;
}, 250);

const fullScreen = byId("full-screen");
const offer = () => (fullScreen.hidden = !document.fullscreenEnabled || document.fullscreenElement !== null);
fullScreen.addEventListener("click", () => document.documentElement.requestFullscreen());
document.addEventListener("fullscreenchange", offer);
offer();

// Plain HTTP has no wake lock, and a browser may refuse one. The clock runs all the same.
/** @type {WakeLockSentinel | undefined} */
let wakeLock;

async function stayAwake() {
  if (document.hidden || wakeLock?.released === false) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => undefined);
}

// WebKit grants the lock only during a gesture.
for (const occasion of ["visibilitychange", "click", "keydown"]) document.addEventListener(occasion, stayAwake);
stayAwake();
