// The tournament's sheets at a table: where things stand, a deal, and how it ended for the player.
/** @import {Session} from "../../play/session.js" */
/** @import {Offer, OwnSummary} from "../types.js" */
/** @import {Entry} from "./entry.js" */
import { play } from "../../play/sounds.js";
import { toast } from "../../play/toasts.js";
import { formatChips } from "../../shared/amounts.js";
import { button, byId, el, refill, setText } from "../../shared/dom.js";
import { gettext, interpolate, ngettext, pgettext } from "../../shared/gettext.js";
import { ordinal } from "../../shared/places.js";
import { openSheet, sheet } from "../../shared/sheets.js";
import { countdown, factsOf, timeToDecide } from "../words.js";

/** @type {(words: string, offer: Offer) => string} */
const offer = (words, { chips, price }) => interpolate(words, { chips: formatChips(chips), price });

/**
 * @param {Session} session
 * @param {Entry} entry
 */
export function drawOverview(session, entry) {
  const { clock, facts } = entry;
  if (!clock || !facts) return;
  const { me, next_prize: prize, deal } = facts;
  const shown = factsOf(clock);
  const isRunning = facts.status === "running";
  const pool = ngettext("%(pool)s, for the top %(count)s", "%(pool)s, for the top %(count)s", facts.paid);
  const rows = [
    [shown.stage || gettext("Tournament"), shown.headline],
    [gettext("Blinds"), shown.blinds],
    [pgettext("level", "Next"), shown.next],
    [gettext("Players"), shown.players],
    [gettext("Average stack"), shown.average],
    [gettext("Your rank"), me?.table && ordinal(me.rank)],
    [gettext("Prize pool"), shown.pool && interpolate(pool, { pool: shown.pool, count: facts.paid })],
    [gettext("Next prize"), shown.pool && isRunning && interpolate(gettext("%(amount)s for %(place)s"), { amount: prize.amount, place: ordinal(prize.place) })],
    [gettext("Your bounties"), me?.bounties],
  ];
  refill(byId("overview"), rows, () => rows.flatMap(([name, text]) => (text ? [el("dt", null, name), el("dd", null, text)] : [])));

  /** @type {(label: string, act: string, done?: string) => HTMLElement} */
  const order = (label, act, done) =>
    button(label, async () => {
      if (!(await entry.send(act))) return;
      sheet("tournament-sheet").close();
      if (done) toast(done);
    });
  const holding = session.view?.me?.holding;
  const rebuy = me?.rebuy && holding !== undefined && holding < me.rebuy.chips && me.rebuy;
  const [addOn, mayDeal, hosts] = [me?.add_on, Boolean(me?.may_deal) && !deal, facts.is_host && isRunning && facts.pause_reason !== "admin"];
  const bought = gettext("Your new chips play from the next hand.");
  refill(byId("offers"), [rebuy, addOn, mayDeal, hosts, facts.pause_reason], () => [
    rebuy && order(offer(gettext("Rebuy %(chips)s chips for %(price)s"), rebuy), "rebuy", bought),
    addOn && order(offer(gettext("Add on %(chips)s chips for %(price)s"), addOn), "add_on", bought),
    mayDeal && order(gettext("Propose a deal by ICM"), "propose:icm"),
    mayDeal && order(gettext("Propose a deal by chip count"), "propose:chips"),
    hosts &&
      (facts.pause_reason === "host"
        ? order(gettext("Resume the tournament"), "resume")
        : order(gettext("Pause the tournament"), "pause", gettext("Each table stops when its hand ends."))),
  ]);
}

/**
 * @param {Session} session
 * @param {Entry} entry
 * @returns {() => void} A function that draws the deal's sheet, and opens it when there are new figures.
 */
