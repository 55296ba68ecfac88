// Shows notifications. It caches nothing and handles no request. The site serves it at /notifications/worker.js.

/** @type {any} TypeScript cannot load a service worker's types beside a page's. */
const worker = self;

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, text, path, tag, icon } = event.data.json();
  event.waitUntil(worker.registration.showNotification(title, { body: text, tag, icon, renotify: true, data: path }));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

/** @param {string} path */
async function show(path) {
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = pages.find(({ url }) => new URL(url).pathname === path);
  return page ? page.focus() : worker.clients.openWindow(path);
}
