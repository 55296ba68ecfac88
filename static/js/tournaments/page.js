// A tournament's page. The clock follows the summary; the server draws the rest, which is asked for less often.
/** @import {Summary} from "./types.js" */
import { byId } from "../shared/dom.js";
import { getFragment, postCommand, reasonOf } from "../shared/http.js";
import { morph } from "../shared/morph.js";
import { offerSharing } from "../shared/sharing.js";
import { openSheet, sheet } from "../shared/sheets.js";
import { localTimes } from "../shared/times.js";
import { poll } from "./polling.js";
import { startScoreboard } from "./scoreboard.js";

const HOST_MS = 3000;
const TROUBLE_MS = 8000;

const event = byId("event");
const part = byId("part");
const isWaiting = () => "waiting" in part.dataset;
/** Whoever came here from their seat is not sent back to it. */
let hadSeat = "seat" in part.dataset;

const refresh = poll(redraw, { isUrgent: isWaiting });
const board = startScoreboard((summary, before) => {
  if (summary.status === "running" && isWaiting()) takeSeat();
  else if (milestone(summary) !== milestone(before)) refresh();
}, isWaiting);

/** Goes to the player's table, but only once: a second call would start a slow page loading all over again. */
function takeSeat() {
  if (!hadSeat) location.assign(`${event.dataset.path}seat/`);
  hadSeat = true;
}

/**
 * The facts whose change redraws the page at once. In a large field, only a change of status does.
 * @param {Summary} summary
 */
function milestone({ status, paused, stages, entrants, remaining }) {
  return JSON.stringify([status, ...(entrants < 50 ? [paused, stages[0], entrants, remaining] : [])]);
}

async function redraw() {
  const { search } = location;
  const fresh = await getFragment(`${event.dataset.source}${search}`);
  const { seat, waiting } = /** @type {HTMLElement} */ (fresh.getElementById("part")).dataset;
  if (seat !== undefined) takeSeat();
  else if (waiting === undefined) hadSeat = false;
  part.toggleAttribute("data-waiting", waiting !== undefined);
  localTimes(fresh);
  // A stranger's name field is kept, with whatever they have typed.
  const stranger = document.getElementById("stranger");
  if (stranger) fresh.getElementById("stranger")?.replaceWith(stranger.cloneNode(true));
  const focused = document.activeElement;
  for (const id of search === location.search ? ["part", "lists"] : ["part"])
    morph(byId(id), /** @type {HTMLElement} */ (fresh.getElementById(id)));
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
  return pace();
}

/** The host's buttons name levels, so they are kept fresh in a field of any size. */
function pace() {
  const { status, page_ms } = board.clock.summary;
  if (status === "finished" || status === "cancelled") return Infinity;
  return document.getElementById("host-desk") ? HOST_MS : page_ms;
}

/** @param {string} search */
function browse(search) {
  history.replaceState(null, "", `${event.dataset.path}${search}`);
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

let isSending = false;
let troubleTimer = 0;
byId("act").addEventListener("submit", async (submit) => {
  submit.preventDefault();
  const { value, dataset } = /** @type {HTMLButtonElement} */ (submit.submitter);
  if (isSending || (dataset.question && !(await isConfirmed(dataset)))) return;
  isSending = true;
  const trouble = await postCommand(byId("act", HTMLFormElement).action, { act: value }).then(() => null, reasonOf);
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
  dialog.returnValue = "";
  openSheet("confirm");
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}

offerSharing(sheet("invite-sheet"));
byId("open-invite").addEventListener("click", () => openSheet("invite-sheet"));
if (location.hash === "#invite") openSheet("invite-sheet");
history.replaceState(null, "", `${event.dataset.path}${location.search}`);

localTimes(document);
if (pace() < Infinity) setTimeout(refresh, pace());
