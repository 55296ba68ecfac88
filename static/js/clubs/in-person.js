// The page of a night in person. The server draws it, and it is fetched again after each change.
import { follow, oneAtATime } from "../shared/changes.js";
import { byId } from "../shared/dom.js";
import { Refusal, getFragment } from "../shared/http.js";
import { morph } from "../shared/morph.js";
import { startScoreboard } from "../tournaments/scoreboard.js";
import { offerRecording } from "./recording.js";

const game = byId("in-person");
let isLeaving = false;

/** Once the night has ended or been deleted, the page at this address says so. */
function leave() {
  if (!isLeaving) location.reload();
  isLeaving = true;
}

async function redraw() {
  const fresh = await getFragment(`${location.pathname}${location.search}`).catch((error) =>
    error instanceof Refusal && error.status === 404 ? null : Promise.reject(error),
  );
  const version = fresh?.getElementById("in-person")?.dataset.version;
  if (!fresh || version === undefined) return leave();
  for (const part of document.querySelectorAll("[data-live]")) {
    const twin = fresh.getElementById(part.id);
    if (!twin) return leave(); // The viewer is no longer a host.
    morph(part, twin);
  }
  game.dataset.version = version;
  showChoice?.();
}

/** A tournament's clock follows the changes already, so the page shares its socket. */
function followChanges() {
  if (document.getElementById("scoreboard")) {
    const refresh = oneAtATime(redraw);
    startScoreboard(() => void refresh());
    return refresh;
  }
  const onOutcome = (/** @type {unknown} */ error) => void (byId("offline").hidden = error === null);
  return follow(() => location.pathname, redraw, { onOutcome }).refresh;
}

const refresh = followChanges();
const showChoice = document.querySelector(".act-bar") ? offerRecording(game, refresh) : null;
if (location.search) byId("steps").closest("details")?.setAttribute("open", "");
