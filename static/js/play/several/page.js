// Several tables on one page. One is in front, and the one that has waited longest for the player takes its place.
/** @import {Seat} from "./framed-table.js" */
import { byId } from "../../shared/dom.js";
import { gettext } from "../../shared/gettext.js";
import { getJson } from "../../shared/http.js";
import { FramedTable } from "./framed-table.js";
import { Shield } from "./shield.js";

const LOOK_MS = 100;
const REFRESH_MS = 5000;
/** A table stays this long after a tap, so that the tap's effect is seen. */
const AFTER_TAP_MS = 250;
/** A table stays this long after its tab is chosen, or after typing in a field that is now empty. */
const CHOSEN_MS = 4000;

const { title } = document;
const shield = new Shield();
/** @type {Map<string, FramedTable>} */
const tables = new Map();
let chosenAt = -Infinity;
let wasFrontWaiting = false;
seat(JSON.parse(byId("seats").textContent ?? ""));
let [front] = tables.values();

/**
 * Adds the tables that are new, and takes away those that the player has left, unless one is being looked at.
 * @param {Seat[]} seats
 * @param {FramedTable} [kept]
 */
function seat(seats, kept) {
  for (const [id, table] of tables) {
    if (table === kept || seats.some((each) => each.id === id)) continue;
    table.tab.remove();
    table.frame.remove();
    tables.delete(id);
  }
  for (const each of seats.filter(({ id }) => !tables.has(id))) {
    /** @type {FramedTable} */
    const table = new FramedTable(each, { onChange: look, onChosen: () => choose(table), onLoad: (page) => shield.watch(page) });
    tables.set(each.id, table);
    byId("tabs").append(table.tab);
    byId("frames").append(table.frame);
  }
}

/** @param {FramedTable} table */
function bringForward(table) {
  [front, wasFrontWaiting] = [table, table.isWaiting];
  for (const each of tables.values()) {
    each.frame.inert = true;
    each.frame.classList.toggle("front", each === table);
    each.tab.setAttribute("aria-current", String(each === table));
  }
  table.tab.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function openFront() {
  shield.drop();
  front.frame.inert = false;
  if (document.hasFocus()) front.frame.contentWindow?.focus();
}

/**
 * A table that the player chose needs no shield, and its turn goes ahead of the others.
 * @param {FramedTable} table
 */
function choose(table) {
  chosenAt = performance.now();
  if (table.isWaiting) table.waitingSince = -chosenAt;
  bringForward(table);
  openFront();
}

function isFrontInUse() {
  const { field } = front;
  if (front.isCovered || (field && (field.value || shield.stillMs < CHOSEN_MS))) return true;
  return shield.stillMs < AFTER_TAP_MS || performance.now() - chosenAt < CHOSEN_MS;
}

function look() {
  if (wasFrontWaiting && !front.isWaiting) chosenAt = -Infinity; // The player has done what they came for.
  wasFrontWaiting = front.isWaiting;
  const [next] = [...tables.values()].filter((table) => table.isWaiting).sort((a, b) => a.waitingSince - b.waitingSince);
  if (next && next !== front && !isFrontInUse()) {
    bringForward(next);
    shield.raise(next.name);
  } else if (shield.isUp && shield.mayDrop) {
    openFront();
  }
  for (const table of tables.values()) table.drawTab();
  document.title = next ? `● ${gettext("Your turn")} · ${title}` : title;
}

async function refresh() {
  const answer = await getJson(byId("frames").dataset.source ?? "").catch(() => null);
  if (answer) seat(answer.seats, front);
  setTimeout(refresh, REFRESH_MS);
}

bringForward(front);
openFront();
setInterval(look, LOOK_MS);
setTimeout(refresh, REFRESH_MS);
