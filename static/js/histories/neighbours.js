// The replayer's ways back to the list that led to it, and on to that list's previous and next hands.
/** @import {List} from "./last-list.js" */
import { byId } from "../shared/dom.js";
import { getFragment } from "../shared/http.js";
import { listOn, noteList, recallList } from "./last-list.js";

export function startNeighbours() {
  const list = recallList();
  const place = list?.hands.indexOf(location.pathname) ?? -1;
  if (!list || place < 0 || !document.getElementById("neighbours")) return;
  byId("way-out", HTMLAnchorElement).href = list.address;
  offer("previous-hand", "p", list, place - 1, list.prev);
  offer("next-hand", "n", list, place + 1, list.next);
}

/**
 * @param {string} id
 * @param {string} key
 * @param {List} list
 * @param {number} place It may be just beyond the page, and is then looked for on the page at `beyond`.
 * @param {string | null} beyond
 */
async function offer(id, key, list, place, beyond) {
  let hand = /** @type {string | undefined} */ (list.hands[place]);
  if (!hand && beyond) {
    const page = await getFragment(beyond).catch(() => null);
    list = page ? listOn(page, beyond) : list;
    hand = page ? list.hands.at(place < 0 ? -1 : 0) : undefined;
  }
  if (!hand) return;
  const link = byId(id, HTMLAnchorElement);
  link.href = hand;
  link.hidden = byId("neighbours").hidden = false;
  link.addEventListener("click", () => noteList(list));
  addEventListener("keydown", (event) => {
    const isPlain = !event.altKey && !event.ctrlKey && !event.metaKey && !document.querySelector("dialog[open]");
    if (event.key === key && isPlain) link.click();
  });
}
