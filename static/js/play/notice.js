// The operator's notice. Once closed it stays closed, in every tab, until there is a new one.
/** @import {Session} from "./session.js" */
import { byId, el, refill } from "../shared/dom.js";
import { gettext } from "../shared/gettext.js";
import { prefer, preferences } from "./preferences.js";

/** @param {Session} session */
export function startNotice(session) {
  session.on("change", () => {
    const notice = String(session.notice?.id) === preferences.dismissedNotice ? null : session.notice;
    const onclick = () => prefer({ dismissedNotice: String(notice?.id) });
    const close = () => el("button", { type: "button", class: "close", "aria-label": gettext("Dismiss the notice"), onclick });
    const banner = () => notice && el("div", { class: "banner" }, el("p", { tabindex: 0 }, textOf(notice)), close());
    refill(byId("site-notice"), notice, banner);
  });
}

/** @type {(notice: {id: number, text: string}) => string} */
function textOf({ id, text }) {
  const isAboutTheDisk = id === -1; // The site's own notice, which the socket sends to everyone in English.
  return isAboutTheDisk ? gettext("The server's disk is full. Games wait, and lose nothing, until whoever runs the site frees some space.") : text;
}
