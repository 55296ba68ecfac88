// The switch that turns notifications on in this browser. No service worker is installed until a player uses it.
import { byId } from "./dom.js";
import { gettext } from "./gettext.js";
import { Refusal, getJson, post } from "./http.js";

const SCOPE = "/notifications/";
/** Holds the id of the player who turned notifications on, so that whoever logs in next does not inherit them. */
const CHOICE = "pokersite.notified";

const canWork = () => isSecureContext && "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

function chooser() {
  try {
    return localStorage.getItem(CHOICE);
  } catch {
    return null;
  }
}

/**
 * Shows the switch of shared/push_switch.html, if notifications can work here.
 * @param {string} player
 */
export function offerNotifications(player) {
  if (!canWork() || Notification.permission === "denied") return;
  const box = byId("push-switch", HTMLInputElement);
  byId("push-offer").hidden = false;

  /** @param {() => Promise<unknown>} change */
  async function attempt(change) {
    box.disabled = true;
    byId("push-problem").textContent = "";
    await change().catch((error) => {
      const fallback = gettext("This browser could not set up notifications.");
      byId("push-problem").textContent = error instanceof Refusal ? error.message : fallback;
    });
    box.checked = chooser() === player && Notification.permission === "granted";
    box.disabled = false;
  }

  box.onchange = () => attempt(box.checked ? () => turnOn(player) : turnOff);
  box.checked = chooser() === player && Notification.permission === "granted";
  // A browser may change its endpoint, and the site forgets one when the session is renewed.
  if (box.checked) attempt(subscribe);
}

/** Takes away the notifications about the page that the player has come back to. */
export async function clearNotifications() {
  if (!canWork() || !chooser()) return;
  const registration = await navigator.serviceWorker.getRegistration(SCOPE);
  for (const shown of (await registration?.getNotifications()) ?? []) if (shown.data === location.pathname) shown.close();
}

/** @param {string} player */
async function turnOn(player) {
  if ((await Notification.requestPermission()) !== "granted") {
    const message = gettext("The browser has not allowed notifications. Allow them in its settings for this site.");
    throw new Refusal({ code: "not_allowed", message });
  }
  await subscribe();
  localStorage.setItem(CHOICE, player);
}

async function turnOff() {
  await post(`${SCOPE}off/`, {});
  localStorage.removeItem(CHOICE);
  await (await navigator.serviceWorker.getRegistration(SCOPE))?.unregister();
}

async function subscribe() {
  const [{ pushManager }, { key }] = await Promise.all([activeWorker(), getJson(`${SCOPE}key/`)]);
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const subscription = await pushManager.subscribe(options).catch(async (error) => {
    // This error means that the browser is subscribed with the key of a site that had this address before.
    if (error.name !== "InvalidStateError") throw error;
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(options);
  });
  await post(`${SCOPE}on/`, { endpoint: subscription.endpoint, ...subscription.toJSON().keys });
}

/** `serviceWorker.ready` would never resolve, because the worker's scope holds no page. */
async function activeWorker() {
  const registration = await navigator.serviceWorker.register(`${SCOPE}worker.js`);
  const worker = registration.installing ?? registration.waiting;
  while (worker && !registration.active && worker.state !== "redundant")
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  return registration;
}
