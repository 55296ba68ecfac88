// The table page: joins the session to the felt, the dock and the panels.
// A cash game and a tournament each have a script of their own, which imports this one, adds its parts and connects.
/** @import {TableEvent} from "../shared/protocol.js" */
/** @import {Page} from "./types.js" */
import { byId, el } from "../shared/dom.js";
import { gettext } from "../shared/gettext.js";
import { startAlerts } from "./alerts.js";
import { startAvatars } from "./avatars.js";
import { startBar } from "./bar.js";
import { Dock } from "./dock/dock.js";
import { startKeyboard } from "./dock/keyboard.js";
import { Felt } from "./felt/felt.js";
import { startNotice } from "./notice.js";
import { startNotifications } from "./notifications.js";
import { startChat } from "./panels/chat.js";
import { startLog } from "./panels/log.js";
import { startMenu } from "./panels/menu.js";
import { startPlayerSheet } from "./panels/player.js";
import { startRules } from "./panels/rules.js";
import { startSidePanel } from "./panels/side-panel.js";
import { startTopUp } from "./panels/top-up.js";
import { onPreferences, preferences } from "./preferences.js";
import { startReactions } from "./reactions.js";
import { Session } from "./session.js";
import { startShuffle } from "./shuffle/index.js";
import { toast } from "./toasts.js";
import { startVoiceCall } from "./voice-call.js";
import { captionOf } from "./words.js";

/** How long a result stays before a table that has stopped is cleared. */
const LINGER_MS = 5000;

/** @type {Page} */
export const page = JSON.parse(byId("page").textContent ?? "");
export const session = new Session(page);
const felt = new Felt(byId("stage"));
const caption = felt.idle.appendChild(el("p", { class: "caption" }));
/** Room on the felt for buttons, shown while no hand is being played. */
export const idleSlot = felt.idle.appendChild(el("div"));
export const dock = new Dock(session);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {TableEvent[]} */
let unplayed = [];
let lingering = 0;

function draw() {
  const { view, socket } = session;
  document.body.classList.toggle("four-colour", preferences.fourColour);
  document.body.classList.toggle("still", preferences.lessMotion);
  document.body.classList.toggle("hotkeys", preferences.hotkeys);
  if (!view) return;
  const isStopped = Boolean(captionOf(view)) || view.seats.filter(Boolean).length < 2;
  const isCleared = !view.hand || (view.hand.phase === "over" && isStopped && !lingering);
  caption.textContent = view.hidden && !view.closed ? gettext("No spectators: sit down to see the game") : captionOf(view);
  // Cards that have been cleared away can no longer be shown.
  dock.draw(isCleared && view.me ? { ...view, me: { ...view.me, can_show: false, can_rabbit: false } } : view);
  felt.idle.hidden = !isCleared;
  felt.draw(
    dock.turn.withPendingMove(view),
    {
      isCleared,
      hasDetails: true,
      inBigBlinds: preferences.bigBlinds,
      canSit: !view.me && !view.closed && !view.halted && !view.settings.tournament,
      wantedSeat: dock.buyIn.wantedSeat,
      picked: dock.turn.canPick ? dock.turn.picked : null,
      now: session.isClockRunning ? () => socket.now() : undefined,
    },
    unplayed.splice(0),
  );
}

startShuffle(session);
session.on("frame", (_view, events) => {
  const isStill = reducedMotion.matches || preferences.lessMotion || document.hidden;
  unplayed = session.isContinuous && !isStill ? [...events] : [];
  if (events.some((event) => event.type === "hand_end")) {
    clearTimeout(lingering);
    lingering = setTimeout(() => {
      lingering = 0;
      draw();
    }, LINGER_MS);
  }
});
session.on("change", draw);
// On the page of several tables, this page is in a frame.
session.on("change", () => frameElement?.dispatchEvent(new CustomEvent("table-change", { detail: session })));
onPreferences(() => session.changed());
addEventListener("resize", draw);
for (const opener of document.querySelectorAll("[data-opens]")) opener.addEventListener("click", () => session.changed());

felt.table.addEventListener("click", ({ target }) => {
  const { sit, pick, details } = (target instanceof Element && target.closest("button")?.dataset) || {};
  if (sit) dock.buyIn.takeSeat(Number(sit));
  if (pick) dock.turn.pick(pick);
  if (details) byId("open-last-hand").click();
});

for (const start of [startSidePanel, startChat, startMenu, startTopUp, startAlerts, startNotice]) start(session);
for (const start of [startBar, startLog, startRules]) start(session, page.games);
for (const start of [startAvatars, startReactions, startPlayerSheet]) start(session, felt);
for (const start of [startVoiceCall, startNotifications]) start(session);
startKeyboard();
for (const note of page.notes) toast(note);
