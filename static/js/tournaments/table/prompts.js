// What the dock asks or tells someone because their table is a tournament's.
/** @import {Choice, Prompt} from "../../play/dock/prompts.js" */
/** @import {OwnView, TableView} from "../../shared/protocol.js" */
/** @import {Entry} from "./entry.js" */
import { tableNews } from "../../play/dock/prompts.js";
import { isMidHand } from "../../play/view.js";
import { formatChips } from "../../shared/amounts.js";
import { gettext, interpolate, listed, ngettext, pgettext } from "../../shared/gettext.js";
import { ordinal } from "../../shared/places.js";
import { openSheet } from "../../shared/sheets.js";
import { tableName, timeToDecide } from "../words.js";

/** @type {(label: string, url: string) => Choice} */
const link = (label, url) => ({ label, run: () => open(url, "_top") });

/** @type {(entry: Entry, label: string, act: string) => Choice} */
const order = (entry, label, act) => ({ label, run: () => entry.send(act), isOff: entry.isBusy });

/** @type {(choice: Choice) => Choice} */
const main = (choice) => ({ ...choice, isMain: true });

/**
 * The table knows that it waits, and the tournament knows why.
 * @param {Entry} entry
 * @param {TableView} view
 */
function news({ facts, clock }, view) {
  if (view.hold === "re_entry" && clock) return tableNews(view) + timeToDecide(view, clock);
  return (view.hold === "paused" && !view.halted && facts?.why_paused) || tableNews(view);
}

/**
 * @param {Entry} entry
 * @param {() => void} changed
 * @param {() => void} comeBack Sits the player back in.
 * @returns {(view: TableView) => Prompt | null} Null leaves the dock to the hand.
 */
export function tournamentPrompts(entry, changed, comeBack) {
  let wantsAddOn = true;
  const declineAddOn = () => {
    wantsAddOn = false;
    changed();
  };

  /** @type {(view: TableView, me: OwnView) => Prompt | null} */
  function forPlayer(view, me) {
    const { facts, clock } = entry;
    const seat = view.seats[me.seat];
    if (seat && view.shut_out.includes(seat.player)) return null; // The dock tells them that they were removed.
    const isLive = isMidHand(view);
    if (!facts?.me || !clock || !seat || (isLive && seat.hand && !seat.hand.folded)) return null;
    const { rebuy, add_on: addOn } = facts.me;
    if (view.hold === "deal") {
      const run = () => openSheet("deal-sheet");
      return { text: gettext("Play waits for everyone’s answer"), choices: [main({ label: gettext("See the deal"), run })] };
    }
    if (!isLive && !seat.stack && !me.top_up) {
      if (!rebuy || me.absent) return { text: gettext("You are out of chips"), choices: [null] };
      const buy = interpolate(gettext("Rebuy for %(price)s"), { price: rebuy.price });
      const left = view.hold === "rebuy" ? timeToDecide(view, clock) : "";
      return {
        text: interpolate(gettext("Out of chips. Rebuy %(chips)s?"), { chips: formatChips(rebuy.chips) }) + left,
        choices: [order(entry, gettext("Give up"), "decline_rebuy"), main(order(entry, buy, "rebuy"))],
      };
    }
    if (addOn && wantsAddOn && !seat.sitting_out) {
      const buy = interpolate(gettext("Add on for %(price)s"), { price: addOn.price });
      return {
        text: interpolate(gettext("The add-on is on sale: %(chips)s chips"), { chips: formatChips(addOn.chips) }),
        choices: [{ label: gettext("Not now"), run: declineAddOn }, main(order(entry, buy, "add_on"))],
      };
    }
    if (view.hold === "paused" && facts.pause_reason === "absence" && seat.sitting_out) {
      const back = { label: gettext("I’m back"), run: comeBack };
      return { text: gettext("Paused until a player is back"), choices: [main(back)] };
    }
    return view.hold && !seat.sitting_out ? { text: news(entry, view) } : null;
  }

  return (view) => (view.me ? forPlayer(view, view.me) : forWatcher(entry, view));
}

/**
 * @param {Entry} entry
 * @param {TableView} view
 * @returns {Prompt}
 */
function forWatcher(entry, view) {
  const { facts, url } = entry;
  const standings = link(gettext("Standings"), url);
  if (!facts) return { choices: [standings] };
  const { me, status, elsewhere } = facts;
  if (status === "cancelled") return { text: gettext("The tournament was cancelled, and entries refunded"), choices: [link(gettext("Back to the lobby"), "/")] };
  if (status === "finished") {
    // Translators: The plural is for players who tie.
    const won = ngettext("%(names)s won the tournament", "%(names)s won the tournament", facts.winners.length);
    return { text: interpolate(won, { names: listed(facts.winners) }), choices: [main(link(gettext("Results"), url))] };
  }
  if (me?.table) {
    // Translators: The table is "Table 3" or "Final table".
    const text = interpolate(gettext("Your seat is at %(table)s"), { table: tableName(me.table.name) });
    return { text, choices: [main(link(gettext("Back to your seat"), `${url}seat/`))] };
  }
  if (me?.is_awaited && me.re_entry && entry.clock) {
    const again = interpolate(gettext("Re-enter for %(price)s"), { price: me.re_entry.price });
    return {
      text: gettext("Re-enter, or the tournament ends") + (view.hold === "re_entry" ? timeToDecide(view, entry.clock) : ""),
      choices: [order(entry, gettext("No thanks"), "decline_re_entry"), main(order(entry, again, "register"))],
    };
  }
  const next = me?.re_entry
    ? order(entry, interpolate(gettext("Re-enter for %(price)s"), { price: me.re_entry.price }), "register")
    : view.closed && elsewhere
      ? link(interpolate(gettext("Watch %(table)s"), { table: tableName(elsewhere.name) }), `${elsewhere.url}#watch`)
      : !me && facts.takes_entries && link(pgettext("tournament", "Register"), url);
  const text = view.closed
    ? gettext("This table’s players have moved to other tables")
    : me?.place && !view.hold
      ? interpolate(gettext("You finished %(place)s, and are watching"), { place: ordinal(me.place) })
      : view.hidden
        ? gettext("The host has turned spectators off")
        : news(entry, view);
  return { text, choices: next ? [standings, main(next)] : [standings] };
}
