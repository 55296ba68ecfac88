// Keeps a ledger up to date, on its page or in a sheet, and sends its forms.
import { follow } from "../shared/changes.js";
import { el } from "../shared/dom.js";
import { gettext } from "../shared/gettext.js";
import { getFragment, post, reasonOf } from "../shared/http.js";
import { questionAbout } from "../shared/missing-point.js";
import { offerSharing } from "../shared/sharing.js";
import { localTimes } from "../shared/times.js";

const PRESS_MS = 1000;

/** @type {WeakMap<Element, string>} */
const markup = new WeakMap();

/** @param {ParentNode} root */
const partsOf = (root) => [...root.querySelectorAll("[data-part]")];

/**
 * @param {HTMLElement} root
 * @param {() => string} path The address of the ledger's page, which changes if a host replaces the table's link.
 * @param {string} [query]
 */
export function liveLedger(root, path, query = "") {
  const stale = el("p", { class: "notice warning", role: "status" });
  const refusal = el("p", { class: "notice error", role: "alert" });
  let isSending = false;
  /** @type {Element | null} A form that has been answered, and may be redrawn although it has the focus. */
  let sent = null;
  /** @type {DocumentFragment | null} The latest ledger, while a part of it waits for the reader to leave a field. */
  let waiting = null;

  /** @param {DocumentFragment} fresh */
  function draw(fresh) {
    waiting = redraw(root, prepare(/** @type {DocumentFragment} */ (fresh.cloneNode(true))), sent) ? null : fresh;
  }

  const following = follow(path, async () => draw(await getFragment(`${path()}sheet/${query}`)), {
    onOutcome(error) {
      if (error === null) return stale.remove();
      stale.textContent = `${gettext("The ledger is not up to date.")} ${reasonOf(error)}`;
      if (!stale.isConnected) root.prepend(stale);
    },
  });

  // A part that was held back is drawn once the reader has left it. A press elsewhere is given time to land first.
  root.addEventListener("focusout", () => setTimeout(() => waiting && draw(waiting), PRESS_MS));

  root.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    const form = /** @type {HTMLFormElement} */ (event.target);
    const part = form.closest("[data-part]");
    const question = questionAboutPayment(form);
    if (question) {
      refusal.textContent = question;
      form.append(refusal);
      return refusal.scrollIntoView({ block: "nearest" });
    }
    isSending = true;
    refusal.remove();
    const reason = await post(form.action, form).then(() => form.reset(), reasonOf);
    sent = form;
    await following.refresh();
    [sent, isSending] = [null, false];
    if (!reason) return;
    refusal.textContent = reason;
    root.querySelector(`[data-part="${part?.getAttribute("data-part")}"]`)?.before(refusal);
    refusal.scrollIntoView({ block: "nearest" });
  });

  prepare(root);
  return following;
}

/**
 * A payment that was typed is doubted if it is more than the payer owes.
 * @param {HTMLFormElement} form
 */
function questionAboutPayment(form) {
  const field = form.querySelector("input[data-decimals]");
  const owes = form.querySelector("[name=payer] :checked")?.getAttribute("data-owes");
  return field instanceof HTMLInputElement && questionAbout(field, Number(field.dataset.decimals), Number(owes));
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
 * @param {Element | null} sent
 * @returns {boolean} False if a part was held back, because the reader is typing in it.
 */
function redraw(root, fresh, sent) {
  const [olds, news] = [partsOf(root), partsOf(fresh)];
  if (olds.length !== news.length) {
    root.replaceChildren(fresh);
    return true;
  }
  let isComplete = true;
  olds.forEach((old, index) => {
    const part = news[index];
    const focused = old.contains(document.activeElement) ? document.activeElement : null;
    const isInUse = focused?.matches("input, select") && !old.contains(sent);
    if (markup.get(old) === markup.get(part)) return;
    if (isInUse) return void (isComplete = false);
    for (const fold of old.querySelectorAll("details[open]")) part.querySelector(`#${fold.id}`)?.setAttribute("open", "");
    old.replaceWith(part);
    if (!focused) return;
    part.setAttribute("tabindex", "-1");
    /** @type {HTMLElement} */ (document.getElementById(focused.id) ?? part).focus({ preventScroll: true });
  });
  return isComplete;
}
