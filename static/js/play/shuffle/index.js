// The verifiable shuffle at the table: the page takes part, checks each hand, and says what it found.
/** @import {Session} from "../session.js" */
import { sheet } from "../../shared/sheets.js";
import { startAlarm } from "./alarm.js";
import { HandChecks } from "./hand-checks.js";
import { drawMark, drawSheet } from "./mark.js";
import { Pledges } from "./pledges.js";
import { alarms } from "./storage.js";

/**
 * Call this before anything else listens to frames, because a seed has well under a second to reach the server.
 * @param {Session} session
 */
export function startShuffle(session) {
  const pledges = new Pledges(session);
  const hands = new HandChecks(session, pledges);
  const drawAlarm = startAlarm(() => session.changed());

  /** This table's failed hands, and other tables' unacknowledged ones. The latest hand is shown apart. */
  function failures() {
    const latest = pledges.nameOf(hands.recent[0]?.number);
    return alarms
      .all()
      .filter(([name, alarm]) => name !== latest && (!alarm.isAcknowledged || name.startsWith(pledges.nameOf(""))))
      .reverse()
      .map(([, { place, hand, reason, receipt }]) => ({
        place,
        number: hand,
        verdict: { status: /** @type {const} */ ("failed"), reason, missing: 0, abandoned: 0 },
        receipt,
        fingerprint: String(receipt?.fingerprint ?? ""),
        isVoid: false,
      }));
  }

  session.on("frame", (view, events) => {
    pledges.follow(view, events);
    hands.follow(view, events);
  });
  session.on("change", () => {
    drawAlarm();
    drawMark(hands.recent[0]);
    if (sheet("shuffle-sheet").open) drawSheet(hands.recent, failures());
  });
}
