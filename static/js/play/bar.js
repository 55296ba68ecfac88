// The top bar: what is being played, and whether the page is connected.
/** @import {TableView} from "../shared/protocol.js" */
/** @import {Session} from "./session.js" */
/** @import {Games} from "./types.js" */
import { byId, refill } from "../shared/dom.js";
import { localName } from "../shared/engine-names.js";
import { gettext, pgettext } from "../shared/gettext.js";
import { isMidHand } from "./view.js";
import { captionOf, stakes } from "./words.js";

const CONNECTION = {
  connecting: gettext("Connecting…"),
  live: "",
  stalled: gettext("The game is waiting for the server. Nobody will be timed out, and nothing is lost."),
  lost: gettext("Reconnecting…"),
  crowded: gettext("Too many connections. Close some tabs; this one will try again shortly."),
  gone: gettext("This link no longer works. Ask the host for the new one."),
  banned: gettext("You are banned from this site."),
};

/** @type {Record<string, string>} */
const LIMITS = { "no-limit": "NL", "pot-limit": "PL", "fixed-limit": "FL" };

/**
 * @param {Session} session
 * @param {Games} games
 */
export function startBar(session, games) {
  session.on("change", () => {
    const { view, socket } = session;
    document.body.dataset.connection = socket.connection;
    byId("signal").setAttribute("aria-label", socket.connection === "live" ? gettext("Connected") : gettext("Not connected"));
    refill(byId("connection"), socket.connection, () => CONNECTION[socket.connection] || null);
    if (!view) return;
    const state = stateOf(view);
    byId("subtitle").textContent = state || `${stakes(view)} ${LIMITS[view.game.limit]} ${localName(games[view.game.key].name)}`;
    byId("subtitle").classList.toggle("state", Boolean(state));
    byId("tiebreak").hidden = !view.settings.hole_card_tiebreak;
  });
}

/** @param {TableView} view */
function stateOf(view) {
  if (view.halted) return gettext("Stopped");
  if (view.closed) return captionOf(view);
  if (view.closing) return pgettext("the game ends after it", "Last hand");
  if (view.paused && !view.hidden) return view.seal || isMidHand(view) ? gettext("Pausing") : gettext("Paused");
  return "";
}
