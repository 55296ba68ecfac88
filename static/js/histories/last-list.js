// The page of hands that this tab last showed. Where storage is forbidden, it is forgotten.

const KEY = "last-page-of-hands";

/**
 * @typedef {object} List
 * @property {string} address
 * @property {string[]} hands The paths of their replays.
 * @property {string | null} prev The address of the page before.
 * @property {string | null} next
 */

/**
 * @param {ParentNode} page
 * @param {string} address
 * @returns {List}
 */
export function listOn(page, address) {
  const resolved = (/** @type {Element} */ link) => new URL(link.getAttribute("href") ?? "", address);
  const [prev, next] = ["prev", "next"].map((rel) => page.querySelector(`a[rel=${rel}]`));
  const hands = [...page.querySelectorAll("a.hand-row")].map((link) => resolved(link).pathname);
  return { address, hands: [...new Set(hands)], prev: prev && resolved(prev).href, next: next && resolved(next).href };
}

/** @param {List} list */
export function noteList(list) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(list));
  } catch {
    // The replayer then leads back to the whole list.
  }
}

/** @returns {List | null} */
export function recallList() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}
