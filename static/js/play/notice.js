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
    const banner = () => notice && el("div", { class: "banner" }, el("p", { tabindex: 0 }, notice.text), close());
    refill(byId("site-notice"), notice, banner);
  });
}
