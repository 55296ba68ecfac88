// Shows a host, or the player whose place it is, that somebody asks for a place, and sends their answer.
import { follow, oneAtATime } from "../shared/changes.js";
import { byId, el, refill } from "../shared/dom.js";
import { getFragment, post, reasonOf } from "../shared/http.js";

const box = byId("claims");
const source = box.dataset.source ?? "";
const problem = el("p", { class: "notice error", role: "alert" });
/** A cash table announces each request itself, so its host needs a socket for them only while one is waiting. */
const alwaysFollows = "hosts" in box.dataset && ("tournament" in box.dataset || !box.closest("#notices"));
/** @type {ReturnType<typeof follow> | null} */
let following = null;

export const refresh = oneAtATime(async () => {
  const fresh = await getFragment(source);
  refill(box, [...fresh.children].map((each) => each.outerHTML), () => [...fresh.children]);
  followIfNeeded();
});

function followIfNeeded() {
  if (alwaysFollows || box.querySelector("[data-post]")) {
    following ??= follow(() => source, refresh);
  } else {
    following?.stop();
    following = null;
  }
}

box.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLButtonElement) || !target.dataset.post) return;
  target.disabled = true;
  problem.textContent = await post(target.dataset.post, {}).then(() => "", reasonOf);
  await refresh();
  target.disabled = false;
  if (problem.textContent && target.isConnected) box.append(problem);
});

followIfNeeded();
