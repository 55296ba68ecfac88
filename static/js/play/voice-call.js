// The pinned link to the group's voice call, in the menu and above the chat.
/** @import {Session} from "./session.js" */
import { el, refill } from "../shared/dom.js";
import { gettext } from "../shared/gettext.js";
import { getJson } from "../shared/http.js";
import { toast } from "./toasts.js";
import { mySeat } from "./view.js";

/** @typedef {{link: string, host: string}} Call */

/** @param {Session} session */
export function startVoiceCall(session) {
  let isPinned = false;
  /** Counts the times that the link may have changed. */
  let changes = 0;
  let askedFor = "";
  let shown = "";

  /** @param {Call | null} call */
  function draw(call) {
    for (const slot of document.querySelectorAll(".voice-call")) refill(slot, call, () => call && linkTo(call));
    if (call && call.link !== shown && !document.querySelector(".side .voice-call a")?.clientWidth)
      toast(gettext("There is a voice call. Its link is in the menu."));
    shown = call?.link ?? "";
  }

  /** Asks again whenever the link, or the viewer's right to it, may have changed. */
  async function refresh() {
    const { view, you } = session;
    if (!view) return;
    const facts = JSON.stringify([changes, you?.id, mySeat(view)?.reserved, view.hosts, view.closed, view.settings.no_spectators]);
    if (facts === askedFor) return;
    askedFor = facts;
    const answer = isPinned && you ? await getJson(`/t/${session.socket.key}/call/`).catch(() => null) : { call: null };
    if (answer && facts === askedFor) draw(answer.call);
  }

  session.on("hello", (hello) => {
    isPinned = hello.voice_call;
    changes += 1;
  });
  session.on("message", (message) => {
    if (message.type !== "voice_call") return;
    isPinned = message.pinned;
    changes += 1;
    refresh();
  });
  session.on("frame", refresh);
}

/** @param {Call} call */
function linkTo({ link, host }) {
  const attributes = { class: "button call-link", href: link, target: "_blank", rel: "noopener noreferrer" };
  return el("a", attributes, gettext("Join the voice call"), " ", el("small", null, host));
}
