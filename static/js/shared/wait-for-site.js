// Opens the page again once the site is back. Reloading it meanwhile would keep interrupting a screen reader.
const RETRY_MS = 5000;
const address = location.pathname + location.search;

async function tryAgain() {
  const answer = await fetch(address, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (answer && answer.status < 500) location.replace(address);
  else setTimeout(tryAgain, RETRY_MS);
}

setTimeout(tryAgain, RETRY_MS);
