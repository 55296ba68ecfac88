// Keeps the lobby fresh while it is in sight.
import { drawCardRuns } from "../shared/card-lists.js";
import { byId } from "../shared/dom.js";
import { getFragment } from "../shared/http.js";
import { morph } from "../shared/morph.js";
import { localTimes } from "../shared/times.js";

const EVERY_MS = 3000;

const lobby = byId("lobby");
let isAsking = false;

async function refresh() {
  if (document.hidden || isAsking) return;
  isAsking = true;
  const fresh = await getFragment(lobby.dataset.source ?? "").catch(() => null);
  isAsking = false;
  byId("offline").hidden = fresh !== null;
  if (!fresh) return;
  localTimes(fresh);
  const focused = document.activeElement;
  morph(lobby, fresh);
  // A row that changes places is taken out of the page for a moment.
  if (focused instanceof HTMLElement && lobby.contains(focused)) focused.focus({ preventScroll: true });
}

drawCardRuns(document);
localTimes(lobby);
setInterval(refresh, EVERY_MS);
document.addEventListener("visibilitychange", refresh);
