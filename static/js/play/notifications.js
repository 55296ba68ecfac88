// The table's part in notifications: the switch in the menu, and telling the site that the player is looking.
/** @import {Session} from "./session.js" */
import { clearNotifications, offerNotifications } from "../shared/push.js";

/** @param {Session} session */
export function startNotifications(session) {
  let offeredTo = "";
  session.on("hello", ({ you }) => {
    if (you && you.id !== offeredTo) offerNotifications((offeredTo = you.id));
  });
  session.on("message", (message) => {
    if (message.type === "presence_check" && !document.hidden) session.socket.post("present", { occasion: message.occasion });
  });
  document.addEventListener("visibilitychange", () => document.hidden || clearNotifications());
}
