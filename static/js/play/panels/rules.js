// How to play this game, and the table's rules in force.
/** @import {TableView} from "../../shared/protocol.js" */
/** @import {Session} from "../session.js" */
/** @import {Games} from "../types.js" */
import { byId, el, refill } from "../../shared/dom.js";
import { optionRules } from "../options.js";
import { counted, stakes } from "../words.js";

/** @type {Record<string, string>} */
const LIMITS = {
  "no-limit": "You may bet all your chips at any time.",
  "pot-limit": "You may bet or raise up to the size of the pot.",
  "fixed-limit": "Bets and raises come in fixed sizes: the small bet early in the hand, and the big bet later.",
};

const NO_MAXIMUM = 10 ** 13;

/**
 * @param {Session} session
 * @param {Games} games
 */
export function startRules(session, games) {
  session.on("frame", (view) => {
    const rules = rulesOf(view, session.chips, games);
    refill(byId("rules"), [view.game, rules], () => [
      el("h3", null, view.game.title),
      el("p", null, `${games[view.game.key].how_to_play} ${LIMITS[view.game.limit]}`),
      el("h3", null, "At this table"),
      el(
        "dl",
        null,
        rules.flatMap(([name, text]) => [el("dt", null, name), el("dd", null, text)]),
      ),
    ]);
  });
}

/**
 * @param {TableView} view
 * @param {(amount: number) => string} chips
 * @param {Games} games
 */
function rulesOf(view, chips, games) {
  const { settings: set, game } = view;
  const mix = set.games.map((spec) => games[spec.split(":")[0]]?.name ?? spec).join(", ");
  const rake = [
    `${set.rake_basis_points / 100}% of the pot`,
    set.rake_cap && `at most ${chips(set.rake_cap)}`,
    set.no_flop_no_drop && "none without a flop",
  ];
  /** @type {[string, string | number | boolean | null][]} */
  const rules = [
    ["Blinds", game.has_blinds && `${chips(set.small_blind)}/${chips(set.big_blind)}`],
    [
      "Bets",
      game.limit === "fixed-limit" &&
        `${stakes(view)}, ${set.bet_cap ? `at most ${set.bet_cap} a round` : "with no cap"}`,
    ],
    [
      "Ante",
      game.ante &&
        `${chips(game.ante)}${set.big_blind_ante && game.has_blinds && !view.hand?.bomb_pot ? ", from the big blind alone" : ""}`,
    ],
    ["Bring-in", game.bring_in && chips(game.bring_in)],
    [
      set.dealers_choice ? "Dealer’s choice" : "Rotation",
      set.games.length > 1 && `${mix}; ${set.hands_per_game ? counted(set.hands_per_game, "hand") : "one round"} each`,
    ],
    [
      "Buy-in",
      !set.tournament &&
        `From ${chips(set.min_buy_in)}${set.max_buy_in < NO_MAXIMUM ? ` to ${chips(set.max_buy_in)}` : ""}${set.approve_buy_ins ? ", approved by the host" : ""}`,
    ],
    [
      "Clock",
      !set.manual &&
        `${counted(set.action_seconds, "second")}${set.time_bank_seconds ? `, and a time bank of ${set.time_bank_seconds}` : ""}`,
    ],
    [
      "Newcomers",
      game.has_blinds && !set.tournament && (set.free_entry ? "Dealt in free" : "Post a big blind, or wait for it"),
    ],
    ["Sitting out", set.tournament && "You are still dealt in, pay the blinds and antes, and fold"],
    ["Sitting out", set.sit_out_minutes && `A seat is kept for ${counted(set.sit_out_minutes, "minute")}`],
    ...optionRules(set, chips),
    [
      "Bomb pots",
      set.bomb_pot_every &&
        `Every ${set.bomb_pot_every > 1 ? counted(set.bomb_pot_every, "hand") : "hand"}, for ${counted(set.bomb_pot_big_blinds, "big blind")} each`,
    ],
    ["Rake", set.rake_basis_points ? rake.filter(Boolean).join(", ") : "None"],
    ["Waiting list", view.waiting.map(({ name }) => name).join(", ")],
    ["Coming up", view.next_settings && "The host’s changes take effect between hands"],
  ];
  return rules.flatMap(([name, text]) => (text ? [[name, String(text)]] : []));
}
