// The replayer's page: draws the server's frames on the table's own felt.
/** @import {Replay} from "./types.js" */
import { Felt } from "../play/felt/felt.js";
import { onPreferences, preferences } from "../play/preferences.js";
import { byId } from "../shared/dom.js";
import { ofType } from "../shared/events.js";
import { openSheet } from "../shared/sheets.js";
import { localTimes } from "../shared/times.js";
import { startBookmark } from "./bookmark.js";
import { startControls } from "./controls.js";
import { startEquity } from "./equity.js";
import { startLog } from "./log.js";
import { startNeighbours } from "./neighbours.js";
import { startPlayOn } from "./play-on.js";
import { Playback } from "./playback.js";
import { startReceipt } from "./receipt.js";

/** @type {Record<string, number>} How long a step stays, in milliseconds, by its first event. */
const PAUSES = { fold: 600, check: 800, call: 1000, bet: 1200, raise: 1200 };
const DEALERS_PAUSE = 1600;

/** @type {Replay} */
const replay = JSON.parse(byId("page").textContent ?? "");
const [{ hand, players }] = ofType(replay.frames[0].events, "hand_start");
const names = new Map(players.map(({ seat, name }) => [seat, name]));
const felt = new Felt(byId("stage"));
const pauses = replay.frames.map(({ events }) => PAUSES[events[0].type] ?? DEALERS_PAUSE);
const playback = new Playback(pauses, draw);
const parts = [startControls, startLog, startEquity, startPlayOn].map((start) => start(replay, playback, names));
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

function draw(isNextStep = false) {
  const { view, events } = replay.frames[playback.step];
  const moves = isNextStep && !reducedMotion.matches && !preferences.lessMotion;
  document.body.classList.toggle("four-colour", preferences.fourColour);
  const options = { inBigBlinds: preferences.bigBlinds, isOnlooker: replay.is_onlooker };
  felt.draw({ ...replay.view, ...view }, options, moves ? events : []);
  for (const drawPart of parts) drawPart();
}

function share() {
  playback.go(playback.step);
  openSheet("share-sheet");
}

felt.idle.hidden = true;
localTimes(document);
onPreferences(draw);
playback.go(Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 0));

document.getElementById("open-share")?.addEventListener("click", share);
if (location.hash === "#share" && document.getElementById("share-sheet")) {
  history.replaceState(null, "", location.pathname);
  share();
}

const receipt = document.getElementById("receipt");
if (receipt) startReceipt(receipt, replay, hand);

startBookmark();
startNeighbours();
