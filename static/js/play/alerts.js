// Gets a player's attention with sounds, the tab's title, vibration, and words for a screen reader.
/** @import {TableView} from "../shared/protocol.js" */
/** @import {Session} from "./session.js" */
/** @import {Sound} from "./sounds.js" */
import { byId, el } from "../shared/dom.js";
import { localName } from "../shared/engine-names.js";
import { gettext, interpolate } from "../shared/gettext.js";
import { preferences } from "./preferences.js";
import { play } from "./sounds.js";
import { toast } from "./toasts.js";
import { mySeat } from "./view.js";

const WARNING_MS = 6000;

/** @type {Record<string, Sound>} */
const SOUND_OF = {
  deal: "card",
  board: "card",
  fold: "fold",
  muck: "fold",
  check: "check",
  call: "chips",
  bet: "chips",
  raise: "chips",
  bring_in: "chips",
};

/** @param {string} text */
export function announce(text) {
  const region = byId("announcer");
  region.append(el("p", null, text));
  while (region.children.length > 30) region.firstElementChild?.remove();
}

/** @param {Session} session */
export function startAlerts(session) {
  const { title } = document;
  let alerted = -1;
  let warning = 0;
  session.on("frame", (view, events) => {
    const turn = view.me && view.turn?.seat === view.me.seat && !view.halted ? view.turn : null;
    const isOffered = events.some((event) => event.type === "seat_offered" && event.player === session.you?.id);
    const isHeld = mySeat(view)?.reserved && view.me?.expires;
    document.title = turn ? `● ${gettext("Your turn")} · ${title}` : isHeld ? `● ${gettext("Your seat is ready")} · ${title}` : title;
    document.body.classList.toggle("my-turn", Boolean(turn));
    if (session.isContinuous && !document.hidden) {
      for (const sound of new Set(events.map((event) => SOUND_OF[event.type]))) if (sound) play(sound);
      if (events.some((event) => event.type === "award" && event.seat === view.me?.seat)) play("win");
    }
    if (isOffered) toast(gettext("A seat is free, and held for you for a minute."));
    if (isOffered || (turn && turn.id !== alerted)) ring("turn");
    if (turn && turn.id !== alerted) announce(describeTurn(session, view));
    alerted = turn?.id ?? -1;

    clearTimeout(warning);
    const untilWarning = turn && !view.settings.manual ? turn.ends - WARNING_MS - session.socket.now() : 0;
    if (untilWarning > WARNING_MS / 2) {
      warning = setTimeout(() => {
        if (!session.isClockRunning) return;
        ring("hurry");
        announce(gettext("Your time is nearly up."));
      }, untilWarning);
    }
  });
}

/** @param {Sound} sound */
export function ring(sound) {
  play(sound);
  if (preferences.sound && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
}

/**
 * @param {Session} session
 * @param {TableView} view
 */
function describeTurn({ chips }, { me, hand }) {
  const facts = [gettext("Your turn"), ...(me?.hand_names ?? []).map(localName)];
  if (me?.legal && hand?.phase === "bet") {
    facts.push(interpolate(gettext("Pot %(amount)s"), { amount: chips(hand.total) }));
    facts.push(me.legal.call ? interpolate(gettext("%(amount)s to call"), { amount: chips(me.legal.call) }) : gettext("Nothing to call"));
  }
  return `${facts.join(". ")}.`;
}
