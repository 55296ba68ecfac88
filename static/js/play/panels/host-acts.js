// Puts a host's act into a sentence, for the dealer's log.
/** @import {HostEvent} from "../../shared/protocol.js" */
/** @import {Games} from "../types.js" */
import { localName } from "../../shared/engine-names.js";
import { gettext, interpolate } from "../../shared/gettext.js";
import { describeOption } from "../options.js";

// eslint-disable-next-line site/translated
const PLAYER_WHO_LEFT = "A player who has left"; // Also in engine/wording.py.

/** @type {Record<string, string>} */
const ACTS = {
  approve: gettext("%(host)s approved %(amount)s for %(name)s"),
  decline: gettext("%(host)s declined %(name)s’s request"),
  remove: gettext("%(host)s removed %(name)s"),
  let_back: gettext("%(host)s let %(name)s back"),
  hand_over: gettext("%(host)s gave %(name)s their place back, on a new device"),
  mute: gettext("%(host)s muted %(name)s"),
  unmute: gettext("%(host)s unmuted %(name)s"),
  force_sit_out: gettext("%(host)s sat %(name)s out"),
  correct_stack: gettext("%(host)s corrected %(name)s’s stack by %(amount)s"),
  configure: gettext("%(host)s changed the table: %(changes)s"),
  pause: gettext("%(host)s paused the game"),
  resume: gettext("%(host)s resumed the game"),
  add_bot: gettext("%(host)s added the bot %(name)s"),
  call_bomb_pot: gettext("%(host)s called a bomb pot"),
  replace_link: gettext("%(host)s replaced the table’s link"),
  end_game: gettext("%(host)s ended the game"),
};

/** @type {Record<string, string>} */
const WITH_LIMIT = {
  "no-limit": gettext("no-limit %(game)s"),
  "pot-limit": gettext("pot-limit %(game)s"),
  "fixed-limit": gettext("fixed-limit %(game)s"),
};

/**
 * @param {HostEvent} event
 * @param {(amount: number) => string} chips
 * @param {Games} games
 */
export function describeHostAct(event, chips, games) {
  const { by, act, name = "", amount = 0, settings = {} } = event;
  const changes = Object.entries(settings).map(([option, value]) =>
    option === "games" && Array.isArray(value) ? describeGames(value, games) : describeOption(option, value, chips),
  );
  return interpolate(sentenceFor(event), {
    host: by ?? gettext("The site’s operator"),
    name: name === PLAYER_WHO_LEFT ? localName(name) : name,
    amount: (act === "correct_stack" && amount > 0 ? "+" : "") + chips(amount),
    changes: changes.join(", "),
  });
}

/** @param {HostEvent} event */
function sentenceFor({ act, host, after_next_hand }) {
  if (act === "set_host") return host ? gettext("%(host)s made %(name)s a co-host") : gettext("%(host)s took back %(name)s’s hosting");
  if (act === "pause" && after_next_hand) return gettext("%(host)s paused the game after the next hand, which is already shuffled");
  return ACTS[act] ?? gettext("%(host)s changed the table");
}

/** @type {(specs: string[], games: Games) => string} */
function describeGames(specs, games) {
  const named = specs.map((spec) => {
    const [key, limit] = spec.split(":");
    const game = localName(games[key]?.name ?? key);
    return limit in WITH_LIMIT ? interpolate(WITH_LIMIT[limit], { game }) : game;
  });
  return interpolate(gettext("now playing %(games)s"), { games: named.join(" + ") });
}
