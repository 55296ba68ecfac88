/** @import {ChatLine} from "../../shared/protocol.js" */
/** @import {Session} from "../session.js" */
import { byId, el, refill } from "../../shared/dom.js";
import { onPreferences, prefer, preferences } from "../preferences.js";
import { play } from "../sounds.js";
import { toast } from "../toasts.js";
import { appendLines, scrollToEnd } from "./side-panel.js";

const PREVIEW_LENGTH = 80;

/** @param {Session} session */
export function startChat(session) {
  const list = byId("chat-lines");
  const field = byId("chat-text", HTMLInputElement);
  /** @type {ChatLine[]} */
  let lines = [];
  let unread = 0;

  /** @param {ChatLine} line */
  const isHeard = (line) => !preferences.muted.includes(line.player);

  /** @param {ChatLine} line */
  function drawLine({ player, name, text }) {
    const isMine = player === session.you?.id;
    const mute = () => prefer({ muted: [...preferences.muted, player] });
    return el(
      "div",
      { class: isMine ? "said mine" : "said" },
      el("p", null, el("bdi", { class: "speaker" }, name), " ", el("bdi", null, text)),
      !isMine && el("button", { type: "button", "aria-label": `Mute ${name}`, onclick: mute }, "Mute"),
    );
  }

  function drawAll() {
    list.replaceChildren(...lines.filter(isHeard).map(drawLine));
    scrollToEnd(list);
    const muted = new Map(lines.filter((line) => !isHeard(line)).map((line) => [line.player, line.name]));
    refill(byId("muted"), [...muted], () =>
      [...muted].map(([player, name]) => {
        const unmute = () => prefer({ muted: preferences.muted.filter((other) => other !== player) });
        return el("button", { type: "button", class: "button small quiet", onclick: unmute }, `Unmute ${name}`);
      }),
    );
  }

  /** @param {number} count */
  function setUnread(count) {
    unread = count;
    byId("unread").textContent = count ? String(Math.min(count, 99)) : "";
  }

  session.on("hello", (hello) => {
    lines = [...hello.chat];
    field.disabled = !hello.you;
    field.placeholder = hello.you ? "Say something" : "Give your name to chat";
    drawAll();
  });
  session.on("chat", (line) => {
    if (lines.some((other) => other.id === line.id)) return;
    lines = [...lines.slice(-199), line];
    if (!isHeard(line)) return drawAll();
    appendLines(list, [drawLine(line)]);
    if (line.player === session.you?.id || list.offsetParent || !preferences.chatAlerts) return;
    setUnread(unread + 1);
    play("chat");
    toast(`${line.name}: ${line.text.length > PREVIEW_LENGTH ? `${line.text.slice(0, PREVIEW_LENGTH)}…` : line.text}`);
  });
  onPreferences(drawAll);
  byId("open-chat").addEventListener("click", () => setUnread(0));
  byId("chat-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = field.value.trim();
    field.value = "";
    if (text && !(await session.ask("chat", { text }))) field.value ||= text;
  });
}
