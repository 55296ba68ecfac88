// A tournament's page. Each change fetches the summary for the clock. The server draws the rest,
// which is fetched less often.
/** @import {Summary} from "./types.js" */
import { startCallForm } from "../shared/call-form.js";
import { oneAtATime, spacedOut } from "../shared/changes.js";
import { byId } from "../shared/dom.js";
import { getFragment, postCommand, reasonOf } from "../shared/http.js";
import { morph } from "../shared/morph.js";
import { offerNotifications } from "../shared/push.js";
import { offerSharing } from "../shared/sharing.js";
import { openSheet, sheet } from "../shared/sheets.js";
import { localTimes } from "../shared/times.js";
import { startScoreboard } from "./scoreboard.js";

const HOST_MS = 3000;
const TROUBLE_MS = 8000;

const tournament = byId("tournament");
const controls = byId("controls");
const isWaiting = () => "waiting" in controls.dataset;
/** Whoever came here from their seat is not sent back to it. */
let hadSeat = "seat" in controls.dataset;
let isLeaving = false;

const refresh = oneAtATime(redraw, { isWanted: () => !document.hidden || isWaiting() });
// The host's buttons name levels, so they are kept fresh in a field of any size.
const gapMs = () => (document.getElementById("host-controls") ? HOST_MS : board.clock.summary.page_ms);
const refreshSoon = spacedOut(refresh, gapMs);
const board = startScoreboard((summary, before) => {
  if (summary.status === "running" && isWaiting()) takeSeat();
  else if (milestone(summary) !== milestone(before)) refresh();
  else refreshSoon();
}, isWaiting);

/** Goes to the player's table, but only once: a second call would start a slow page loading all over again. */
function takeSeat() {
  if (!hadSeat) location.assign(`${tournament.dataset.path}seat/`);
  hadSeat = true;
}

/**
 * The facts whose change redraws the page at once. In a large field, only a change of status does.
 * @param {Summary} summary
 */
function milestone({ status, pause_reason: pause, stages, entrants, remaining }) {
  return JSON.stringify([status, ...(entrants < 50 ? [pause, stages[0], entrants, remaining] : [])]);
}

async function redraw() {
  const { search } = location;
  const fresh = await getFragment(`${tournament.dataset.source}${search}`);
  const { seat, waiting, path } = /** @type {HTMLElement} */ (fresh.getElementById("controls")).dataset;
  if (path && path !== tournament.dataset.path) return followNewLink(path);
  if (seat !== undefined) takeSeat();
  else if (waiting === undefined) hadSeat = false;
  controls.toggleAttribute("data-waiting", waiting !== undefined);
  localTimes(fresh);
  // A stranger's name field is kept, with whatever they have typed.
  const stranger = document.getElementById("stranger");
  if (stranger) fresh.getElementById("stranger")?.replaceWith(stranger.cloneNode(true));
  for (const id of search === location.search ? ["controls", "lists"] : ["controls"])
    morph(byId(id), /** @type {HTMLElement} */ (fresh.getElementById(id)));
}

/**
 * Goes to the link that has replaced this page's, but only once. A host is shown it, to pass on.
 * @param {string} path
 */
function followNewLink(path) {
  if (!isLeaving) location.replace(path + (document.getElementById("host-controls") ? "#invite" : ""));
  isLeaving = true;
}

/** @param {string} search */
function browse(search) {
  history.replaceState(null, "", `${tournament.dataset.path}${search}`);
  return refresh();
}

byId("lists").addEventListener("click", async (click) => {
  const link = click.target instanceof Element && click.target.closest("nav a");
  if (!(link instanceof HTMLAnchorElement) || click.ctrlKey || click.metaKey) return;
  click.preventDefault();
  await browse(link.search);
  if (byId("tabs").getBoundingClientRect().top < 0) byId("lists").scrollIntoView();
});
byId("lists").addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement) browse(`?${new URLSearchParams({ name: target.value })}`);
});

const wantsNewLink = byId("wants-new-link", HTMLInputElement);
let isSending = false;
let troubleTimer = 0;
byId("act").addEventListener("submit", async (submit) => {
  submit.preventDefault();
  const { value, dataset } = /** @type {HTMLButtonElement} */ (submit.submitter);
  if (isSending || (dataset.question && !(await isConfirmed(dataset)))) return;
  isSending = true;
  const fields = { act: value, replace_link: "offersNewLink" in dataset && wantsNewLink.checked ? "on" : "" };
  const trouble = await postCommand(byId("act", HTMLFormElement).action, fields).then(() => null, reasonOf);
  byId("trouble").textContent = trouble;
  byId("trouble").hidden = !trouble;
  clearTimeout(troubleTimer);
  troubleTimer = setTimeout(() => (byId("trouble").hidden = true), TROUBLE_MS);
  await refresh();
  isSending = false;
  board.refresh();
});

/**
 * @param {DOMStringMap} words
 * @returns {Promise<boolean>}
 */
function isConfirmed(words) {
  const dialog = sheet("confirm");
  for (const name of ["question", "outcome", "answer"]) byId(`confirm-${name}`).textContent = words[name] ?? "";
  byId("new-link-offer").hidden = !("offersNewLink" in words);
  wantsNewLink.checked = false;
  dialog.returnValue = "";
  openSheet("confirm");
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}

startCallForm(() => `${tournament.dataset.path}call/`);
const entrant = document.getElementById("push-offer")?.dataset.player;
if (entrant) offerNotifications(entrant);

offerSharing(sheet("invite-sheet"));
byId("open-invite").addEventListener("click", () => openSheet("invite-sheet"));
if (location.hash === "#invite") openSheet("invite-sheet");
history.replaceState(null, "", `${tournament.dataset.path}${location.search}`);

localTimes(document);
