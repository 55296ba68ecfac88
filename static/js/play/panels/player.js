// Tapping another player's seat opens a sheet with their figures and one's own note on them.
/** @import {Felt} from "../felt/felt.js" */
/** @import {Session} from "../session.js" */
import { byId, el, fill } from "../../shared/dom.js";
import { gettext, interpolate } from "../../shared/gettext.js";
import { getFragment, post, reasonOf } from "../../shared/http.js";
import { openSheet, sheet } from "../../shared/sheets.js";
import { toast } from "../toasts.js";

/**
 * @param {Session} session
 * @param {Felt} felt
 */
export function startPlayerSheet(session, felt) {
  const content = byId("player");

  /** @param {string} player */
  async function open(player) {
    try {
      fill(content, await getFragment(`${location.pathname}players/${player}/`));
      openSheet("player-sheet");
    } catch (error) {
      toast(reasonOf(error));
    }
  }

  session.on("change", () => {
    for (const { number, plate } of felt.seats) {
      const seat = session.view?.seats[number];
      const shown = plate.querySelector("button");
      const player = seat && session.you && seat.player !== session.you.id ? seat.player : undefined;
      if (shown?.value === player) continue;
      shown?.remove();
      if (!seat || !player) continue;
      const label = interpolate(gettext("About %(name)s"), { name: seat.name });
      const onclick = () => open(player);
      plate.append(el("button", { type: "button", class: "about-player", value: player, "aria-label": label, onclick }));
    }
  });

  content.addEventListener("submit", (event) => {
    event.preventDefault();
    sheet("player-sheet").close();
  });
  // The note is saved however the sheet closes, since one's turn may come in the middle of it.
  sheet("player-sheet").addEventListener("close", () => {
    const [form, note] = [content.querySelector("form"), content.querySelector("textarea")];
    if (form && note && note.value !== note.defaultValue) post(form.action, form).catch((error) => toast(reasonOf(error)));
  });
}
