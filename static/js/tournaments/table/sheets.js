// The tournament's sheets at a table: where things stand, a deal, and how it ended for the player.
/** @import {Session} from "../../play/session.js" */
/** @import {OwnSummary} from "../types.js" */
/** @import {Entry} from "./entry.js" */
import { play } from "../../play/sounds.js";
import { toast } from "../../play/toasts.js";
import { formatChips } from "../../shared/amounts.js";
import { button, byId, el, refill, setText } from "../../shared/dom.js";
import { gettext } from "../../shared/gettext.js";
import { ordinal } from "../../shared/places.js";
import { openSheet, sheet } from "../../shared/sheets.js";
import { countdown, factsOf, timeToDecide } from "../words.js";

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
  const rows = [
    [shown.stage || "Tournament", shown.headline],
    ["Blinds", shown.blinds],
    ["Next", shown.next],
    ["Players", shown.players],
    ["Average stack", shown.average],
    ["Your rank", me?.table && ordinal(me.rank)],
    ["Prize pool", shown.pool && `${shown.pool}, for the top ${facts.paid}`],
    ["Next prize", shown.pool && isRunning && `${prize.amount} for ${ordinal(prize.place)}`],
    ["Your bounties", me?.bounties],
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
  const bought = "Your new chips play from the next hand.";
  refill(byId("offers"), [rebuy, addOn, mayDeal, hosts, facts.pause_reason], () => [
    rebuy && order(`Rebuy ${formatChips(rebuy.chips)} chips for ${rebuy.price}`, "rebuy", bought),
    addOn && order(`Add on ${formatChips(addOn.chips)} chips for ${addOn.price}`, "add_on", bought),
    mayDeal && order("Propose a deal by ICM", "propose:icm"),
    mayDeal && order("Propose a deal by chip count", "propose:chips"),
    hosts &&
      (facts.pause_reason === "host"
        ? order("Resume the tournament", "resume")
        : order("Pause the tournament", "pause", "Each table stops when its hand ends.")),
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
    if (isNew && deal && !deal.shares.length) toast(`${deal.by} proposes a deal. You see the figures when this hand ends.`);
    if (isNew && !deal && facts.status === "running") toast("There is no deal. Play goes on.");
    last = deal;
    if (!deal || !mine) return sheet("deal-sheet").close();

    const left = countdown((deal.lapses_at ?? 0) - clock.now);
    const terms = `${deal.by} proposes to end the tournament, and divide the prizes by ${deal.method}.`;
    setText(byId("deal-terms"), terms);
    refill(byId("deal-time"), left, () => `It takes everyone’s yes, within ${left}.`);
    refill(byId("deal-shares"), deal, () =>
      deal.shares.map(({ player, amount, agreed }) => {
        const seat = view.seats.find((seat) => seat?.player === player);
        return el(
          "tr",
          { class: player === you?.id ? "mine" : null },
          el("th", { scope: "row" }, el("bdi", null, seat?.name), " ", agreed && el("span", { class: "badge good" }, "Agrees")),
          el("td", { class: "number" }, seat && formatChips(seat.stack)),
          el("td", { class: "number" }, el("strong", null, amount)),
        );
      }),
    );
    refill(byId("deal-answers"), [deal.id, mine.agreed], () => [
      button("Play on", () => entry.send(`decline:${deal.id}`)),
      !mine.agreed && button(`Agree to ${mine.amount}`, () => entry.send(`agree:${deal.id}`), "primary"),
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
  const winnings = [prize, bounties && `${bounties} in bounties`].filter(Boolean).join(", plus ");
  const words = [
    removed && "The host removed you.",
    winnings && `You win ${winnings}${isOver ? "" : ", paid when the tournament ends"}.`,
    !winnings && !reEntry && !removed && "Thanks for playing.",
    reEntry && `You can enter again, with ${formatChips(reEntry.chips)} chips at a new seat.`,
    isAwaited && gettext("If nobody does, the tournament ends") + (view?.hold === "re_entry" && clock ? timeToDecide(view, clock) : "."),
  ];
  const title = place === 1 ? "You won the tournament" : `You finished ${ordinal(place)} of ${formatChips(facts.entrants)}`;
  dialog.classList.toggle("is-victory", place === 1);
  setText(byId("outcome-title"), title);
  refill(byId("outcome-words"), words, () => words.filter(Boolean).join(" "));
  refill(byId("outcome-choices"), [isOver, reEntry, isAwaited], () => [
    isAwaited
      ? button(gettext("No thanks"), () => entry.send("decline_re_entry"))
      : !isOver && button("Keep watching", () => dialog.close()),
    reEntry
      ? button(`Re-enter for ${reEntry.price}`, () => entry.send("register"), "primary")
      : el("a", { class: "button primary", href: url }, isOver ? "See the results" : "Standings"),
  ]);
  const occasion = `${url}${reEntries}`;
  if (sessionStorage.getItem("outcome-shown") === occasion) return;
  sessionStorage.setItem("outcome-shown", occasion);
  openSheet("outcome-sheet");
  if (place === 1) play("win");
}
