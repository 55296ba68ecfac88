// Keeps a ledger up to date, on its page or in a sheet, and sends its forms.
import { el } from "../shared/dom.js";
import { getFragment, post, reasonOf } from "../shared/http.js";
import { offerSharing } from "../shared/sharing.js";
import { localTimes } from "../shared/times.js";

// Payments are not table events, so only asking finds them.
const POLL_MS = 4000;

/** @type {WeakMap<Element, string>} */
const markup = new WeakMap();

/** @param {ParentNode} root */
const partsOf = (root) => [...root.querySelectorAll("[data-part]")];

/**
 * It stops by itself once `root` has left the page.
 * @param {HTMLElement} root
 * @param {() => string} source
 * @returns {() => Promise<void>} Brings it up to date now.
 */
export function liveLedger(root, source) {
  const stale = el("p", { class: "notice warning", role: "status" });
  const refusal = el("p", { class: "notice error", role: "alert" });
  let [asked, drawn, isSending] = [0, 0, false];

  /** @param {Element} [sent] A form that has been answered, and may be redrawn although it has the focus. */
  async function refresh(sent) {
    const number = ++asked;
    try {
      const fresh = await getFragment(source());
      if (number < drawn) return;
      drawn = number;
      stale.remove();
      redraw(root, prepare(fresh), sent);
    } catch (error) {
      stale.textContent = `The ledger is not up to date. ${reasonOf(error)}`;
      if (!stale.isConnected) root.prepend(stale);
    }
  }

  root.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    const form = /** @type {HTMLFormElement} */ (event.target);
    const part = form.closest("[data-part]");
    isSending = true;
    refusal.remove();
    const reason = await post(form.action, form).then(() => form.reset(), reasonOf);
    await refresh(form);
    isSending = false;
    if (!reason) return;
    refusal.textContent = reason;
    root.querySelector(`[data-part="${part?.getAttribute("data-part")}"]`)?.before(refusal);
    refusal.scrollIntoView({ block: "nearest" });
  });

  const timer = setInterval(() => {
    if (!root.isConnected) clearInterval(timer);
    else if (!document.hidden && !isSending) refresh();
  }, POLL_MS);
  prepare(root);
  return () => refresh();
}

/**
 * @template {ParentNode} Root
 * @param {Root} root
 */
function prepare(root) {
  for (const part of partsOf(root)) {
    markup.set(part, part.innerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, ""));
  }
  localTimes(root);
  offerSharing(root);
  return root;
}

/**
 * Replaces only the parts that changed, so that open folds, the focus and half-typed amounts survive.
 * @param {HTMLElement} root
 * @param {DocumentFragment} fresh
 * @param {Element} [sent]
 */
function redraw(root, fresh, sent) {
  const [olds, news] = [partsOf(root), partsOf(fresh)];
  if (olds.length !== news.length) return root.replaceChildren(fresh);
  olds.forEach((old, index) => {
    const part = news[index];
    const focused = old.contains(document.activeElement) ? document.activeElement : null;
    const isInUse = focused?.matches("input, select") && !old.contains(sent ?? null);
    if (isInUse || markup.get(old) === markup.get(part)) return;
    for (const fold of old.querySelectorAll("details[open]")) part.querySelector(`#${fold.id}`)?.setAttribute("open", "");
    old.replaceWith(part);
    if (!focused) return;
    part.setAttribute("tabindex", "-1");
    /** @type {HTMLElement} */ (document.getElementById(focused.id) ?? part).focus({ preventScroll: true });
  });
}
