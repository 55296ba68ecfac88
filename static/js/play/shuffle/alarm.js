// A failed check, announced until somebody acknowledges it: after a reload too, in every tab, and at any table.
// It is not a modal dialog, because that would run down the player's clock.
import { byId, el, interpolateNodes, refill } from "../../shared/dom.js";
import { gettext, ngettext } from "../../shared/gettext.js";
import { closeSheets, openSheet } from "../../shared/sheets.js";
import { ring } from "../alerts.js";
import { alarms } from "./storage.js";
import { reasonText } from "./words.js";

const TITLE = `⚠ ${gettext("Shuffle check failed")} · `;

const unacknowledged = () => alarms.all().filter(([, alarm]) => !alarm.isAcknowledged);

/** @param {() => void} changed */
export function startAlarm(changed) {
  /** @type {Set<string>} */
  const rung = new Set();

  /** @param {ReturnType<typeof unacknowledged>} raised */
  function banner(raised) {
    const { place, hand, reason } = raised[raised.length - 1][1];
    const acknowledge = () => {
      for (const [name, alarm] of raised) alarms.set(name, { ...alarm, isAcknowledged: true });
      changed();
    };
    const explain = () => {
      openSheet("shuffle-sheet");
      changed();
    };
    const count = raised.length - 1;
    const text = count
      ? ngettext(
          "Hand %(number)s at %(table)s failed the shuffle check, and so did %(count)s more.",
          "Hand %(number)s at %(table)s failed the shuffle check, and so did %(count)s more.",
          count,
        )
      : gettext("Hand %(number)s at %(table)s failed the shuffle check.");
    return el(
      "div",
      { class: "banner alarm" },
      el(
        "p",
        { tabindex: 0 },
        el("strong", null, interpolateNodes(text, { number: hand, table: el("bdi", null, place), count })),
        el("span", null, ` ${reasonText(reason)}`),
      ),
      el("button", { type: "button", class: "button small", onclick: explain }, gettext("Details")),
      el("button", { type: "button", class: "button small", onclick: acknowledge }, gettext("Got it")),
    );
  }

  alarms.onChange(changed);
  return () => {
    const raised = unacknowledged();
    const names = raised.map(([name]) => name);
    refill(byId("shuffle-alarm"), names, () => raised.length > 0 && banner(raised));
    document.body.classList.toggle("alarmed", raised.length > 0);
    const title = (raised.length ? TITLE : "") + document.title.replace(TITLE, "");
    if (document.title !== title) document.title = title;
    if (names.every((name) => rung.has(name))) return;
    for (const name of names) rung.add(name);
    closeSheets();
    ring("alarm");
  };
}
