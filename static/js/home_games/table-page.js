// A cash game's table page. It adds the toolbar's buttons, requests for the host, and the next step on an idle felt.
/** @import {TableView} from "../shared/protocol.js" */
import { idleSlot, session } from "../play/page.js";
import { seated } from "../play/view.js";
import { startCallForm } from "../shared/call-form.js";
import { button, byId, el, refill } from "../shared/dom.js";
import { gettext, pgettext } from "../shared/gettext.js";
import { icon } from "./controls.js";
import { showHost } from "./host-sheet.js";
import { requestStrip, requests } from "./requests.js";
import { showInvite, showLedger } from "./server-sheets.js";
import { HostSheet } from "./sheet.js";

let hasStarted = false;
session.on("frame", () => {
  if (!hasStarted) queueMicrotask(startHosting);
  hasStarted = true;
});
session.socket.connect();
startCallForm(() => `/t/${session.socket.key}/call/`);

function startHosting() {
  const sheet = new HostSheet(session);
  for (const draw of [toolbar(sheet), requestStrip(sheet), nextStep(sheet)]) {
    draw(sheet.view);
    session.on("frame", draw);
  }

  if (location.hash === "#invite") {
    history.replaceState(history.state, "", location.pathname + location.search);
    showInvite(sheet);
  }
}

/**
 * @param {HostSheet} sheet
 * @returns {(view: TableView) => void}
 */
function toolbar(sheet) {
  /** @type {(name: Parameters<typeof icon>[0], label: string, show: (sheet: HostSheet) => void) => HTMLElement} */
  const tool = (name, label, show) => {
    const onclick = () => show(sheet);
    return el("button", { class: "hosting-tool", type: "button", "aria-label": label, title: label, onclick }, icon(name));
  };
  const invite = tool("invite", gettext("Invite"), showInvite);
  const ledger = tool("ledger", gettext("Ledger"), showLedger);
  const host = tool("host", pgettext("host's controls", "Host"), showHost);
  byId("toolbar").append(invite, ledger, host);
  return (view) => {
    invite.hidden = view.closed;
    ledger.hidden = session.hello?.table.kind !== "home";
    host.hidden = !sheet.isHost;
    host.classList.toggle("is-wanted", requests(view).length > 0);
  };
}

/**
 * @param {HostSheet} sheet
 * @returns {(view: TableView) => void}
 */
function nextStep(sheet) {
  const steps = el("div", { class: "next-step" });
  idleSlot.append(steps);
  return (view) => {
    const [isHome, hosts] = [session.hello?.table.kind === "home", sheet.isHost];
    const canResume = hosts && view.paused && !view.paused_by_operator;
    const isAlone = isHome && !view.closed && !canResume && (hosts || view.me !== null) && seated(view).length < 2;
    refill(steps, [view.closed, canResume, isAlone, hosts], () => [
      isHome && view.closed && button(gettext("Settle up"), () => showLedger(sheet), "primary"),
      canResume && button(gettext("Resume"), () => sheet.send("resume"), "primary"),
      isAlone && button(gettext("Invite friends"), () => showInvite(sheet), "primary"),
      isAlone && hosts && button(gettext("Add a bot"), () => sheet.send("add_bot"), "small"),
    ]);
  };
}
