// The avatars at the seats. They come apart from the frames, because they seldom change.
/** @import {AvatarView} from "../shared/protocol.js" */
/** @import {Felt} from "./felt/felt.js" */
/** @import {Session} from "./session.js" */

/** @type {AvatarView} */
const BOT = { emoji: "🤖", colour: "" };

/**
 * @param {Session} session
 * @param {Felt} felt
 */
export function startAvatars(session, felt) {
  /** @type {Record<string, AvatarView>} By player id. */
  const avatars = {};

  function draw() {
    for (const { number, avatar: disc } of felt.seats) {
      const seat = session.view?.seats[number];
      const avatar = seat && (seat.bot ? BOT : avatars[seat.player]);
      disc.hidden = !avatar;
      if (avatar) Object.assign(disc.dataset, avatar);
    }
  }

  session.on("message", (message) => {
    if (message.type !== "hello" && message.type !== "avatars") return;
    Object.assign(avatars, message.avatars);
    draw();
  });
  session.on("change", draw);
}
