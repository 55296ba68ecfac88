// Quick reactions: the buttons under the chat, and the bubble that shows for a moment at the sender's seat.
/** @import {ReactionMessage} from "../shared/protocol.js" */
/** @import {Felt} from "./felt/felt.js" */
/** @import {Session} from "./session.js" */
import { byId, el } from "../shared/dom.js";
import { gettext, interpolate } from "../shared/gettext.js";
import { closeSheets } from "../shared/sheets.js";
import { announce } from "./alerts.js";
import { preferences } from "./preferences.js";
import { isMyTurn } from "./view.js";

const SHOWN_MS = 2500; // Also in seats.css.
const ANNOUNCEMENT_GAP_MS = 5000;

/**
 * @param {Session} session
 * @param {Felt} felt
 */
export function startReactions(session, felt) {
  const buttons = [...byId("reactions").querySelectorAll("button")];
  let quietUntil = 0;

  /** @param {ReactionMessage} message */
  function show({ player, reaction }) {
    const { view } = session;
    const isMine = player === session.you?.id;
    const button = buttons.find(({ value }) => value === reaction);
    const number = view?.seats.findIndex((seat) => seat?.player === player) ?? -1;
    const seat = view?.seats[number];
    if (!seat || !button || (!isMine && (preferences.muted.includes(player) || !preferences.chatAlerts))) return;

    const { element } = felt.seats[number];
    const bubble = el("span", { class: "reaction", "aria-hidden": true }, button.textContent);
    element.querySelector(".reaction")?.remove();
    element.append(bubble);
    setTimeout(() => bubble.remove(), SHOWN_MS);

    // A screen reader must not be kept from the game, least of all while its user is deciding.
    if (isMine || isMyTurn(view) || Date.now() < quietUntil) return;
    quietUntil = Date.now() + ANNOUNCEMENT_GAP_MS;
    announce(interpolate(gettext("%(name)s reacts: %(reaction)s."), { name: seat.name, reaction: button.title }));
  }

  for (const button of buttons) {
    button.addEventListener("click", () => {
      closeSheets();
      // A command waits for a lost connection to return, and by then a reaction would mean something else.
      if (session.socket.connection === "live") session.ask("react", { reaction: button.value });
    });
  }
  session.on("frame", (view) => (byId("reactions").hidden = !view.me));
  session.on("message", (message) => message.type === "reaction" && show(message));
}
