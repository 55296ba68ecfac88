// The verifiable shuffle at the table: the page takes part, checks each hand, and says what it found.
/** @import {Session} from "../session.js" */
import { sheet } from "../../shared/sheets.js";
import { startAlarm } from "./alarm.js";
import { Hands } from "./hand-checks.js";
import { drawMark, drawSheet } from "./mark.js";
import { Witness } from "./pledges.js";
import { alarms } from "./storage.js";

/**
 * Start it before anything else listens: a seed has well under a second to arrive.
 * @param {Session} session
 */
export function startShuffle(session) {
  const witness = new Witness(session);
  const hands = new Hands(session, witness);
  const drawAlarm = startAlarm(() => session.changed());

  /** Those of this table, and those from elsewhere that are still news. The latest hand has its own place. */
  function failures() {
    const latest = witness.nameOf(hands.recent[0]?.number);
    return alarms
      .all()
      .filter(([name, alarm]) => name !== latest && (!alarm.isAcknowledged || name.startsWith(witness.nameOf(""))))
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
    witness.follow(view, events);
    hands.follow(view, events);
  });
  session.on("change", () => {
    drawAlarm();
    drawMark(hands.recent[0]);
    if (sheet("shuffle-sheet").open) drawSheet(hands.recent, failures());
  });
}
