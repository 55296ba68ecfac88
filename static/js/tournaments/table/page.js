// A tournament's table page. It adds the strip with the clock, the sheets, and the dock's offers.
/** @import {Clock} from "../clock.js" */
/** @import {OwnSummary} from "../types.js" */
import { dock, page, session } from "../../play/page.js";
import { formatChips } from "../../shared/amounts.js";
import { byId, el, refill, setText } from "../../shared/dom.js";
import { gettext, interpolate, pgettext } from "../../shared/gettext.js";
import { ordinal } from "../../shared/places.js";
import { countdown, stageName, tableName } from "../words.js";
import { Entry } from "./entry.js";
import { tournamentPrompts } from "./prompts.js";
import { dealSheet, drawOutcome, drawOverview, mentionDeals } from "./sheets.js";

const DRAW_MS = 250;
const STATUSES = {
  registering: pgettext("tournament", "registering"),
  finished: pgettext("tournament", "finished"),
  cancelled: pgettext("tournament", "cancelled"),
};

const entry = new Entry(session, page.tournament ?? "");
const drawDeal = dealSheet(session, entry);
dock.overridePrompt = tournamentPrompts(entry, () => session.changed(), () => session.ask("sit_in"));

function draw() {
  const { clock } = entry;
  if (!clock) return;
  if (session.socket.connection === "lost") clock.stop();
  // The name is redrawn because the last table becomes "Final table".
  const here = [clock.summary.me?.table, clock.summary.elsewhere].find((table) => table?.url === location.pathname);
  if (here) setText(byId("table-name"), tableName(here.name));
  const parts = strip(clock);
  refill(byId("standing"), parts, () =>
    parts.map(([label, figure]) => el("span", null, label, " ", el("strong", null, figure), " ")),
  );
  drawOverview(session, entry);
  drawDeal();
  drawOutcome(session, entry);
  mentionDeals(entry);
}

session.on("change", draw);
setInterval(() => {
  draw();
  if (["rebuy", "re_entry"].includes(session.view?.hold ?? "")) session.changed(); // These offers show a countdown.
}, DRAW_MS);
session.socket.connect();

/**
 * @param {Clock<OwnSummary>} clock
 * @returns {[label: string, figure: string][]}
 */
function strip(clock) {
  const { status, paused, me, remaining, prizes, next_prize: prize } = clock.summary;
  if (status !== "running") return [[gettext("Tournament"), STATUSES[status]]];
  const { stage, left } = clock.read();
  /** @type {[string, string][]} */
  const parts = [
    [stageName(stage), paused ? pgettext("tournament", "paused") : countdown(left)],
    me?.table ? [pgettext("by chips", "Rank"), `${me.rank}/${remaining}`] : [gettext("Players"), formatChips(remaining)],
  ];
  // Translators: An amount follows, as in "3rd pays 200". Room is tight.
  const pays = interpolate(gettext("%(place)s pays"), { place: ordinal(prize.place) });
  return prizes.length ? [...parts, [pays, prize.amount]] : parts;
}