export function dealSheet(session, entry) {
  /** @type {OwnSummary["deal"]} */
  let last = null;
  return () => {
    const { clock, facts } = entry;
    const { view, you } = session;
    if (!clock || !facts || !view) return;
    const { deal } = facts;
    const mine = deal?.shares.find(({ player }) => player === you?.id);
    const isNew = deal?.id !== last?.id;
    if (isNew && deal && !deal.shares.length)
      toast(interpolate(gettext("%(name)s proposes a deal. You see the figures when this hand ends."), { name: deal.by }));
    if (isNew && !deal && facts.status === "running") toast(gettext("There is no deal. Play goes on."));
    last = deal;
    if (!deal || !mine) return sheet("deal-sheet").close();

    const left = countdown((deal.lapses_at ?? 0) - clock.now);
    const terms =
      deal.method === "ICM"
        ? gettext("%(name)s proposes to end the tournament, and divide the prizes by ICM.")
        : gettext("%(name)s proposes to end the tournament, and divide the prizes by chip count.");
    setText(byId("deal-terms"), interpolate(terms, { name: deal.by }));
    refill(byId("deal-time"), left, () => interpolate(gettext("It takes everyone’s yes, within %(time)s."), { time: left }));
    refill(byId("deal-shares"), deal, () =>
      deal.shares.map(({ player, amount, agreed }) => {
        const seat = view.seats.find((seat) => seat?.player === player);
        return el(
          "tr",
          { class: player === you?.id ? "mine" : null },
          el("th", { scope: "row" }, el("bdi", null, seat?.name), " ", agreed && el("span", { class: "badge good" }, gettext("Agrees"))),
          el("td", { class: "number" }, seat && formatChips(seat.stack)),
          el("td", { class: "number" }, el("strong", null, amount)),
        );
      }),
    );
    refill(byId("deal-answers"), [deal.id, mine.agreed], () => [
      button(gettext("Play on"), () => entry.send(`decline:${deal.id}`)),
      !mine.agreed && button(interpolate(gettext("Agree to %(amount)s"), { amount: mine.amount }), () => entry.send(`agree:${deal.id}`), "primary"),
    ]);
    if (isNew) openSheet("deal-sheet");
  };
}

/**
 * Tells a player, once in each tournament, that a deal has become possible.
 * @param {Entry} entry
 */
export function mentionDeals({ facts, url }) {
  if (!facts?.me?.may_deal || !facts.prizes.length || sessionStorage.getItem("deals-mentioned") === url) return;
  sessionStorage.setItem("deals-mentioned", url);
  toast(gettext("A deal is now possible. You can propose one from the cup at the top."));
}

/**
 * @param {string | null} prize
 * @param {string | null} bounties
 * @param {boolean} isOver
 */
function winningsOf(prize, bounties, isOver) {
  const [both, onlyPrize, onlyBounties] = isOver
    ? [
        gettext("You win %(prize)s, plus %(bounties)s in bounties."),
        gettext("You win %(prize)s."),
        gettext("You win %(bounties)s in bounties."),
      ]
    : [
        gettext("You win %(prize)s, plus %(bounties)s in bounties, paid when the tournament ends."),
        gettext("You win %(prize)s, paid when the tournament ends."),
        gettext("You win %(bounties)s in bounties, paid when the tournament ends."),
      ];
  if (prize && bounties) return interpolate(both, { prize, bounties });
  return prize ? interpolate(onlyPrize, { prize }) : bounties && interpolate(onlyBounties, { bounties });
}

/**
 * Draws the sheet with the player's result. It opens once for each time that they go out.
 * @param {Session} session
 * @param {Entry} entry
 */
export function drawOutcome({ view }, entry) {
  const { facts, clock, url } = entry;
  const dialog = sheet("outcome-sheet");
  if (!facts?.me?.place) return dialog.close();
  const { place, prize, bounties, removed, re_entry: reEntry, re_entries: reEntries, is_awaited: isAwaited } = facts.me;
  const isOver = facts.status === "finished";
  const winnings = winningsOf(prize, bounties, isOver);
  const words = [
    removed && gettext("The host removed you."),
    winnings,
    !winnings && !reEntry && !removed && gettext("Thanks for playing."),
    reEntry && offer(gettext("You can enter again, with %(chips)s chips at a new seat."), reEntry),
    isAwaited && gettext("If nobody does, the tournament ends") + (view?.hold === "re_entry" && clock ? timeToDecide(view, clock) : "."),
  ];
  const finished = interpolate(gettext("You finished %(place)s of %(entrants)s"), { place: ordinal(place), entrants: formatChips(facts.entrants) });
  const title = place === 1 ? gettext("You won the tournament") : finished;
  dialog.classList.toggle("is-victory", place === 1);
  setText(byId("outcome-title"), title);
  refill(byId("outcome-words"), words, () => words.filter(Boolean).join(" "));
  refill(byId("outcome-choices"), [isOver, reEntry, isAwaited], () => [
    isAwaited
      ? button(gettext("No thanks"), () => entry.send("decline_re_entry"))
      : !isOver && button(gettext("Keep watching"), () => dialog.close()),
    reEntry
      ? button(offer(gettext("Re-enter for %(price)s"), reEntry), () => entry.send("register"), "primary")
      : el("a", { class: "button primary", href: url }, isOver ? gettext("See the results") : gettext("Standings")),
  ]);
  const occasion = `${url}${reEntries}`;
  if (sessionStorage.getItem("outcome-shown") === occasion) return;
  sessionStorage.setItem("outcome-shown", occasion);
  openSheet("outcome-sheet");
  if (place === 1) play("win");
}
