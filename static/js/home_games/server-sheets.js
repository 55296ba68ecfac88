// The sheets that the server draws: the invitation, the ledger and the settings.
/** @import {HostSheet} from "./sheet.js" */
import { liveLedger } from "../ledger/ledger.js";
import { button, el, fill } from "../shared/dom.js";
import { gettext } from "../shared/gettext.js";
import { fragmentOf, getFragment, post, reasonOf } from "../shared/http.js";
import { offerSharing } from "../shared/sharing.js";
import { guideSettings } from "./settings-form.js";

/**
 * @param {HostSheet} sheet
 * @param {string} name
 */
const address = (sheet, name) => `/t/${sheet.key}/${name}/sheet/`;

const loading = () => el("p", { class: "muted loading" }, gettext("Loading…"));

/**
 * @param {HTMLElement} body
 * @param {string} url
 * @param {(fragment: DocumentFragment) => void} draw
 */
function load(body, url, draw) {
  getFragment(url).then(draw, (error) => {
    const again = button(gettext("Try again"), () => load(body, url, draw));
    fill(body, el("div", { class: "stack" }, el("p", { class: "notice error", role: "alert" }, reasonOf(error)), again));
  });
}

/** @param {HostSheet} sheet */
export function showInvite(sheet) {
  const body = el("div", null, loading());
  let shownKey = "";
  function update() {
    const { key } = sheet;
    if (key === shownKey) return;
    shownKey = key;
    load(body, address(sheet, "invite"), (fragment) => {
      if (key !== shownKey) return;
      offerSharing(fragment);
      fill(body, fragment);
    });
  }
  sheet.show({ title: gettext("Invite friends"), body, update });
}

/** @param {HostSheet} sheet */
export function showLedger(sheet) {
  const ledger = el("div", { class: "ledger" }, loading());
  const link = el("a", { target: "_blank" }, gettext("Open the ledger as a page"));
  const path = () => `/t/${sheet.key}/ledger/`;
  const { refresh, stop } = liveLedger(ledger, path);
  sheet.show({
    title: gettext("Ledger"),
    body: el("div", { class: "stack" }, ledger, el("p", { class: "helptext" }, link)),
    update: () => (link.href = path()),
    leave: stop,
  });
  refresh();
}

/** @type {HTMLElement | null} Settings that the host began to change, and left to play their hand. */
let draft = null;

/**
 * @param {HostSheet} sheet
 * @param {() => void} back
 */
export function showSettings(sheet, back) {
  function discard() {
    draft = null;
    back();
  }
  sheet.show({ title: gettext("Game settings"), body: draft ?? settingsForm(sheet), back: discard, forHosts: true });
  if (draft) sheet.say(gettext("Your unsaved changes are still here. Go back to drop them."), "warning");
}

/** @param {HostSheet} sheet */
function settingsForm(sheet) {
  const body = el("div", null, loading());
  body.addEventListener("input", () => (draft = body));
  let isSending = false;

  /** @param {DocumentFragment} fragment */
  function draw(fragment) {
    fill(body, fragment);
    guideSettings(/** @type {HTMLFormElement} */ (body.querySelector("form")));
    body.querySelector(".errorlist, .notice")?.scrollIntoView({ block: "center" });
  }

  body.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    try {
      const answer = await post(address(sheet, "settings"), /** @type {HTMLFormElement} */ (event.target));
      const refused = answer.status === 204 ? null : await fragmentOf(answer);
      draft = refused && body;
      if (refused) draw(refused);
      else if (body.isConnected) sheet.close();
    } catch (error) {
      sheet.say(reasonOf(error), "error");
    }
    isSending = false;
  });
  load(body, address(sheet, "settings"), draw);
  return body;
}
