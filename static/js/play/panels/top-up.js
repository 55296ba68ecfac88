// Adding chips, by hand or after every hand.
/** @import {Session} from "../session.js" */
import { byId } from "../../shared/dom.js";
import { gettext, interpolate } from "../../shared/gettext.js";
import { sheet } from "../../shared/sheets.js";
import { buyChips, readBuyIn, usualBuyIn } from "../dock/buy-in.js";
import { prefer, preferences } from "../preferences.js";
import { toast } from "../toasts.js";
import { mySeat } from "../view.js";

/** @param {Session} session */
export function startTopUp(session) {
  const field = byId("top-up-amount", HTMLInputElement);
  const repeat = byId("top-up-repeat", HTMLInputElement);
  const key = () => `${session.hello?.table.id}:${session.you?.id}`;
  let toppedUpAfter = -1;

  /** @param {number} to 0 to stop. */
  function keepAt(to) {
    const others = Object.entries(preferences.autoTopUp).filter(([other]) => other !== key());
    prefer({ autoTopUp: Object.fromEntries(to ? [...others, [key(), to]] : others) });
  }

  byId("open-top-up").addEventListener("click", async () => {
    const { view, chips, hello, socket } = session;
    if (!view?.me) return;
    const note = byId("top-up-note");
    const usual = usualBuyIn(view.settings);
    const more = view.me.holding < usual ? usual : Math.min(view.me.holding + usual, view.settings.max_buy_in);
    field.value = chips(preferences.autoTopUp[key()] ?? more);
    repeat.checked = key() in preferences.autoTopUp;
    byId("top-up-problem").textContent = "";
    note.textContent = interpolate(gettext("You have %(amount)s. New chips arrive between hands."), { amount: chips(view.me.holding) });
    if (hello?.table.kind !== "house") return;
    const { balance } = await socket.send("wallet");
    note.append(" ", interpolate(gettext("Your wallet holds %(amount)s."), { amount: chips(balance ?? 0) }));
  });
  repeat.addEventListener("change", () => repeat.checked || keepAt(0));

  byId("top-up-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      const to = readBuyIn(session, field);
      if (!repeat.checked || to > (session.view?.me?.holding ?? 0)) await buyChips(session, "top_up", { to });
      keepAt(repeat.checked ? to : 0);
      sheet("top-up-sheet").close();
      const { view, chips } = session;
      if (view?.me?.top_up) toast(interpolate(gettext("%(amount)s will be added when this hand ends."), { amount: chips(view.me.top_up) }));
      else if (view && mySeat(view)?.requested) toast(gettext("The host has been asked."));
    } catch (error) {
      byId("top-up-problem").textContent = session.explain(error);
    }
  });

  session.on("frame", async ({ me, hand, seats }) => {
    const to = preferences.autoTopUp[key()];
    const seat = me && seats[me.seat];
    if (to && !seat) keepAt(0); // Auto top-up ends with the seat, so that nobody is surprised by it another night.
    if (!to || !seat?.hand || hand?.phase !== "over" || hand.number === toppedUpAfter) return;
    toppedUpAfter = hand.number;
    if (!me || me.holding >= to || seat.requested || seat.leaving) return;
    try {
      await buyChips(session, "top_up", { to });
    } catch (error) {
      // Another tab may have got there first.
      if ((session.view?.me?.holding ?? to) < to) toast(`${gettext("Auto top-up failed.")} ${session.explain(error)}`, "problem");
    }
  });
}
