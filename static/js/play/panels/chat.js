/** @import {ChatLine} from "../../shared/protocol.js" */
/** @import {Session} from "../session.js" */
import { byId, el, refill, setText } from "../../shared/dom.js";
import { gettext, interpolate } from "../../shared/gettext.js";
import { becomeGuest } from "../dock/buy-in.js";
import { onPreferences, prefer, preferences } from "../preferences.js";
import { play } from "../sounds.js";
import { toast } from "../toasts.js";
import { appendLines, scrollToEnd } from "./side-panel.js";

/** @param {Session} session */
export function startChat(session) {
  const list = byId("chat-lines");
  const field = byId("chat-text", HTMLInputElement);
  /** @type {ChatLine[]} */
  let lines = [];
  /** @type {Set<ChatLine["id"]> | null} The lines that have been on show. Those from before the page opened count too. */
  let read = null;
  let isNaming = false;

  /** @param {ChatLine} line */
  const isHeard = (line) => !preferences.muted.includes(line.player);

  /** @param {ChatLine} line */
  function drawLine({ player, name, text }) {
    const isMine = player === session.you?.id;
    const hide = () => prefer({ muted: [...preferences.muted, player] });
    const label = interpolate(gettext("Hide %(name)s’s messages from me"), { name });
    return el(
      "div",
      { class: isMine ? "said mine" : "said" },
      el("p", null, el("bdi", { class: "speaker" }, name), " ", el("bdi", null, text)),
      !isMine && el("button", { type: "button", "aria-label": label, title: label, onclick: hide }, gettext("Hide")),
    );
  }

  function drawAll() {
    list.replaceChildren(...lines.filter(isHeard).map(drawLine));
    scrollToEnd(list);
    const muted = new Map(lines.filter((line) => !isHeard(line)).map((line) => [line.player, line.name]));
    refill(byId("muted"), [...muted], () =>
      [...muted].map(([player, name]) => {
        const show = () => prefer({ muted: preferences.muted.filter((other) => other !== player) });
        return el("button", { type: "button", class: "button small quiet", onclick: show }, interpolate(gettext("Show %(name)s’s messages"), { name }));
      }),
    );
    drawUnread();
  }

  function drawUnread() {
    if (list.offsetParent) read = new Set(lines.map(({ id }) => id));
    const count = lines.filter((line) => isHeard(line) && line.player !== session.you?.id && !read?.has(line.id)).length;
    byId("unread").textContent = count ? String(Math.min(count, 99)) : "";
  }

  async function giveName() {
    if (isNaming) return;
    isNaming = true;
    try {
      await becomeGuest(session, field.value);
      field.value = "";
    } catch (error) {
      toast(session.explain(error), "problem");
    }
    isNaming = false;
  }

  session.on("hello", (hello) => {
    lines = [...hello.chat];
    read ??= new Set(lines.map(({ id }) => id));
    drawAll();
  });
  // A visitor without a name gives one in the same field.
  session.on("frame", ({ muted, hidden }) => {
    const { you } = session;
    const bar = hidden ? gettext("Sit down to chat") : you && muted.includes(you.id) && gettext("A host has muted you");
    field.disabled = byId("chat-send", HTMLButtonElement).disabled = Boolean(bar);
    field.placeholder = bar || (you ? gettext("Say something") : gettext("Your name, to chat"));
    field.setAttribute("aria-label", you ? gettext("Message") : gettext("Name to chat under"));
    setText(byId("chat-send"), you ? gettext("Send") : gettext("Join chat"));
  });
  session.on("chat", (line) => {
    if (lines.some((other) => other.id === line.id)) return;
    lines = [...lines.slice(-199), line];
    if (!isHeard(line)) return drawAll();
    appendLines(list, [drawLine(line)]);
    drawUnread();
    if (line.player === session.you?.id || list.offsetParent || !preferences.chatAlerts) return;
    play("chat");
    toast(`${line.name}: ${line.text}`, "chat");
  });
  onPreferences(drawAll);
  // The list gets a size whenever it comes on show, whether by its button, its tab or a wider window.
  new ResizeObserver(drawUnread).observe(list);
  byId("chat-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!session.you) return giveName();
    const text = field.value.trim();
    field.value = "";
    if (text && !(await session.ask("chat", { text }))) field.value ||= text;
  });
}
