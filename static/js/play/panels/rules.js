// How to play this game, and the table's rules in force.
/** @import {Settings, TableView} from "../../shared/protocol.js" */
/** @import {Session} from "../session.js" */
/** @import {Games} from "../types.js" */
import { byId, el, refill } from "../../shared/dom.js";
import { localName } from "../../shared/engine-names.js";
import { gettext, interpolate, ngettext, pgettext } from "../../shared/gettext.js";
import { optionRules } from "../options.js";
import { formatPercent, stakes } from "../words.js";

/** @type {Record<string, string>} */
const LIMITS = {
  "no-limit": gettext("You may bet all your chips at any time."),
  "pot-limit": gettext("You may bet or raise up to the size of the pot."),
  "fixed-limit": gettext("Bets and raises come in fixed sizes: the small bet early in the hand, and the big bet later."),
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
      el("h3", null, localName(view.game.title)),
      el("p", null, `${games[view.game.key].how_to_play} ${LIMITS[view.game.limit]}`),
      el("h3", null, gettext("At this table")),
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
  const isAnteShared = set.big_blind_ante && game.has_blinds && !view.hand?.bomb_pot;
  const [ante, minutes] = [chips(game.ante), set.sit_out_minutes];
  /** @type {[string, string | number | boolean | null][]} */
  const rules = [
    [gettext("Blinds"), game.has_blinds && `${chips(set.small_blind)}/${chips(set.big_blind)}`],
    [gettext("Bets"), game.limit === "fixed-limit" && betsRule(view)],
    [gettext("Ante"), game.ante && (isAnteShared ? interpolate(gettext("%(amount)s, from the big blind alone"), { amount: ante }) : ante)],
    [gettext("Bring-in"), game.bring_in && chips(game.bring_in)],
    [set.dealers_choice ? gettext("Dealer’s choice") : gettext("Rotation"), set.games.length > 1 && rotationRule(set, games)],
    [gettext("Buy-in"), !set.tournament && buyInRule(set, chips)],
    [gettext("Clock"), !set.manual && clockRule(set)],
    [gettext("Newcomers"), game.has_blinds && !set.tournament && (set.free_entry ? gettext("Dealt in free") : gettext("Post a big blind, or wait for it"))],
    [gettext("Sitting out"), set.tournament && gettext("You are still dealt in, pay the blinds and antes, and fold")],
    [
      gettext("Sitting out"),
      minutes && interpolate(ngettext("A seat is kept for %(count)s minute", "A seat is kept for %(count)s minutes", minutes), { count: minutes }),
    ],
    ...optionRules(set, chips),
    [gettext("Bomb pots"), set.bomb_pot_every && bombPotRule(set)],
    [gettext("Rake"), set.rake_basis_points ? rakeRule(set, chips) : pgettext("rake", "None")],
    [gettext("Waiting list"), view.waiting.map(({ name }) => name).join(", ")],
    [gettext("Coming up"), view.next_settings && gettext("The host’s changes take effect between hands")],
  ];
  return rules.flatMap(([name, text]) => (text ? [[name, String(text)]] : []));
}

/** @param {TableView} view */
function betsRule(view) {
  const most = view.settings.bet_cap;
  // Translators: The two sizes of bet, and how many bets and raises a round allows: "10/20, at most 4 a round".
  const text = most ? gettext("%(stakes)s, at most %(most)s a round") : gettext("%(stakes)s, with no cap");
  return interpolate(text, { stakes: stakes(view), most });
}

/** @type {(settings: Settings, games: Games) => string} */
function rotationRule({ games: specs, hands_per_game: count }, games) {
  const text = count ? ngettext("%(games)s; %(count)s hand each", "%(games)s; %(count)s hands each", count) : gettext("%(games)s; one round each");
  return interpolate(text, { games: specs.map((spec) => localName(games[spec.split(":")[0]]?.name ?? spec)).join(", "), count });
}

/** @type {(settings: Settings, chips: (amount: number) => string) => string} */
function buyInRule({ min_buy_in, max_buy_in, approve_buy_ins }, chips) {
  const [plain, approved] =
    max_buy_in < NO_MAXIMUM
      ? [gettext("From %(least)s to %(most)s"), gettext("From %(least)s to %(most)s, approved by the host")]
      : [gettext("From %(least)s"), gettext("From %(least)s, approved by the host")];
  return interpolate(approve_buy_ins ? approved : plain, { least: chips(min_buy_in), most: chips(max_buy_in) });
}

/** @param {Settings} settings */
function clockRule({ action_seconds: count, time_bank_seconds: bank }) {
  const text = bank
    ? ngettext("%(count)s second, and a time bank of %(bank)s", "%(count)s seconds, and a time bank of %(bank)s", count)
    : ngettext("%(count)s second", "%(count)s seconds", count);
  return interpolate(text, { count, bank });
}

/** @param {Settings} settings */
function bombPotRule({ bomb_pot_every: hands, bomb_pot_big_blinds: count }) {
  const text =
    hands > 1
      ? ngettext("Every %(hands)s hands, for %(count)s big blind each", "Every %(hands)s hands, for %(count)s big blinds each", count)
      : ngettext("Every hand, for %(count)s big blind each", "Every hand, for %(count)s big blinds each", count);
  return interpolate(text, { hands, count });
}

/** @type {(settings: Settings, chips: (amount: number) => string) => string} */
function rakeRule({ rake_basis_points, rake_cap, no_flop_no_drop }, chips) {
  const [always, afterFlop] = rake_cap
    ? [gettext("%(percent)s of the pot, at most %(most)s"), gettext("%(percent)s of the pot, at most %(most)s, none without a flop")]
    : [gettext("%(percent)s of the pot"), gettext("%(percent)s of the pot, none without a flop")];
  return interpolate(no_flop_no_drop ? afterFlop : always, { percent: formatPercent(rake_basis_points / 100), most: chips(rake_cap) });
}
