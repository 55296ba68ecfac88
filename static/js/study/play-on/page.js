// Play on from here: the table's own felt and dock, for a hand that is played only in this page.
/** @import {TableEvent, TableView} from "../../shared/protocol.js" */
import { announce } from "../../play/alerts.js";
import { Dock } from "../../play/dock/dock.js";
import { startKeyboard } from "../../play/dock/keyboard.js";
import { Felt } from "../../play/felt/felt.js";
import { Narrator } from "../../play/panels/narration.js";
import { appendLines } from "../../play/panels/side-panel.js";
import { onPreferences, preferences } from "../../play/preferences.js";
import { mySeat } from "../../play/view.js";
import { byId, fill } from "../../shared/dom.js";
import { gettext, interpolate, ngettext } from "../../shared/gettext.js";
import { PlayOnSession } from "./session.js";

/** @type {{release: string, step: number, events: TableEvent[]}} The events are the real hand's, up to the step. */
const page = JSON.parse(byId("page").textContent ?? "");
const session = new PlayOnSession(page);
const felt = new Felt(byId("stage"));
const dock = new Dock(session);
const narrator = new Narrator(session.chips, {});
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {number[]} What each finished try won or lost, from the step on. */
const results = [];
/** @type {TableEvent[]} */
let unplayed = [];
let [attempt, startingStack] = [0, 0];

/** @param {number} chips */
const signed = (chips) => `${chips < 0 ? "−" : chips > 0 ? "+" : ""}${session.chips(Math.abs(chips))}`;

function outcome() {
  const mean = Math.round(results.reduce((sum, result) => sum + result, 0) / results.length);
  const facts = { result: signed(results.at(-1) ?? 0), mean: signed(mean), count: results.length };
  if (results.length < 2) return interpolate(gettext("This try: %(result)s"), facts);
  const words = ngettext(
    "This try: %(result)s. Average of %(count)s try: %(mean)s",
    "This try: %(result)s. Average of %(count)s tries: %(mean)s",
    results.length,
  );
  return interpolate(words, facts);
}

/**
 * @param {TableView} view
 * @param {TableEvent[]} events
 */
function follow(view, events) {
  const stack = mySeat(view)?.stack ?? 0;
  if (attempt !== session.attempt) {
    [attempt, startingStack] = [session.attempt, stack];
    fill(byId("log-lines"));
    appendLines(byId("log-lines"), narrator.lines(page.events));
    fill(byId("said"));
  }
  const lines = narrator.lines(events);
  appendLines(byId("log-lines"), lines);
  if (lines.length) fill(byId("said"), narrator.summary(events));
  for (const line of lines) announce(line.textContent ?? "");
  if (view.me?.legal) announce(gettext("Your turn"));
  if (view.closed) results.push(stack - startingStack);
  unplayed = reducedMotion.matches || preferences.lessMotion ? [] : [...events];
}

function draw() {
  const { view } = session;
  document.body.classList.toggle("four-colour", preferences.fourColour);
  document.body.classList.toggle("hotkeys", preferences.hotkeys);
  if (!view) return;
  dock.draw(view);
  const options = { inBigBlinds: preferences.bigBlinds, picked: dock.turn.canPick && !view.closed ? dock.turn.picked : null };
  felt.draw(dock.turn.withPendingMove(view), options, unplayed.splice(0));
}

const choices = [
  { label: gettext("Back to the replay"), run: () => byId("way-out").click() },
  { label: gettext("Try again"), isMain: true, run: () => session.start() },
];
dock.overridePrompt = (view) => (view.closed ? { text: outcome(), choices } : null);
felt.idle.hidden = true;
felt.table.addEventListener("click", ({ target }) => {
  const card = target instanceof Element && target.closest("button")?.dataset.pick;
  if (card) dock.turn.pick(card);
});
byId("again").addEventListener("click", () => session.start());
session.on("frame", follow);
session.on("change", draw);
onPreferences(draw);
addEventListener("resize", draw);
startKeyboard();
session.start();
