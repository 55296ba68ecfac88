// Everything that the dock asks or tells a player, other than how to bet and how to buy in.
/** @import {OwnView, SeatView, TableView} from "../../shared/protocol.js" */
/** @import {Session} from "../session.js" */
/** @import {Move, Turn} from "./turn.js" */
import { localName } from "../../shared/engine-names.js";
import { isMidHand, isSealedIn } from "../view.js";
import { cardName } from "../../shared/cards.js";
import { gettext, interpolate, ngettext, pgettext } from "../../shared/gettext.js";
import { HOLDS } from "../words.js";

/** @typedef {{label: string, run: () => unknown, isMain?: boolean, isOff?: boolean}} Choice */

/**
 * @typedef {object} Prompt
 * @property {string} [text]
 * @property {{label: string, isOn: boolean, set: (isOn: boolean) => unknown}} [toggle]
 * @property {{game: string, title: string}[]} [games]
 * @property {(Choice | null)[]} [choices] In place of the three betting buttons. Null leaves a place empty.
 */

/**
 * @param {Session} session
 * @param {Turn} turn
 * @param {TableView} view
 * @param {OwnView} me
 * @param {SeatView} seat
 * @returns {Prompt}
 */
export function promptForPlayer(session, turn, view, me, seat) {
  /** @type {(label: string, action: Move["action"], cards?: string[]) => Choice} */
  const move = (label, action, cards) => ({ label, run: () => turn.act({ action, cards }) });
  /** @type {(label: string, type: "leave" | "sit_in") => Choice} */
  const command = (label, type) => ({ label, run: () => session.ask(type) });
  /** @type {(choice: Choice) => Choice} */
  const main = (choice) => ({ ...choice, isMain: true });
  const { picked } = turn;
  const show = picked.length
    ? move(interpolate(ngettext("Show %(count)s card", "Show %(count)s cards", picked.length), { count: picked.length }), "show", picked)
    : move(gettext("Show all"), "show");
  const isLive = isMidHand(view);
  const isPlaying = isLive && seat.hand && !seat.hand.folded;
  const isDue = isSealedIn(view, seat);
  const awaitingApproval = interpolate(gettext("Waiting for the host to approve your %(amount)s"), { amount: session.chips(seat.requested) });

  if (me.choices) return { games: me.choices };
  if (me.legal?.actions.includes("discard")) {
    const least = me.legal.min_discards;
    const label = picked.length || least ? interpolate(pgettext("action", "Discard %(count)s"), { count: picked.length || least }) : pgettext("action", "Stand pat");
    const text = least
      ? interpolate(ngettext("Tap %(count)s card to discard", "Tap %(count)s cards to discard", least), { count: least })
      : gettext("Tap the cards that you want to swap");
    return { text, choices: [{ ...main(move(label, "discard", picked)), isOff: picked.length < least }] };
  }
  if (me.legal?.actions.includes("run_twice")) {
    return {
      text: gettext("Deal the rest of the board twice? All must agree."),
      choices: [move(pgettext("action", "Run it once"), "run_once"), main(move(pgettext("action", "Run it twice"), "run_twice"))],
    };
  }
  if (me.legal?.actions.includes("muck"))
    return { text: gettext("You are beaten. Show your hand, or tap one card."), choices: [main(move(pgettext("action", "Muck"), "muck")), show] };
  if (me.legal) return { text: gettext("Your turn") };
  if (seat.reserved)
    return {
      text: awaitingApproval,
      choices: [command(gettext("Cancel"), "leave")],
    };
  if (view.shut_out.includes(seat.player)) return { text: gettext("A host has removed you. You leave when this hand ends.") };
  if (seat.leaving) {
    const text = isDue ? gettext("You are in the next hand, and leave after it") : gettext("You leave when this hand ends");
    return { text, choices: [command(pgettext("at the table", "Stay"), "sit_in")] };
  }
  if (seat.sitting_out && isDue && !me.absent && !view.settings.tournament)
    return { text: gettext("You are in the next hand, and sit out after it") };
  if (seat.requested && !seat.stack && !isPlaying)
    return { text: awaitingApproval };
  if (me.absent || (seat.sitting_out && !isPlaying)) {
    const away = isPlaying || isDue ? gettext("You are away, so the dealer checks or folds for you") : gettext("You are sitting out");
    const text = view.settings.tournament ? gettext("You are sitting out, and being blinded off") : away;
    return { text, choices: [main(command(gettext("I’m back"), "sit_in"))] };
  }
  if (me.can_show || me.can_rabbit) {
    const rabbit = me.can_rabbit ? move(pgettext("action", "Rabbit hunt"), "rabbit") : null;
    const shown = seat.hand?.cards.filter((code) => code !== "??").map(cardName) ?? [];
    const offer = shown.length
      ? interpolate(gettext("Everyone sees your %(cards)s"), { cards: shown.join(", ") })
      : gettext("Tap a card to show only that one");
    return {
      text: me.can_show ? offer : tableNews(view),
      choices: [null, rabbit, me.can_show ? show : null],
    };
  }
  // Blinds that are ticked or unticked now would not change who is in the sealed hand.
  if (me.owes_big_blind && !view.seal && !seat.hand && view.hand && (isLive || view.deal_at) && view.game.has_blinds) {
    const set = (/** @type {boolean} */ isOn) => session.ask("prefer", { wait_for_big_blind: isOn });
    const text = me.wait_for_big_blind
      ? gettext("You join on your big blind")
      : interpolate(gettext("You post %(amount)s to join"), { amount: session.chips(view.settings.big_blind) });
    return { text, toggle: { label: gettext("Wait for big blind"), isOn: me.wait_for_big_blind, set } };
  }
  if (view.settings.straddle && view.game.has_blinds && !isPlaying) {
    return {
      text: tableNews(view),
      toggle: { label: gettext("Straddle"), isOn: me.straddle, set: (straddle) => session.ask("prefer", { straddle }) },
    };
  }
  return { text: !seat.hand && isLive ? gettext("You are dealt in soon") : tableNews(view) };
}

/** @param {TableView} view */
export function tableNews(view) {
  const actor = view.turn && view.seats[view.turn.seat]?.name;
  const isLive = isMidHand(view);
  if (view.halted) return gettext("This table was stopped by a fault. Every chip is on record.");
  if (view.closed) return gettext("This game has ended");
  if (view.hidden) return gettext("This table has no spectators. Sit down to see the game.");
  if (actor) return interpolate(isLive ? gettext("Waiting for %(name)s") : gettext("%(name)s is choosing the next game"), { name: actor });
  if (isLive) return view.hand?.runs === 2 ? gettext("Running it twice") : gettext("Dealing the rest");
  if (view.hold && !view.seal) return HOLDS[view.hold][1];
  if (view.paused_by_operator && !view.seal) return gettext("Whoever runs this site has paused the game");
  if (view.paused && !view.seal) return gettext("The game is paused");
  if (view.paused) return gettext("One more hand is already shuffled. Then the game pauses.");
  if (view.deal_at == null) return gettext("Waiting for players");
  if (view.next_is_bomb_pot) return gettext("Next hand: bomb pot");
  return view.next_game && view.next_game !== view.game.title
    ? interpolate(gettext("Next: %(game)s"), { game: localName(view.next_game) })
    : gettext("Next hand in a moment");
}
